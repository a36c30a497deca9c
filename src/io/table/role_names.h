/* What a header calls a body's place, speed, mass and the rest. */
#ifndef GRAVITTY_IO_TABLE_ROLE_NAMES_H
#define GRAVITTY_IO_TABLE_ROLE_NAMES_H

#include "io/table/table_units.h"

/* Up to the colour, each is the number of its column in a DataFrame. */
typedef enum Role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_VX,
    ROLE_VY,
    ROLE_VZ,
    ROLE_MASS,
    ROLE_RADIUS,
    ROLE_NAME,
    ROLE_KIND,
    ROLE_GROUP,
    ROLE_FIXED,
    ROLE_COLOR,
    ROLE_FRAME,
    ROLE_ID,
    ROLE_TIME,
    ROLE_GM, /* Only while a header is read: it then becomes the mass. */
    ROLE_COUNT,
} Role;

/* Of two columns with one role, the more clearly named has it. */
typedef enum Naming {
    NAMED_BY_STAND_IN, /* By something akin: a weight, a diameter. */
    NAMED_TERSELY,     /* By a letter or a loose word. */
    NAMED_BY_ALIAS,
    NAMED_EXACTLY,
} Naming;

const char *role_name(Role role);
Quantity role_quantity(Role role);

/* The role that a word names beyond doubt, or ROLE_COUNT. */
Role role_named(const char *word, size_t length);

/* A name may have any unit after it in brackets, as in "x [furlong]", or a known one after a
 * break, as in "x_km" and "x in km". So "x_error" has no role. */
Role role_of_heading(const char *text, Naming *naming, Unit *unit);

/* Whether a squeezed word is one slip from a name of a role that a run depends on. */
bool role_is_misspelt(Role role, const char *word);

#endif
