libgravitty_a_SOURCES += src/scene/impact_keys.c src/scene/impact_settings.h

libgravitty_a_SOURCES += src/sim/impact/impact.c
