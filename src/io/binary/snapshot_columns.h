/* Sends the fields of a surveyed snapshot from a worker, as the columns of a frame whose head has
 * gone. The rows are in order of type. */
#ifndef GRAVITTY_IO_BINARY_SNAPSHOT_COLUMNS_H
#define GRAVITTY_IO_BINARY_SNAPSHOT_COLUMNS_H

#include "io/binary/snapshot_survey.h"

/* `wanted` names the extra fields, with commas between; "" takes as many as there is room for. */
bool snapshot_choose_columns(SnapshotSurvey *survey, const char *wanted, Error *error);
bool snapshot_send_columns(SnapshotSurvey *survey, Error *error);

#endif
