builtin_files += examples/splash.ini examples/splash3d.ini examples/solar.ini examples/solar.csv \
	examples/eight.ini examples/eight.csv examples/gas.ini examples/galaxy.ini \
	examples/burrau.ini examples/burrau.csv examples/cluster.ini examples/accretion.ini

libgravitty_a_SOURCES += src/scene/gravity_keys.c \
	src/scene/gravity_rescale.c src/scene/gravity_rescale.h \
	src/scene/gravity_units.c src/scene/gravity_units.h \
	src/scene/gravity_softening.c src/scene/gravity_softening.h

libgravitty_a_SOURCES += \
	src/sim/gravity/cast.c src/sim/gravity/cast.h \
	src/sim/gravity/cluster.c src/sim/gravity/cluster.h \
	src/sim/gravity/collisions.c src/sim/gravity/collisions.h \
	src/sim/gravity/commands.c \
	src/sim/gravity/event_cells.c src/sim/gravity/event_cells.h \
	src/sim/gravity/event_queue.c src/sim/gravity/event_queue.h \
	src/sim/gravity/events.c src/sim/gravity/events.h \
	src/sim/gravity/galaxies.c src/sim/gravity/galaxies.h \
	src/sim/gravity/gas.c src/sim/gravity/gas.h \
	src/sim/gravity/gravity.c \
	src/sim/gravity/merge.c src/sim/gravity/merge.h \
	src/sim/gravity/picture.c \
	src/sim/gravity/populate.c src/sim/gravity/populate.h \
	src/sim/gravity/state.h \
	src/sim/gravity/stepper.c src/sim/gravity/stepper.h \
	src/sim/gravity/wall.c src/sim/gravity/wall.h \
	src/sim/gravity/watch.c src/sim/gravity/watch.h \
	src/sim/gravity/world.c src/sim/gravity/world.h

EXTRA_PROGRAMS += bench/attraction bench/gravity bench/radau
gravity_bench_sources = bench/gravity_bench.c bench/gravity_bench.h $(bench_sources)
bench_attraction_SOURCES = bench/attraction.c $(gravity_bench_sources)
bench_attraction_CPPFLAGS = $(bench_cppflags)
# REBOUND's library uses libm without naming it, and crashes unless it is listed first.
bench_attraction_LDADD = $(PEER_LIBS) $(product_libraries)
bench_radau_SOURCES = bench/radau.c $(gravity_bench_sources)
bench_radau_CPPFLAGS = $(bench_cppflags)
bench_radau_LDADD = $(bench_attraction_LDADD)
bench_gravity_SOURCES = bench/gravity.c $(gravity_bench_sources)
bench_gravity_CPPFLAGS = $(bench_cppflags)
bench_gravity_LDADD = $(bench_libraries)

libtestsupport_a_SOURCES += tests/sim/gravity/rig.c tests/sim/gravity/rig.h
script_tests += tests/sim/gravity/program_test.sh
unit_tests += \
	tests/sim/gravity/events_test \
	tests/sim/gravity/layouts_test \
	tests/sim/gravity/forces_test \
	tests/sim/gravity/framing_test \
	tests/sim/gravity/merge_test \
	tests/sim/gravity/picture_test \
	tests/sim/gravity/scenes_test

script_tests += tests/sim/gravity/orbits_test.sh
full_tests += tests/sim/gravity/crowds_test.sh
long_unit_tests += tests/sim/gravity/random_tables_test
EXTRA_DIST += tests/sim/gravity/orbits tests/sim/gravity/orbits.sh
