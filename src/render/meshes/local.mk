libgravitty_a_SOURCES += \
	src/render/meshes/facets.c src/render/meshes/facets.h \
	src/render/meshes/meshes.c

kernel_sources += \
	src/render/meshes/air_lanes.h \
	src/render/meshes/fragment_lanes.h \
	src/render/meshes/meshes_kernel.c src/render/meshes/meshes_kernel.h \
	src/render/meshes/raster_lanes.h \
	src/render/meshes/rock_lanes.h \
	src/render/meshes/shadow_lanes.h \
	src/render/meshes/sight_lanes.h \
	src/render/meshes/terrain_lanes.h

unit_tests += tests/render/meshes_test
