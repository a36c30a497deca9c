libgravitty_a_SOURCES += src/output/sixel/format.c
