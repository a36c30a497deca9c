libgravitty_a_SOURCES += src/scene/fluid_keys.c src/scene/fluid_settings.h

libgravitty_a_SOURCES += src/sim/fluid/fluid.c
