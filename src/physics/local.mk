libgravitty_a_SOURCES += \
	src/physics/attraction/attraction.c src/physics/attraction/attraction.h \
	src/physics/attraction/direct.c \
	src/physics/attraction/direct_kernel.h \
	src/physics/attraction/direct_tiles.h \
	src/physics/attraction/solver.h \
	src/physics/attraction/kernel_loops.h \
	src/physics/attraction/laws.h \
	src/physics/attraction/gpu/choice.c src/physics/attraction/gpu/choice.h \
	src/physics/attraction/gpu/device.c src/physics/attraction/gpu/device.h \
	src/physics/attraction/gpu/opencl.c src/physics/attraction/gpu/opencl.h \
	src/physics/attraction/gpu/gpu.c \
	src/physics/attraction/tree.c src/physics/attraction/tree.h \
	src/physics/attraction/tree_kernel.h \
	src/physics/attraction/tree_sum.c \
	src/physics/attraction/tree_build_kernel.h \
	src/physics/attraction/tree_node.h \
	src/physics/attraction/tree_stencil.h \
	src/physics/attraction/tree_walk_kernel.h \
	src/physics/attraction/units.c src/physics/attraction/units.h \
	src/physics/bodies.c src/physics/bodies.h \
	src/physics/cell_grid.c src/physics/cell_grid.h \
	src/physics/drift.h \
	src/physics/overlaps.c src/physics/overlaps.h \
	src/physics/overlaps_kernel.h

kernel_sources += \
	src/physics/attraction/direct_double_kernel.c \
	src/physics/attraction/direct_single_kernel.c \
	src/physics/attraction/tree_build_kernel.c \
	src/physics/attraction/tree_kernel.c \
	src/physics/attraction/tree_walk_kernel.c \
	src/physics/overlaps_kernel.c

libtestsupport_a_SOURCES += tests/physics/clouds.c tests/physics/clouds.h
unit_tests += \
	tests/physics/attraction_test \
	tests/physics/cell_grid_test \
	tests/physics/gpu_choice_test \
	tests/physics/overlaps_test \
	tests/physics/tree_test
long_unit_tests += tests/physics/gpu_test

EXTRA_DIST += src/physics/attraction/gpu/attract.cl
nodist_libgravitty_a_SOURCES += attract_source.c
CLEANFILES += attract_source.c
attract_source.c: src/physics/attraction/gpu/attract.cl tools/embed_bytes.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/tools/embed_bytes.sh attract_source \
		$(srcdir)/src/physics/attraction/gpu/attract.cl >$@.tmp && mv $@.tmp $@
