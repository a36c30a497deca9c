libgravitty_a_SOURCES += src/scene/replay_keys.c src/scene/replay_settings.h

libgravitty_a_SOURCES += src/sim/replay/replay.c
