libgravitty_a_SOURCES += \
	src/models/gravity/auto.c src/models/gravity/auto.h \
	src/models/gravity/collisions.c src/models/gravity/collisions.h \
	src/models/gravity/commands.c \
	src/models/gravity/corotation.c src/models/gravity/corotation.h \
	src/models/gravity/events/event_cells.c src/models/gravity/events/event_cells.h \
	src/models/gravity/events/event_queue.c src/models/gravity/events/event_queue.h \
	src/models/gravity/events/events.c src/models/gravity/events/events.h \
	src/models/gravity/fling_path.c \
	src/models/gravity/gravity.c \
	src/models/gravity/keys.c \
	src/models/gravity/layouts/cluster.c src/models/gravity/layouts/cluster.h \
	src/models/gravity/layouts/galaxies.c src/models/gravity/layouts/galaxies.h \
	src/models/gravity/layouts/gas.c src/models/gravity/layouts/gas.h \
	src/models/gravity/layouts/populate.c src/models/gravity/layouts/populate.h \
	src/models/gravity/merge.c src/models/gravity/merge.h \
	src/models/gravity/picture.c \
	src/models/gravity/rescale.c src/models/gravity/rescale.h \
	src/models/gravity/resume.c \
	src/models/gravity/retune.c \
	src/models/gravity/settings.h \
	src/models/gravity/softening.c src/models/gravity/softening.h \
	src/models/gravity/state.h \
	src/models/gravity/stepper.c src/models/gravity/stepper.h \
	src/models/gravity/style.c \
	src/models/gravity/system/bodies.c src/models/gravity/system/placing.c \
	src/models/gravity/system/elements.c src/models/gravity/system/elements.h \
	src/models/gravity/system/hosts.c src/models/gravity/system/hosts.h \
	src/models/gravity/system/rings.c src/models/gravity/system/rings.h \
	src/models/gravity/system/sections.c src/models/gravity/system/sections.h \
	src/models/gravity/system/styles.h src/models/gravity/system/system.h \
	src/models/gravity/times.c src/models/gravity/times.h \
	src/models/gravity/units.c src/models/gravity/units.h \
	src/models/gravity/wall.c src/models/gravity/wall.h \
	src/models/gravity/watch.c src/models/gravity/watch.h \
	src/models/gravity/world.c src/models/gravity/world.h

unit_tests += \
	tests/models/gravity/events_test \
	tests/models/gravity/forces_test \
	tests/models/gravity/framing_test \
	tests/models/gravity/layouts_test \
	tests/models/gravity/merge_test \
	tests/models/gravity/picture_test \
	tests/models/gravity/scenes_test

long_unit_tests += tests/models/gravity/random_tables_test tests/models/gravity/systems_test
script_tests += \
	tests/models/gravity/orbits_test.sh \
	tests/models/gravity/program_test.sh \
	tests/models/gravity/sections_test.sh

full_tests += tests/models/gravity/crowds_test.sh

EXTRA_PROGRAMS += bench/attraction bench/gravity bench/radau
gravity_bench_sources = bench/gravity_bench.c bench/gravity_bench.h $(bench_sources)
bench_attraction_SOURCES = bench/attraction.c $(gravity_bench_sources)
bench_attraction_CPPFLAGS = $(bench_cppflags)
# REBOUND's library uses libm without naming it, and crashes unless it is listed first.
bench_attraction_LDADD = $(PEER_LIBS) $(product_libraries)
EXTRA_PROGRAMS += bench/direct_loop
EXTRA_DIST += bench/textbook_loop.c
bench_direct_loop_SOURCES = bench/direct_loop.c bench/textbook_loop.h $(gravity_bench_sources)
bench_direct_loop_CPPFLAGS = $(bench_cppflags)
bench_direct_loop_LDADD = $(bench_libraries)
bench_radau_SOURCES = bench/radau.c $(gravity_bench_sources)
bench_radau_CPPFLAGS = $(bench_cppflags)
bench_radau_LDADD = $(bench_attraction_LDADD)
bench_gravity_SOURCES = bench/gravity.c $(gravity_bench_sources)
bench_gravity_CPPFLAGS = $(bench_cppflags)
bench_gravity_LDADD = $(bench_libraries)

EXTRA_DIST += tests/models/gravity/orbits tests/models/gravity/orbits.sh
