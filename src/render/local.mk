libgravitty_a_SOURCES += \
	src/render/bins.c src/render/bins.h \
	src/render/bloom.c src/render/bloom.h \
	src/render/blur.c src/render/blur.h \
	src/render/frame.c src/render/frame.h \
	src/render/image.h \
	src/render/lighting.c src/render/lighting.h \
	src/render/lines/grid.c \
	src/render/lines/strokes.c src/render/lines/strokes.h \
	src/render/lines/trails.c \
	src/render/lines/wires.c \
	src/render/marks.c \
	src/render/overlay/aids.c src/render/overlay/aids.h src/render/overlay/style.h \
	src/render/overlay/arrows.c \
	src/render/overlay/font.c src/render/overlay/font.h \
	src/render/overlay/labels.c \
	src/render/overlay/panels.c src/render/overlay/panels.h \
	src/render/overlay/shapes.c src/render/overlay/shapes.h \
	src/render/pass.h \
	src/render/planets/globes.c src/render/planets/maps.c \
	src/render/planets/planet.c src/render/planets/planet.h \
	src/render/planets/sky.c \
	src/render/renderer.c src/render/renderer.h \
	src/render/species.c src/render/species.h \
	src/render/spheres/haze.c src/render/spheres/haze.h \
	src/render/spheres/relief.c src/render/spheres/relief.h \
	src/render/spheres/spheres.c \
	src/render/sticks/sticks.c \
	src/render/tile.c src/render/tile.h

EXTRA_DIST += fonts/NotoSans-Subset.ttf
dist_doc_DATA = fonts/OFL.txt
nodist_libgravitty_a_SOURCES += font_file.c
CLEANFILES += font_file.c
font_file.c: fonts/NotoSans-Subset.ttf
	$(AM_V_GEN)$(embed_bytes) font_file $(srcdir)/fonts/NotoSans-Subset.ttf >$@.tmp && mv $@.tmp $@

kernel_sources += \
	src/render/blur_lanes.h \
	src/render/lighting_lanes.h \
	src/render/lines/grid_kernel.c src/render/lines/grid_kernel.h \
	src/render/lines/strokes_kernel.c src/render/lines/strokes_kernel.h \
	src/render/noise_lanes.h \
	src/render/planets/globes_kernel.c src/render/planets/globes_kernel.h \
	src/render/planets/planet_lanes.h src/render/planets/ring_lanes.h \
	src/render/planets/surface_lanes.h src/render/planets/texture_lanes.h \
	src/render/resolve_kernel.c src/render/resolve_kernel.h \
	src/render/spheres/haze_kernel.c src/render/spheres/haze_kernel.h \
	src/render/spheres/plain_lanes.h \
	src/render/sticks/sticks_kernel.c src/render/sticks/sticks_kernel.h \
	src/render/spheres/spheres_kernel.c src/render/spheres/spheres_kernel.h \
	src/render/tile_lanes.h

libtestsupport_a_SOURCES += tests/render/studio.c tests/render/studio.h
unit_tests += \
	tests/render/crowd_test \
	tests/render/labels_test \
	tests/render/lines_test \
	tests/render/planets_test \
	tests/render/renderer_test \
	tests/render/spheres_test \
	tests/render/sticks_test

EXTRA_PROGRAMS += bench/render_bench
bench_render_bench_SOURCES = $(bench_sources) bench/render_bench.c \
	bench/bench_scene.c bench/bench_scene.h \
	bench/mesa_peer.c bench/mesa_peer.h bench/mesa_shaders.h
bench_render_bench_CPPFLAGS = $(bench_cppflags)
bench_render_bench_LDADD = $(bench_libraries)

EXTRA_PROGRAMS += bench/threads
bench_threads_SOURCES = $(bench_sources) bench/threads.c bench/bench_scene.c bench/bench_scene.h
bench_threads_CPPFLAGS = $(bench_cppflags)
bench_threads_LDADD = $(bench_libraries)
