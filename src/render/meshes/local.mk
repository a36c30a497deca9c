libgravitty_a_SOURCES += src/render/meshes/meshes.c
