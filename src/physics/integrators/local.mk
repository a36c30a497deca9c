libgravitty_a_SOURCES += \
	src/physics/integrators/binary.c src/physics/integrators/binary.h \
	src/physics/integrators/hermite.c \
	src/physics/integrators/hermite_kernel.h \
	src/physics/integrators/hermite_step.c src/physics/integrators/hermite_step.h \
	src/physics/integrators/integrator.h \
	src/physics/integrators/kepler.c src/physics/integrators/kepler.h \
	src/physics/integrators/leapfrog.c \
	src/physics/integrators/radau.c \
	src/physics/integrators/radau_kernel.h \
	src/physics/integrators/radau_set.c src/physics/integrators/radau_set.h \
	src/physics/integrators/radau_tracers.c src/physics/integrators/radau_tracers.h \
	src/physics/integrators/nbody.c src/physics/integrators/nbody.h

kernel_sources += \
	src/physics/integrators/hermite_kernel.c \
	src/physics/integrators/radau_kernel.c

libtestsupport_a_SOURCES += tests/physics/integrators/flight.c tests/physics/integrators/flight.h
unit_tests += \
	tests/physics/integrators/adaptive_test \
	tests/physics/integrators/kepler_test
