builtin_files += examples/impact.ini

libgravitty_a_SOURCES += src/scene/impact_keys.c src/scene/impact_settings.h

libgravitty_a_SOURCES += \
	src/sim/impact/approach.c src/sim/impact/approach.h \
	src/sim/impact/colouring.c src/sim/impact/colouring.h \
	src/sim/impact/commands.c \
	src/sim/impact/contacts.c src/sim/impact/contacts.h \
	src/sim/impact/embers.c src/sim/impact/embers.h \
	src/sim/impact/focus.c src/sim/impact/focus.h \
	src/sim/impact/fracture.c src/sim/impact/fracture.h \
	src/sim/impact/hull.c src/sim/impact/hull.h \
	src/sim/impact/impact.c \
	src/sim/impact/integration.c src/sim/impact/integration.h \
	src/sim/impact/intersections.c src/sim/impact/intersections.h \
	src/sim/impact/picture.c \
	src/sim/impact/polytope.c src/sim/impact/polytope.h \
	src/sim/impact/rigids.c src/sim/impact/rigids.h \
	src/sim/impact/rotation.h \
	src/sim/impact/rubble.c src/sim/impact/rubble.h \
	src/sim/impact/contact_solver.c src/sim/impact/contact_solver.h \
	src/sim/impact/state.h

kernel_sources += \
	src/sim/impact/collide_kernel.c src/sim/impact/collide_kernel.h \
	src/sim/impact/manifold_kernel.c src/sim/impact/manifold_kernel.h \
	src/sim/impact/quad_lanes.h \
	src/sim/impact/impulse_kernel.c src/sim/impact/impulse_kernel.h \
	src/sim/impact/triple_lanes.h

EXTRA_PROGRAMS += bench/impact
bench_impact_SOURCES = $(bench_sources) bench/impact.c bench/jolt_peer.h \
	tests/sim/impact/census.c tests/sim/impact/census.h
bench_impact_CPPFLAGS = $(bench_cppflags)
bench_impact_LDADD = $(bench_libraries)

libtestsupport_a_SOURCES += tests/sim/impact/census.c tests/sim/impact/census.h \
	tests/sim/impact/yard.h
unit_tests += \
	tests/sim/impact/rubble_test \
	tests/sim/impact/scene_test \
	tests/sim/impact/shapes_test
script_tests += tests/sim/impact/picture_test.sh
long_unit_tests += tests/sim/impact/minute_test
