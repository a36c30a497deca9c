libgravitty_a_SOURCES += \
	src/base/body_kind.h \
	src/base/bounds.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.c src/base/clock.h \
	src/base/color.c src/base/color.h \
	src/base/column.h \
	src/base/compute.h \
	src/base/error.c src/base/error.h \
	src/base/library.c src/base/library.h \
	src/base/grade.c src/base/grade.h \
	src/base/memory.c src/base/memory.h \
	src/base/pool.c src/base/pool.h \
	src/base/portable_math.c src/base/portable_math.h \
	src/base/random.c src/base/random.h \
	src/base/random_vector.c src/base/random_vector.h \
	src/base/safe_text.c src/base/safe_text.h \
	src/base/scalar.h \
	src/base/simd.c src/base/simd.h \
	src/base/simd/double_lanes.h src/base/simd/lanes.h \
	src/base/sort.h \
	src/base/string_table.c src/base/string_table.h \
	src/base/system/environ.h \
	src/base/system/pipes.c src/base/system/pipes.h \
	src/base/system/signals.h \
	src/base/system/system.h \
	src/base/text.c src/base/text.h \
	src/base/vector.h \
	src/base/warnings.c src/base/warnings.h

if LINUX
libgravitty_a_SOURCES += src/base/system/linux.c
else
libgravitty_a_SOURCES += src/base/system/posix.c
endif

kernel_sources += src/base/simd/vector_lanes.h
libtestsupport_a_SOURCES += tests/support/unit.c
unit_tests += \
	tests/base/library_test \
	tests/base/math_test \
	tests/base/pool_test \
	tests/base/text_test \
	tests/base/warnings_test
