/* The molecules that a frame's bonds make, and their atoms' places with each made whole. What is
 * bonded to its own image, as a crystal is, is no molecule: its atoms count singly. All zeros is
 * none, and the memory is reused. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_MOLECULES_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_MOLECULES_H

#include "models/replay/molecules/bonds.h"

enum {
    SMALLEST_SOLUTE = 10 /* In atoms. */
};

typedef struct Member {
    int32_t link;     /* The row of its molecule's first atom; in that one, minus the size. */
    int16_t image[3]; /* Where it belongs, with that atom in the box. */
    uint8_t formula;  /* In a first atom: a tally that tells water. */
    bool endless;
} Member;

typedef struct Molecules {
    LIST_OF(Member) members; /* By row. */
    size_t water_atoms;
    size_t solute_atoms; /* In molecules of SMALLEST_SOLUTE atoms or more. */
    size_t largest;      /* The first row of the largest. */
} Molecules;

/* Fails when memory is short. */
bool molecules_find(Molecules *molecules, const Bonds *bonds);

static inline size_t molecule_of(const Molecules *molecules, size_t row)
{
    const int32_t link = molecules->members.items[row].link;
    return link < 0 ? row : (size_t)link;
}

static inline size_t molecule_size(const Molecules *molecules, size_t row)
{
    return (size_t)-molecules->members.items[molecule_of(molecules, row)].link;
}

bool molecules_is_water(const Molecules *molecules, size_t row);

/* Each molecule's first atom stays where the file has it, and the others join it. */
void molecules_join(const Molecules *molecules, const Bonds *bonds, const DataFrame *frame,
                    double *const places[3]);

/* The mean of the places of the molecule that has this row. */
Vector molecules_center(const Molecules *molecules, size_t row, double *const places[3]);

/* After molecules_join: moves each whole, so that its centre is in `box`. */
void molecules_wrap(const Molecules *molecules, const PeriodicBox *box, const DataFrame *frame,
                    double *const places[3]);

#endif
