/* What a header calls orbital elements, and planets' looks. */
#ifndef GRAVITTY_IO_TABLE_DETAIL_NAMES_H
#define GRAVITTY_IO_TABLE_DETAIL_NAMES_H

#include "io/table/table_units.h"

/* The orbit, and then the look. */
typedef enum Detail {
    DETAIL_AROUND,
    DETAIL_A,
    DETAIL_Q,
    DETAIL_E,
    DETAIL_INCLINATION,
    DETAIL_NODE,
    DETAIL_PERIAPSIS,
    DETAIL_ANOMALY,
    DETAIL_MEAN_ANOMALY,
    DETAIL_PERIAPSIS_LONGITUDE, /* The node plus the periapsis, */
    DETAIL_MEAN_LONGITUDE,      /* and that plus the mean anomaly. */
    DETAIL_SURFACE,
    DETAIL_ATMOSPHERE,
    DETAIL_TILT,
    DETAIL_TILT_NODE,
    DETAIL_ROTATION,
    DETAIL_RING_INNER,
    DETAIL_RING_OUTER,
    DETAIL_COUNT,
} Detail;

const char *detail_name(Detail detail);

/* The size of an angle's unit is in degrees. */
Unit detail_unit(const char *text, Detail detail);

/* What a heading would be among orbital elements, or DETAIL_COUNT. */
Detail detail_named(const char *heading, Unit *unit);

#endif
