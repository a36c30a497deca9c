libgravitty_a_SOURCES += \
	src/physics/attraction/attraction.c src/physics/attraction/attraction.h \
	src/physics/attraction/direct.c \
	src/physics/attraction/direct_kernel.h \
	src/physics/attraction/direct_tiles.h \
	src/physics/attraction/solver.h \
	src/physics/attraction/kernel_loops.h \
	src/physics/attraction/laws.h \
	src/physics/attraction/multipoles.c src/physics/attraction/multipoles.h \
	src/physics/attraction/tree.c src/physics/attraction/tree.h \
	src/physics/attraction/tree_kernel.h \
	src/physics/attraction/tree_sum.c \
	src/physics/attraction/tree_walk.c src/physics/attraction/tree_walk.h \
	src/physics/attraction/units.c src/physics/attraction/units.h \
	src/physics/bodies.c src/physics/bodies.h \
	src/physics/cell_grid.c src/physics/cell_grid.h \
	src/physics/drift.h \
	src/physics/overlaps.c src/physics/overlaps.h \
	src/physics/overlaps_kernel.h

kernel_sources += \
	src/physics/attraction/direct_double_kernel.c \
	src/physics/attraction/direct_single_kernel.c \
	src/physics/attraction/tree_kernel.c \
	src/physics/overlaps_kernel.c

libtestsupport_a_SOURCES += tests/physics/clouds.c tests/physics/clouds.h
unit_tests += \
	tests/physics/attraction_test \
	tests/physics/cell_grid_test \
	tests/physics/overlaps_test \
	tests/physics/tree_test

if HAVE_OPENCL
libgravitty_a_SOURCES += \
	src/physics/attraction/gpu.c \
	src/physics/attraction/gpu_device.c src/physics/attraction/gpu_device.h \
	src/physics/attraction/gpu_source.h
long_unit_tests += tests/physics/gpu_test
else
libgravitty_a_SOURCES += src/physics/attraction/gpu_absent.c
endif
