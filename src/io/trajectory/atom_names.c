#include "io/trajectory/atom_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "io/table/table_units.h"
#include "io/trajectory/elements.h"

/* In angstroms. No atom comes nearer to another than its own covalent radius and this. */
#define MIN_PARTNER_RADIUS 0.15

enum {
    LONGEST_TYPE = 4, /* As in a PDB file. */
    MEMO_SLOTS = 256,
};

/* CHARMM spells out its ions. */
static const char *symbol_of_ion(const char *name)
{
    static const char *const ions[][2] = {{"SOD", "Na"}, {"POT", "K"},  {"CLA", "Cl"},
                                          {"CAL", "Ca"}, {"CES", "Cs"}, {"LIT", "Li"},
                                          {"RUB", "Rb"}, {"BAR", "Ba"}};
    for (size_t i = 0; i < COUNT_OF(ions); i++) {
        if (strcmp(name, ions[i][0]) == 0) {
            return ions[i][1];
        }
    }
    return NULL;
}

static size_t count_letters(const char *text)
{
    return strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
}

/* The symbol that a force field would mean by this name; NULL if it is no such name, or is that
 * element's anyway. A type begins with its element, but for ions. */
static const char *symbol_of_type(const char *name)
{
    static const char *const organic[] = {"H", "C", "N", "O", "S", "P"};
    if (symbol_of_ion(name)) {
        return symbol_of_ion(name);
    }
    const char *letters = name + (isdigit((unsigned char)name[0]) != 0); /* As in 1HB. */
    const size_t capitals = strspn(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const size_t length = count_letters(letters);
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
    if (!data_frame_decode(atoms, error)) {
        return false;
    }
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

const char *atom_symbol_stated(const char *field)
{
    const Element *element = field[count_letters(field)] ? NULL : element_named(field);
    return element ? element->symbol : strcmp(field, "D") == 0 ? "H" : NULL;
}

static const char *symbol_of_start(const char *letters, size_t length)
{
    return atom_symbol_stated((const char[]){letters[0], length > 1 ? letters[1] : '\0', '\0'});
}

/* An ion is a residue of its own, or shows its charge. */
static bool is_ion(const char *letters, size_t length, const char *residue)
{
    return (count_letters(residue) == length && strncasecmp(letters, residue, length) == 0) ||
           strcasecmp(residue, "ION") == 0 || letters[length] == '+' || letters[length] == '-';
}

/* Martini's backbone, side chains and water, and GROMACS's dummy masses. */
static bool is_bead(const char *letters, size_t length, const char *residue)
{
    const bool numbered = isdigit((unsigned char)letters[length]);
    return (numbered && strncmp(residue, letters, length) != 0 &&
            unit_word_listed("SC MN ", letters, length)) ||
           (strcmp(letters, "W") == 0 && strcmp(residue, "W") == 0);
}

static const char *guess_symbol(const char *letters, const char *residue)
{
    const size_t length = count_letters(letters);
    if (length == 0 || is_bead(letters, length, residue)) {
        return NULL;
    }
    const bool ion = is_ion(letters, length, residue);
    if (ion && symbol_of_ion(letters)) {
        return symbol_of_ion(letters);
    }
    const char first = (char)toupper((unsigned char)letters[0]);
    const char pair[] = {first, (char)toupper((unsigned char)letters[1]), '\0'};
    const bool is_organic = strchr("HCNOSP", first) != NULL;
    const bool as_chemists_write = first == letters[0] && islower((unsigned char)letters[1]);
    const bool has_two = unit_word_listed("CL BR ", pair, 2) ||
                         (length == 2 && (ion || as_chemists_write || !is_organic ||
                                          unit_word_listed("CU NI SE SI PT ", pair, 2)));
    if (has_two && symbol_of_start(letters, 2)) {
        return symbol_of_start(letters, 2);
    }
    return is_organic || first == 'F' || length == 1 ? symbol_of_start(letters, 1) : NULL;
}

const char *atom_name_element(const char *name, const char *residue)
{
    const char *symbol = guess_symbol(name + strspn(name, "0123456789"), residue);
    return symbol ? symbol : element_named(name) ? "X" : name;
}
