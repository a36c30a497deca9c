libgravitty_a_SOURCES += src/app/live/live.c
