libgravitty_a_SOURCES += src/scene/replay_keys.c src/scene/replay_settings.h

libgravitty_a_SOURCES += \
	src/sim/replay/channel.c src/sim/replay/channel.h \
	src/sim/replay/colors.c \
	src/sim/replay/extent.c src/sim/replay/extent.h \
	src/sim/replay/picture.c \
	src/sim/replay/records.c \
	src/sim/replay/replay.c \
	src/sim/replay/sizes.c \
	src/sim/replay/state.h

EXTRA_PROGRAMS += bench/read
bench_read_SOURCES = bench/read.c $(bench_sources)
bench_read_LDADD = $(product_libraries)

unit_tests += tests/sim/replay/replay_test
full_tests += tests/sim/replay/lammps_test.sh
