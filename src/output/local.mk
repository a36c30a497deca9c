libgravitty_a_SOURCES += \
	src/output/cast.c \
	src/output/csv.c \
	src/output/pixel_quality.c src/output/pixel_quality.h \
	src/output/formats.h \
	src/output/deflate/deflater.c src/output/deflate/deflater.h \
	src/output/deflate/huffman.c src/output/deflate/huffman.h \
	src/output/kitty/format.c \
	src/output/kitty/placeholders.c src/output/kitty/placeholders.h \
	src/output/output.c src/output/output.h \
	src/output/png.c \
	src/output/raw.c \
	src/output/matroska.c \
	src/output/y4m.c \
	src/output/ycbcr.c src/output/ycbcr.h

kernel_sources += src/output/convert_kernel.c src/output/convert_kernel.h \
	src/output/deflate/block_kernel.c src/output/deflate/block_kernel.h

unit_tests += tests/output/deflate_test tests/output/kitty_test
script_tests += tests/output/formats_test.sh
full_tests += tests/output/terminals_test.sh
unit_tests += tests/output/cast_test
