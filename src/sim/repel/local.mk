libgravitty_a_SOURCES += src/scene/repel_keys.c src/scene/repel_settings.h

libgravitty_a_SOURCES += src/sim/repel/repel.c
