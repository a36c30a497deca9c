libgravitty_a_SOURCES += \
	src/output/fb/blitter.c src/output/fb/blitter.h \
	src/output/fb/console.c src/output/fb/console.h \
	src/output/fb/device.c src/output/fb/device.h \
	src/output/fb/format.c \
	src/output/fb/layout.c src/output/fb/layout.h

kernel_sources += src/output/fb/row_kernel.c src/output/fb/row_kernel.h

unit_tests += tests/output/fb/blitter_test
