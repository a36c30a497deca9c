libgravitty_a_SOURCES += \
	src/models/fluid/autoplay.c src/models/fluid/autoplay.h \
	src/models/fluid/commands.c \
	src/models/fluid/currents.c src/models/fluid/currents.h \
	src/models/fluid/fluid.c \
	src/models/fluid/hand.c src/models/fluid/hand.h \
	src/models/fluid/keys.c \
	src/models/fluid/lattice.c src/models/fluid/lattice.h \
	src/models/fluid/layout.c src/models/fluid/layout.h \
	src/models/fluid/obstacles/barriers.c src/models/fluid/obstacles/barriers.h \
	src/models/fluid/obstacles/clearing.c src/models/fluid/obstacles/clearing.h \
	src/models/fluid/obstacles/contacts.c src/models/fluid/obstacles/contacts.h \
	src/models/fluid/obstacles/obstacles.c src/models/fluid/obstacles/obstacles.h \
	src/models/fluid/obstacles/pen.c src/models/fluid/obstacles/pen.h \
	src/models/fluid/particles.c src/models/fluid/particles.h \
	src/models/fluid/picture.c src/models/fluid/picture.h \
	src/models/fluid/region.c src/models/fluid/region.h \
	src/models/fluid/rings.c src/models/fluid/rings.h \
	src/models/fluid/rules.h \
	src/models/fluid/resume.c \
	src/models/fluid/sections.c src/models/fluid/sections.h \
	src/models/fluid/settings.h \
	src/models/fluid/solver.c src/models/fluid/solver.h \
	src/models/fluid/strips.c src/models/fluid/strips.h \
	src/models/fluid/tangles.c src/models/fluid/tangles.h \
	src/models/fluid/tank.c src/models/fluid/tank.h

kernel_sources += \
	src/models/fluid/kernels/pair_lanes.h \
	src/models/fluid/kernels/search_lanes.h \
	src/models/fluid/kernels/solver_kernel.c src/models/fluid/kernels/solver_kernel.h \
	src/models/fluid/kernels/wall_lanes.h
libtestsupport_a_SOURCES += \
	tests/models/fluid/fixture.c tests/models/fluid/fixture.h \
	tests/models/fluid/maze.c tests/models/fluid/maze.h \
	tests/models/fluid/plain.c tests/models/fluid/plain.h

unit_tests += \
	tests/models/fluid/obstacles_test \
	tests/models/fluid/physics_test \
	tests/models/fluid/solver_test \
	tests/models/fluid/toy_test

long_unit_tests += tests/models/fluid/endurance_test
script_tests += tests/models/fluid/keys_test.sh tests/models/fluid/sections_test.sh
EXTRA_DIST += tests/models/fluid/saved

EXTRA_PROGRAMS += bench/fluid
bench_fluid_SOURCES = bench/fluid.c tests/models/fluid/plain.c $(bench_sources)
bench_fluid_CPPFLAGS = $(bench_cppflags)
bench_fluid_LDADD = $(bench_libraries)
