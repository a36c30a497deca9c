libgravitty_a_SOURCES += src/render/liquid/liquid.c
