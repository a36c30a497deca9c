libgravitty_a_SOURCES += \
	src/sim/attraction/attraction.c src/sim/attraction/attraction.h \
	src/sim/attraction/direct.c src/sim/attraction/direct.h \
	src/sim/attraction/direct_kernel.h src/sim/attraction/direct_tiles.h \
	src/sim/attraction/gpu.h \
	src/sim/attraction/kernel_loops.h src/sim/attraction/laws.h \
	src/sim/attraction/multipoles.c src/sim/attraction/multipoles.h \
	src/sim/attraction/tree.c src/sim/attraction/tree.h src/sim/attraction/tree_kernel.h \
	src/sim/attraction/tree_sum.c src/sim/attraction/tree_sum.h \
	src/sim/attraction/tree_walk.c src/sim/attraction/tree_walk.h \
	src/sim/attraction/units.c src/sim/attraction/units.h \
	src/sim/bodies.c src/sim/bodies.h \
	src/sim/bulk.c src/sim/bulk.h \
	src/sim/cell_grid.c src/sim/cell_grid.h \
	src/sim/drift.h \
	src/sim/model.c src/sim/model.h \
	src/sim/moons.c src/sim/moons.h \
	src/sim/overlaps.c src/sim/overlaps.h src/sim/overlaps_kernel.h \
	src/sim/palette.c src/sim/palette.h \
	src/sim/random_vector.c src/sim/random_vector.h \
	src/sim/snapshot.c src/sim/snapshot.h \
	src/sim/snapshot_liquid.h src/sim/snapshot_meshes.h src/sim/snapshot_sprites.h \
	src/sim/stage.c src/sim/stage.h \
	src/sim/trails.c src/sim/trails.h \
	src/sim/vector.h

kernel_sources += \
	src/sim/attraction/direct_double_kernel.c \
	src/sim/attraction/direct_single_kernel.c \
	src/sim/attraction/tree_kernel.c \
	src/sim/overlaps_kernel.c

if HAVE_OPENCL
libgravitty_a_SOURCES += \
	src/sim/attraction/gpu.c \
	src/sim/attraction/gpu_device.c src/sim/attraction/gpu_device.h \
	src/sim/attraction/gpu_source.h
long_unit_tests += tests/sim/gpu_test
else
libgravitty_a_SOURCES += src/sim/attraction/gpu_absent.c
endif

unit_tests += tests/sim/attraction_test tests/sim/tree_test tests/sim/cell_grid_test tests/sim/overlaps_test
libtestsupport_a_SOURCES += tests/sim/clouds.c tests/sim/clouds.h
