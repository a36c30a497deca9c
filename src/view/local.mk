libgravitty_a_SOURCES += \
	src/view/bulk.c src/view/bulk.h \
	src/view/arrows.c src/view/arrows.h \
	src/view/planets/globes.c src/view/planets/globes.h src/view/snapshot_globes.h \
	src/view/history.c src/view/history.h \
	src/view/snapshot_annotations.h \
	src/view/camera.c src/view/camera.h \
	src/view/channel.c src/view/channel.h \
	src/view/colors.c src/view/colors.h \
	src/view/inspect/colormaps.c src/view/inspect/colormaps.h \
	src/view/inspect/cut.c src/view/inspect/cut.h \
	src/view/inspect/filter.c src/view/inspect/filter.h \
	src/view/inspect/readout.c src/view/inspect/readout.h \
	src/view/inspect/selection.c src/view/inspect/selection.h \
	src/view/inspect/where.c src/view/inspect/where.h \
	src/view/planets/moons.c src/view/planets/moons.h \
	src/view/planets/orrery.c src/view/planets/orrery.h \
	src/view/particle_data.c src/view/particle_data.h \
	src/view/particle_view.c src/view/particle_view.h \
	src/view/records.c \
	src/view/sizes.c src/view/sizes.h \
	src/view/snapshot_placement.h \
	src/view/snapshot.c src/view/snapshot.h \
	src/view/snapshot_liquid.h \
	src/view/snapshot_meshes.h \
	src/view/snapshot_sprites.h \
	src/view/snapshot_sticks.h \
	src/view/stage.c src/view/stage.h \
	src/view/targets.c src/view/targets.h \
	src/view/theme.c src/view/theme.h \
	src/view/trails.c src/view/trails.h

unit_tests += tests/view/camera_test tests/view/colors_test
unit_tests += tests/view/theme_test
unit_tests += tests/view/inspect/inspect_test
script_tests += tests/view/inspect/select_test.sh

EXTRA_PROGRAMS += bench/select
bench_select_SOURCES = bench/select.c $(bench_sources)
bench_select_LDADD = $(product_libraries)
