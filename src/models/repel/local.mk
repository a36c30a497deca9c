libgravitty_a_SOURCES += \
	src/models/repel/auto.c src/models/repel/auto.h \
	src/models/repel/barnes_hut.c src/models/repel/barnes_hut.h \
	src/models/repel/colors.c \
	src/models/repel/columns.c \
	src/models/repel/commands.c \
	src/models/repel/graph.c src/models/repel/graph.h \
	src/models/repel/keys.c \
	src/models/repel/layout.c src/models/repel/layout.h \
	src/models/repel/metrics.c src/models/repel/metrics.h \
	src/models/repel/motion_kernel.h \
	src/models/repel/neighbour_grid.c src/models/repel/neighbour_grid.h \
	src/models/repel/particle_system.c src/models/repel/particle_system.h \
	src/models/repel/picture.c \
	src/models/repel/pivot_mds.c src/models/repel/pivot_mds.h \
	src/models/repel/populate.c src/models/repel/populate.h \
	src/models/repel/push_kernel.h \
	src/models/repel/repel.c \
	src/models/repel/resume.c \
	src/models/repel/settings.h \
	src/models/repel/shape.c src/models/repel/shape.h \
	src/models/repel/spins.c src/models/repel/spins.h \
	src/models/repel/state.h \
	src/models/repel/wires.c

kernel_sources += \
	src/models/repel/motion_kernel.c \
	src/models/repel/push_kernel.c

libtestsupport_a_SOURCES += tests/models/repel/checks.c tests/models/repel/checks.h
unit_tests += \
	tests/fuzz/edges_fuzzer \
	tests/models/repel/commands_test \
	tests/models/repel/laws_test \
	tests/models/repel/layout_test \
	tests/models/repel/scenes_test

long_unit_tests += tests/models/repel/sizes_test
script_tests += tests/models/repel/program_test.sh
full_tests += tests/models/repel/karate_test.sh

EXTRA_PROGRAMS += bench/repel
bench_repel_SOURCES = bench/repel.c $(bench_sources)
bench_repel_LDADD = $(bench_libraries)

tests_fuzz_edges_fuzzer_SOURCES = tests/fuzz/edges_fuzzer.c $(fuzz_sources)
