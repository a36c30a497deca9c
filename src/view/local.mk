libgravitty_a_SOURCES += \
	src/view/bulk.c src/view/bulk.h \
	src/view/camera.c src/view/camera.h \
	src/view/moons.c src/view/moons.h \
	src/view/palette.c src/view/palette.h \
	src/view/snapshot.c src/view/snapshot.h \
	src/view/snapshot_liquid.h \
	src/view/snapshot_meshes.h \
	src/view/snapshot_sprites.h \
	src/view/stage.c src/view/stage.h \
	src/view/targets.c src/view/targets.h \
	src/view/trails.c src/view/trails.h

unit_tests += tests/view/camera_test
