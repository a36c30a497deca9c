libgravitty_a_SOURCES += src/render/sprites/sprites.c
