libgravitty_a_SOURCES += \
	src/sim/snapshot.c src/sim/snapshot.h
libgravitty_a_SOURCES += src/sim/model.c src/sim/model.h
