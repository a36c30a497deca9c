libgravitty_a_SOURCES += \
	src/sim/integrators/binary.c src/sim/integrators/binary.h \
	src/sim/integrators/hermite.c src/sim/integrators/hermite_kernel.h \
	src/sim/integrators/hermite_step.c src/sim/integrators/hermite_step.h \
	src/sim/integrators/integrator.h \
	src/sim/integrators/kepler.c src/sim/integrators/kepler.h \
	src/sim/integrators/leapfrog.c \
	src/sim/integrators/radau.c src/sim/integrators/radau_kernel.h \
	src/sim/integrators/radau_set.c src/sim/integrators/radau_set.h \
	src/sim/integrators/radau_tracers.c src/sim/integrators/radau_tracers.h \
	src/sim/integrators/roster.c src/sim/integrators/roster.h

kernel_sources += src/sim/integrators/hermite_kernel.c src/sim/integrators/radau_kernel.c

libtestsupport_a_SOURCES += tests/sim/integrators/flight.c tests/sim/integrators/flight.h
unit_tests += tests/sim/integrators/adaptive_test tests/sim/integrators/kepler_test
