libgravitty_a_SOURCES += \
	src/render/liquid/field.c src/render/liquid/field.h \
	src/render/liquid/colors.c src/render/liquid/colors.h \
	src/render/liquid/lattice.h \
	src/render/liquid/liquid.c \
	src/render/liquid/solids.c src/render/liquid/solids.h

kernel_sources += \
	src/render/liquid/figure_kernel.c src/render/liquid/figure_kernel.h \
	src/render/liquid/flat_color_lanes.h \
	src/render/liquid/liquid_kernel.c src/render/liquid/liquid_kernel.h \
	src/render/liquid/stone_kernel.c src/render/liquid/stone_kernel.h

unit_tests += tests/render/liquid_test
