/* Reads a scene file, which is INI, into a builder. */
#ifndef GRAVITTY_CONFIG_SCENE_FILE_H
#define GRAVITTY_CONFIG_SCENE_FILE_H

#include "config/scene_builder.h"
#include "io/line_reader.h"

bool scene_file_read(SceneBuilder *builder, LineReader *reader, Error *error);

#endif
