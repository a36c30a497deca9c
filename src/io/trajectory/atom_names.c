#include "io/trajectory/atom_names.h"

#include <ctype.h>
#include <string.h>

#include "base/scalar.h"
#include "io/table/table_units.h"
#include "io/trajectory/elements.h"

/* In angstroms. No atom comes nearer to another than its own covalent radius and this. */
#define MIN_PARTNER_RADIUS 0.15

enum {
    LONGEST_TYPE = 4, /* As in a PDB file. */
    MEMO_SLOTS = 256,
};

/* The symbol that a force field would mean by this name; NULL if it is no such name, or is that
 * element's anyway. A type begins with its element, but for ions. */
static const char *symbol_of_type(const char *name)
{
    static const char *const organic[] = {"H", "C", "N", "O", "S", "P"};
    static const char *const ions[][2] = {
        {"SOD", "Na"}, {"POT", "K"}, {"CLA", "Cl"}, {"CAL", "Ca"}, {"CES", "Cs"}};
    for (size_t i = 0; i < COUNT_OF(ions); i++) {
        if (strcmp(name, ions[i][0]) == 0) {
            return ions[i][1];
        }
    }
    const char *letters = name + (isdigit((unsigned char)name[0]) != 0); /* As in 1HB. */
    const size_t capitals = strspn(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    size_t length = 0;
    while (isalpha((unsigned char)letters[length])) {
        length++;
    }
    const bool is_symbol =
        element_named(name) && (length == 1 || capitals == 1 ||
                                unit_word_listed("CL CU NA NI SE SI cl ", letters, length));
    if (is_symbol || strlen(name) > LONGEST_TYPE || (capitals < length && length > 2)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(organic); i++) {
        if (toupper((unsigned char)letters[0]) == organic[i][0]) {
            return organic[i];
        }
    }
    return NULL;
}

static bool has_neighbour_within(const DataFrame *atoms, size_t atom, double reach)
{
    for (size_t other = 0; other < atoms->count; other++) {
        double square = 0.0;
        for (size_t axis = COLUMN_X; axis <= COLUMN_Z; axis++) {
            const double *places = atoms->columns[axis].values;
            square += (places[other] - places[atom]) * (places[other] - places[atom]);
        }
        if (other != atom && square < reach * reach) {
            return true;
        }
    }
    return false;
}

/* They are if one can be nothing else, or if an atom has no room to be what its name says. Only
 * such names as CA, HG and ND are tried: a hydrogen may lie as close to a true PT or PD. */
bool atom_names_are_types(const DataFrame *atoms)
{
    bool tried[ELEMENT_COUNT] = {0};
    for (size_t i = 0; i < atoms->count; i++) {
        const char *name = data_frame_name(atoms, i);
        if (!name[0] || !name[1] || !symbol_of_type(name)) {
            continue;
        }
        const Element *element = element_named(name);
        if (!element || (!tried[element - elements] && strchr("CHN", name[0]) &&
                         has_neighbour_within(atoms, i, element->radius + MIN_PARTNER_RADIUS))) {
            return true;
        }
        tried[element - elements] = true;
    }
    return false;
}

bool atom_names_resolve(DataFrame *atoms, StringTable *names, Error *error)
{
    const char **texts = atoms->columns[COLUMN_NAME].texts;
    const char *memo[MEMO_SLOTS][2] = {0};
    for (size_t i = 0; texts && i < atoms->count; i++) {
        const char *name = texts[i];
        const char **slot = memo[(uintptr_t)name % MEMO_SLOTS];
        if (slot[0] != name) {
            const char *symbol = symbol_of_type(name);
            slot[0] = name;
            slot[1] = symbol ? string_table_intern(names, symbol, strlen(symbol), error) : name;
        }
        if (!slot[1]) {
            return false;
        }
        texts[i] = slot[1];
    }
    return true;
}
