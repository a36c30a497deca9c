libgravitty_a_SOURCES += \
	src/models/common_keys.c \
	src/models/model.c src/models/model.h \
	src/models/registry.c src/models/registry.h \
	src/models/scene_bodies.c src/models/scene_bodies.h \
	src/models/scene_load.c

libtestsupport_a_SOURCES += tests/models/rig.c tests/models/rig.h
