builtin_files += examples/floaty.ini examples/dam.ini

libgravitty_a_SOURCES += src/scene/fluid_keys.c src/scene/fluid_settings.h

libgravitty_a_SOURCES += \
	src/sim/fluid/commands.c src/sim/fluid/commands.h \
	src/sim/fluid/fluid.c \
	src/sim/fluid/hand.c src/sim/fluid/hand.h \
	src/sim/fluid/layout.c src/sim/fluid/layout.h \
	src/sim/fluid/particles.c src/sim/fluid/particles.h \
	src/sim/fluid/picture.c src/sim/fluid/picture.h \
	src/sim/fluid/play.c src/sim/fluid/play.h \
	src/sim/fluid/rings.c src/sim/fluid/rings.h \
	src/sim/fluid/rules.h \
	src/sim/fluid/solver.c src/sim/fluid/solver.h \
	src/sim/fluid/strips.c src/sim/fluid/strips.h \
	src/sim/fluid/tangles.c src/sim/fluid/tangles.h \
	src/sim/fluid/tank.c src/sim/fluid/tank.h

kernel_sources += src/sim/fluid/solver_kernel.c src/sim/fluid/solver_kernel.h

EXTRA_PROGRAMS += bench/fluid
bench_fluid_SOURCES = bench/fluid.c tests/sim/fluid/plain.c $(bench_sources)
bench_fluid_CPPFLAGS = $(bench_cppflags)
bench_fluid_LDADD = $(bench_libraries)

libtestsupport_a_SOURCES += \
	tests/sim/fluid/bath.c tests/sim/fluid/bath.h \
	tests/sim/fluid/plain.c tests/sim/fluid/plain.h
unit_tests += \
	tests/sim/fluid/physics_test \
	tests/sim/fluid/solver_test \
	tests/sim/fluid/toy_test
script_tests += tests/sim/fluid/keys_test.sh
long_unit_tests += tests/sim/fluid/endurance_test
