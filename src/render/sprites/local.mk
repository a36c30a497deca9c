libgravitty_a_SOURCES += src/render/sprites/sprites.c src/render/sprites/sprites_kernel.h
kernel_sources += src/render/sprites/sprites_kernel.c
unit_tests += tests/render/sprites/sprites_test
