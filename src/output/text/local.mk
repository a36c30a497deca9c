libgravitty_a_SOURCES += \
	src/output/text/overlay/annotations.c src/output/text/overlay/annotations.h \
	src/output/text/ascii.c \
	src/output/text/blobs.c src/output/text/blobs.h \
	src/output/text/blocks.c \
	src/output/text/braille.c src/output/text/braille.h \
	src/output/text/canvas.c src/output/text/canvas.h \
	src/output/text/damage.c src/output/text/damage.h \
	src/output/text/edges.c src/output/text/edges.h \
	src/output/text/escapes.c src/output/text/escapes.h \
	src/output/text/faces.c src/output/text/faces.h \
	src/output/text/overlay/aids.c src/output/text/overlay/aids.h \
	src/output/text/overlay/writing.c src/output/text/overlay/writing.h \
	src/output/text/overlay/labels.c src/output/text/overlay/labels.h \
	src/output/text/marks.c src/output/text/marks.h \
	src/output/text/mosaic.c src/output/text/mosaic.h \
	src/output/text/painters.h \
	src/output/text/palette.c src/output/text/palette.h \
	src/output/text/stamps.c src/output/text/stamps.h \
	src/output/text/strokes.c src/output/text/strokes.h \
	src/output/text/symbols.c \
	src/output/text/text_formats.c \
	src/output/text/waterline.c src/output/text/waterline.h
kernel_sources += \
	src/output/text/fit_kernel.c src/output/text/fit_kernel.h \
	src/output/text/shrink_kernel.c src/output/text/shrink_kernel.h

libtestsupport_a_SOURCES += tests/output/text/sketch.c tests/output/text/sketch.h
unit_tests += \
	tests/output/text/ascii_test \
	tests/output/text/damage_test \
	tests/output/text/escapes_test \
	tests/output/text/fields_test \
	tests/output/text/labels_test \
	tests/output/text/marks_test \
	tests/output/text/mosaic_test \
	tests/output/text/palette_test \
	tests/output/text/symbols_test

EXTRA_PROGRAMS += bench/text
bench_text_SOURCES = bench/text.c bench/text_quality.c bench/text_quality.h \
	$(chafa_peer_sources) $(bench_sources)
bench_text_CPPFLAGS = $(bench_cppflags)
bench_text_LDADD = $(bench_libraries)

EXTRA_PROGRAMS += bench/symbols
bench_symbols_SOURCES = bench/symbols.c bench/text_quality.c bench/text_quality.h \
	$(chafa_peer_sources) $(bench_sources)
bench_symbols_CPPFLAGS = $(bench_cppflags)
bench_symbols_LDADD = $(bench_libraries)
