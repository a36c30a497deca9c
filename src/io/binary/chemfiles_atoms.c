#include "io/binary/chemfiles_atoms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/binary/frame_stream.h"
#include "io/trajectory/atom_names.h"
#include "io/trajectory/elements.h"

enum {
    BLOCK_ATOMS = 1024,
    NAME_BYTES = 32,
};

typedef enum AtomText {
    TEXT_ELEMENT,
    TEXT_NAME,
    TEXT_RESIDUE,
    TEXT_CHAIN,
    TEXT_COUNT,
} AtomText;

typedef struct AtomBlock {
    char texts[TEXT_COUNT][BLOCK_ATOMS][NAME_BYTES];
    double ids[BLOCK_ATOMS];
    double residue_ids[BLOCK_ATOMS];
    double charges[BLOCK_ATOMS];
    double masses[BLOCK_ATOMS];
} AtomBlock;

/* A CIF file quotes such names as O5'. */
static void unquote(char *name)
{
    const size_t length = strlen(name);
    if (length > 2 && (name[0] == '"' || name[0] == '\'') && name[length - 1] == name[0]) {
        memmove(name, name + 1, length - 2);
        name[length - 2] = '\0';
    }
}

static void read_atom(const Chemfiles *api, const ChflAtom *atom, bool by_mass, AtomBlock *block,
                      size_t i)
{
    char *symbol = block->texts[TEXT_ELEMENT][i];
    char *name = block->texts[TEXT_NAME][i];
    api->chfl_atom_type(atom, symbol, NAME_BYTES);
    api->chfl_atom_name(atom, name, NAME_BYTES);
    api->chfl_atom_charge(atom, &block->charges[i]);
    api->chfl_atom_mass(atom, &block->masses[i]);
    unquote(name);
    /* The name tells where hydrogens have been given some of their neighbours' mass. */
    const Element *element = by_mass ? element_of_weight(block->masses[i]) : element_named(symbol);
    if (element || by_mass) {
        snprintf(symbol, NAME_BYTES, "%s",
                 element ? element->symbol
                         : atom_name_element(name, block->texts[TEXT_RESIDUE][i]));
    }
}

static void read_residue(const Chemfiles *api, const ChflResidue *residue, AtomBlock *block,
                         size_t i)
{
    int64_t id;
    block->residue_ids[i] = api->chfl_residue_id(residue, &id) == 0 ? (double)id : NAN;
    api->chfl_residue_name(residue, block->texts[TEXT_RESIDUE][i], NAME_BYTES);
    /* The author's name for the chain, which is the one in a PDB file. */
    ChflProperty *chain = api->chfl_residue_get_property(residue, "chainname");
    chain = chain ? chain : api->chfl_residue_get_property(residue, "chainid");
    if (chain) {
        api->chfl_property_get_string(chain, block->texts[TEXT_CHAIN][i], NAME_BYTES);
        api->chfl_free(chain);
    }
}

static void send_texts(const AtomBlock *block, AtomText which, const char *name, Run rows)
{
    const char *texts[BLOCK_ATOMS];
    bool any = false;
    for (size_t i = 0; i < rows.count; i++) {
        texts[i] = block->texts[which][i];
        any |= texts[i][0] != '\0';
    }
    if (any) {
        rows.column = name ? STANDARD_COLUMNS + (size_t)which : COLUMN_NAME;
        rows.name = name;
        frame_send_texts(rows, texts, 1);
    }
}

typedef struct Contents {
    bool residues;
    bool charges;
    bool masses;
} Contents;

static void send_block(const AtomBlock *block, Contents contents, size_t first, size_t count)
{
    const size_t numbers = STANDARD_COLUMNS + TEXT_COUNT;
    const Run rows = {.first = first, .count = count};
    frame_send_numbers((Run){COLUMN_ID, NULL, first, count}, block->ids, 1);
    send_texts(block, TEXT_ELEMENT, NULL, rows);
    send_texts(block, TEXT_NAME, "atomname", rows);
    if (contents.residues) {
        send_texts(block, TEXT_RESIDUE, "resname", rows);
        frame_send_numbers((Run){numbers, "resid", first, count}, block->residue_ids, 1);
        send_texts(block, TEXT_CHAIN, "chain", rows);
    }
    if (contents.charges) {
        frame_send_numbers((Run){numbers + 1, "charge", first, count}, block->charges, 1);
    }
    if (contents.masses) {
        frame_send_numbers((Run){COLUMN_MASS, NULL, first, count}, block->masses, 1);
    }
}

static bool send_bonds(const Chemfiles *api, const ChflTopology *topology, Error *error)
{
    uint64_t count = 0;
    api->chfl_topology_bonds_count(topology, &count);
    uint64_t(*pairs)[2] = calloc((size_t)count + 1, sizeof *pairs);
    RowPair *bonds = calloc((size_t)count + 1, sizeof *bonds);
    const bool has_memory = pairs && bonds;
    if (has_memory && api->chfl_topology_bonds(topology, pairs, count) == 0) {
        for (size_t i = 0; i < count; i++) {
            bonds[i] = (RowPair){{(uint32_t)pairs[i][0], (uint32_t)pairs[i][1]}};
        }
        frame_send_bonds(bonds, (size_t)count);
    }
    free(pairs);
    free(bonds);
    return has_memory || error_no_memory(error);
}

static bool has_charges(const Chemfiles *api, ChflFrame *frame, size_t count)
{
    double charge = 0.0;
    for (size_t i = 0; i < count && charge == 0.0; i++) {
        const ChflAtom *atom = api->chfl_atom_from_frame(frame, i);
        api->chfl_atom_charge(atom, &charge);
        api->chfl_free(atom);
    }
    return charge != 0.0;
}

bool chemfiles_send_atoms(const Chemfiles *api, ChflFrame *frame, size_t count, bool by_mass,
                          bool among_others, Error *error)
{
    AtomBlock *block = malloc(sizeof *block);
    if (!block) {
        return error_no_memory(error);
    }
    const ChflTopology *topology = api->chfl_topology_from_frame(frame);
    uint64_t residues = 0;
    api->chfl_topology_residues_count(topology, &residues);
    const Contents contents = {residues > 0, among_others || has_charges(api, frame, count),
                               by_mass};
    for (size_t first = 0; first < count; first += BLOCK_ATOMS) {
        const size_t some = min_size(count - first, BLOCK_ATOMS);
        memset(block, 0, sizeof *block);
        for (size_t i = 0; i < some; i++) {
            block->ids[i] = (double)(first + i + 1);
            block->residue_ids[i] = NAN;
            const ChflResidue *residue =
                contents.residues ? api->chfl_residue_for_atom(topology, first + i) : NULL;
            if (residue) {
                read_residue(api, residue, block, i);
                api->chfl_free(residue);
            }
            const ChflAtom *atom = api->chfl_atom_from_frame(frame, first + i);
            read_atom(api, atom, by_mass, block, i);
            api->chfl_free(atom);
        }
        send_block(block, contents, first, some);
    }
    const bool sent = send_bonds(api, topology, error);
    api->chfl_free(topology);
    free(block);
    return sent;
}
