builtin_files += examples/disc.ini examples/ball.ini examples/sphere.ini examples/box.ini \
	examples/thomson.ini examples/atom.ini

libgravitty_a_SOURCES += \
	src/scene/edge_line.c src/scene/edge_line.h \
	src/scene/edge_list.c src/scene/edge_list.h \
	src/scene/edge_reader.c src/scene/edge_reader.h \
	src/scene/repel_auto.c src/scene/repel_auto.h \
	src/scene/repel_keys.c src/scene/repel_settings.h

libgravitty_a_SOURCES += \
	src/sim/repel/colors.c \
	src/sim/repel/commands.c \
	src/sim/repel/crowd.c src/sim/repel/crowd.h \
	src/sim/repel/far_push.c src/sim/repel/far_push.h \
	src/sim/repel/graph.c src/sim/repel/graph.h \
	src/sim/repel/layout.c src/sim/repel/layout.h \
	src/sim/repel/motion_kernel.h \
	src/sim/repel/picture.c \
	src/sim/repel/populate.c src/sim/repel/populate.h \
	src/sim/repel/push_kernel.h \
	src/sim/repel/repel.c \
	src/sim/repel/shape.c src/sim/repel/shape.h \
	src/sim/repel/sketch.c src/sim/repel/sketch.h \
	src/sim/repel/spins.c src/sim/repel/spins.h \
	src/sim/repel/state.h \
	src/sim/repel/survey.c src/sim/repel/survey.h \
	src/sim/repel/swarm.c src/sim/repel/swarm.h \
	src/sim/repel/wires.c

kernel_sources += src/sim/repel/motion_kernel.c src/sim/repel/push_kernel.c

EXTRA_PROGRAMS += bench/repel
bench_repel_SOURCES = bench/repel.c $(bench_sources)
bench_repel_LDADD = $(bench_libraries)

libtestsupport_a_SOURCES += tests/sim/repel/checks.c tests/sim/repel/checks.h
unit_tests += \
	tests/scene/edge_list_test \
	tests/sim/repel/commands_test \
	tests/sim/repel/laws_test \
	tests/sim/repel/layout_test \
	tests/sim/repel/scenes_test
script_tests += tests/sim/repel/program_test.sh
long_unit_tests += tests/sim/repel/sizes_test
full_tests += tests/sim/repel/karate_test.sh

unit_tests += tests/fuzz/edges_fuzzer
tests_fuzz_edges_fuzzer_SOURCES = tests/fuzz/edges_fuzzer.c $(fuzz_sources)
