/* Sorting contacts into colours, in each of which no body comes twice. The contacts of a colour
 * can then be solved in any order, on any threads and in any lanes, with the same result. All
 * zeros is ready for use. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_COLOURING_H
#define GRAVITTY_MODELS_IMPACT_RIGID_COLOURING_H

#include "models/impact/rigid/impulse_kernel.h"

typedef struct PendingContact {
    uint32_t contact;
    uint32_t first;
    uint32_t second;
    uint16_t points;
    uint16_t colour;
} PendingContact;

typedef struct Colouring {
    LIST_OF(Batch) batches;
    IndexList ends; /* By colour: where its batches end. */

    LIST_OF(PendingContact) waiting;
    LIST_OF(uint64_t) taken; /* By body: a bit for each colour. */
} Colouring;

/* Leaves out the pairs that have no points. False when memory is short. */
bool colouring_sort(Colouring *colouring, const ContactList *contacts, size_t body_count);

void colouring_release(Colouring *colouring);

#endif
