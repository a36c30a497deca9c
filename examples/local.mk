# The files that are built into the program. The scenes are in the order of Tab, --list and --tour:
# the default, then the most striking, with no two neighbours alike.
builtin_files = \
	examples/splash.ini \
	examples/floaty.ini \
	examples/impact.ini \
	examples/galaxy.ini \
	examples/planets.ini \
	examples/sphere.ini \
	examples/cascade.ini \
	examples/binary.ini \
	examples/gas.ini \
	examples/eight.ini \
	examples/thomson.ini \
	examples/splash3d.ini \
	examples/dam.ini \
	examples/cluster.ini \
	examples/disc.ini \
	examples/accretion.ini \
	examples/trojans.ini \
	examples/atom.ini \
	examples/burrau.ini \
	examples/ball.ini \
	examples/solar.ini \
	examples/box.ini
builtin_files += examples/burrau.csv examples/eight.csv examples/solar.csv
