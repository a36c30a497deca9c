libgravitty_a_SOURCES += \
	src/models/impact/approach.c src/models/impact/approach.h \
	src/models/impact/columns.c \
	src/models/impact/commands.c \
	src/models/impact/embers.c src/models/impact/embers.h \
	src/models/impact/focus.c src/models/impact/focus.h \
	src/models/impact/impact.c \
	src/models/impact/keys.c \
	src/models/impact/picture.c \
	src/models/impact/rigid/broad_phase.c src/models/impact/rigid/broad_phase.h \
	src/models/impact/rigid/colouring.c src/models/impact/rigid/colouring.h \
	src/models/impact/rigid/contact_solver.c src/models/impact/rigid/contact_solver.h \
	src/models/impact/rigid/contacts.c src/models/impact/rigid/contacts.h \
	src/models/impact/rigid/depenetration.c src/models/impact/rigid/depenetration.h \
	src/models/impact/rigid/fracture.c src/models/impact/rigid/fracture.h \
	src/models/impact/rigid/hull.c src/models/impact/rigid/hull.h \
	src/models/impact/rigid/integration.c src/models/impact/rigid/integration.h \
	src/models/impact/rigid/polytope.c src/models/impact/rigid/polytope.h \
	src/models/impact/rigid/rigid_world.c src/models/impact/rigid/rigid_world.h \
	src/models/impact/rigid/rigids.c src/models/impact/rigid/rigids.h \
	src/models/impact/rigid/rotation.h \
	src/models/impact/resume.c \
	src/models/impact/settings.h \
	src/models/impact/state.h

kernel_sources += \
	src/models/impact/rigid/collide_kernel.c src/models/impact/rigid/collide_kernel.h \
	src/models/impact/rigid/impulse_kernel.c src/models/impact/rigid/impulse_kernel.h \
	src/models/impact/rigid/manifold_kernel.c src/models/impact/rigid/manifold_kernel.h \
	src/models/impact/rigid/quad_lanes.h

libtestsupport_a_SOURCES += \
	tests/models/impact/fixture.h \
	tests/models/impact/metrics.c tests/models/impact/metrics.h

unit_tests += \
	tests/models/impact/rigid_world_test \
	tests/models/impact/scene_test \
	tests/models/impact/shapes_test

long_unit_tests += tests/models/impact/minute_test
script_tests += tests/models/impact/picture_test.sh

EXTRA_PROGRAMS += bench/impact
bench_impact_SOURCES = $(bench_sources) bench/impact.c bench/jolt_peer.h \
	tests/models/impact/metrics.c tests/models/impact/metrics.h
bench_impact_CPPFLAGS = $(bench_cppflags)
bench_impact_LDADD = $(bench_libraries)
