/* Reads a scene file, which is INI, into a draft. */
#ifndef GRAVITTY_SCENE_SCENE_FILE_H
#define GRAVITTY_SCENE_SCENE_FILE_H

#include "scene/draft.h"
#include "scene/line_reader.h"

bool scene_file_read(Draft *draft, LineReader *reader, Error *error);

#endif
