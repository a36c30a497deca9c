builtin_files += examples/splash.ini examples/splash3d.ini examples/solar.ini examples/solar.csv \
	examples/eight.ini examples/eight.csv

libgravitty_a_SOURCES += src/scene/gravity_keys.c
