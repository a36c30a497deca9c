libgravitty_a_SOURCES += \
	src/output/sixel/band.c src/output/sixel/band.h \
	src/output/sixel/histogram.c src/output/sixel/histogram.h \
	src/output/sixel/cluster.c src/output/sixel/cluster.h \
	src/output/sixel/color_set.h \
	src/output/sixel/encoder.h \
	src/output/sixel/format.c \
	src/output/sixel/quantizer.c src/output/sixel/quantizer.h \
	src/output/sixel/library_encoder.c \
	src/output/sixel/live_encoder.c \
	src/output/sixel/palette.c src/output/sixel/palette.h \
	src/output/sixel/indexed_image.h \
	src/output/sixel/token.h

kernel_sources += \
	src/output/sixel/marks_kernel.c src/output/sixel/marks_kernel.h \
	src/output/sixel/runs_kernel.c src/output/sixel/runs_kernel.h

libtestsupport_a_SOURCES += \
	tests/output/sixel/rig.c tests/output/sixel/rig.h \
	tests/output/sixel/show.c tests/output/sixel/show.h \
	tests/support/sixel_screen.c tests/support/sixel_screen.h

unit_tests += \
	tests/output/sixel/format_test \
	tests/output/sixel/palette_test \
	tests/output/sixel/scenes_test

EXTRA_PROGRAMS += bench/sixel
bench_sixel_SOURCES = bench/sixel.c $(chafa_peer_sources) \
	tests/support/sixel_screen.c tests/support/sixel_screen.h $(bench_sources)
bench_sixel_CPPFLAGS = $(bench_cppflags)
bench_sixel_LDADD = $(bench_libraries)

EXTRA_PROGRAMS += bench/bytes
bench_bytes_SOURCES = bench/bytes.c
