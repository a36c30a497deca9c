libgravitty_a_SOURCES += \
	src/models/action.c src/models/action.h \
	src/models/attributes.c src/models/attributes.h \
	src/models/action_text.c src/models/action_text.h \
	src/models/model.c src/models/model.h \
	src/models/registry.c src/models/registry.h \
	src/models/scene_bodies.c src/models/scene_bodies.h \
	src/models/scene_data.h \
	src/models/scene_load.c src/models/scene_load.h \
	src/models/scene_series.c src/models/scene_series.h \
	src/models/scene_topology.c src/models/scene_topology.h \
	src/models/state_file.c src/models/state_file.h

libtestsupport_a_SOURCES += tests/models/rig.c tests/models/rig.h
unit_tests += tests/models/live_keys_test tests/models/resume_test
