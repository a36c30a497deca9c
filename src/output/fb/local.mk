libgravitty_a_SOURCES += \
	src/app/live/fb_font.c src/app/live/fb_font.h \
	src/app/live/fb_mouse.c src/app/live/fb_mouse.h \
	src/app/live/fb_overlay.c src/app/live/fb_overlay.h \
	src/app/live/fb_screen.c src/app/live/fb_screen.h \
	src/output/fb/blitter.c src/output/fb/blitter.h \
	src/output/fb/console.h \
	src/output/fb/device.h \
	src/output/fb/format.c \
	src/output/fb/layout.h

if LINUX
libgravitty_a_SOURCES += src/output/fb/console.c src/output/fb/device.c src/output/fb/layout.c
else
libgravitty_a_SOURCES += src/output/fb/absent.c
endif

kernel_sources += src/output/fb/row_kernel.c src/output/fb/row_kernel.h

script_tests += tests/output/fb/refusal_test.sh
full_tests += tests/output/fb/qemu_test.sh
unit_tests += tests/app/live/fb_test tests/output/fb/blitter_test
EXTRA_DIST += tests/output/fb/guest_init.sh tests/support/pictures.sh
