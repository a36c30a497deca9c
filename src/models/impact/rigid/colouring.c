#include "models/impact/rigid/colouring.h"

#include <stdlib.h>
#include <string.h>

/* A body with more contacts than this takes further rounds. */
enum {
    ROUND_COLOURS = 64
};

/* By colour, and by number of points less one. */
typedef size_t Histogram[ROUND_COLOURS][MAX_POINTS];

static void choose_colours(Colouring *colouring, Histogram histogram)
{
    uint64_t *taken = colouring->taken.items;
    memset(taken, 0, colouring->taken.count * sizeof *taken);
    for (size_t i = 0; i < colouring->waiting.count; i++) {
        PendingContact *waiting = &colouring->waiting.items[i];
        const uint64_t free = ~(taken[waiting->first] | taken[waiting->second]);
        waiting->colour = free ? (uint16_t)__builtin_ctzll(free) : ROUND_COLOURS;
        if (free) {
            taken[waiting->first] |= free & -free;
            taken[waiting->second] |= free & -free;
            histogram[waiting->colour][waiting->points - 1]++;
        }
    }
}

/* Turns the counts into first lanes, counted over all batches. Contacts with as many points go
 * together, so that few rows are idle. */
static bool open_batches(Colouring *colouring, Histogram histogram)
{
    for (size_t colour = 0; colour < ROUND_COLOURS; colour++) {
        const size_t first = colouring->batches.count;
        size_t lane = first * BATCH_WIDTH;
        for (size_t points = 0; points < MAX_POINTS; points++) {
            const size_t count = histogram[colour][points];
            histogram[colour][points] = lane;
            lane += count;
        }
        const size_t end = divide_up(lane, BATCH_WIDTH);
        if (end == first) {
            break;
        }
        if (!LIST_RESIZE(&colouring->batches, end) ||
            !LIST_APPEND(&colouring->ends, (uint32_t)end)) {
            return false;
        }
        for (size_t i = first; i < end; i++) {
            colouring->batches.items[i].count =
                (uint32_t)min_size(lane - i * BATCH_WIDTH, BATCH_WIDTH);
        }
    }
    return true;
}

/* Keeps waiting those that found no colour. */
static void fill_batches(Colouring *colouring, Histogram lanes)
{
    size_t left = 0;
    for (size_t i = 0; i < colouring->waiting.count; i++) {
        const PendingContact waiting = colouring->waiting.items[i];
        if (waiting.colour == ROUND_COLOURS) {
            colouring->waiting.items[left++] = waiting;
            continue;
        }
        const size_t place = lanes[waiting.colour][waiting.points - 1]++;
        Batch *batch = &colouring->batches.items[place / BATCH_WIDTH];
        size_t lane = place % BATCH_WIDTH;
        const bool last = lane + 1 == batch->count;
        if (last) {
            batch->points = waiting.points;
        }
        do {
            batch->contacts[lane] = waiting.contact;
            batch->firsts[lane] = waiting.first;
            batch->seconds[lane] = waiting.second;
        } while (last && ++lane < BATCH_WIDTH);
    }
    colouring->waiting.count = left;
}

bool colouring_sort(Colouring *colouring, const ContactList *contacts, size_t body_count)
{
    if (!LIST_RESERVE(&colouring->waiting, contacts->count) ||
        !LIST_RESIZE(&colouring->taken, body_count)) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        colouring->waiting.items[count] =
            (PendingContact){i, contact->first, contact->second, contact->count, 0};
        count += contact->count > 0;
    }
    colouring->waiting.count = count;
    colouring->batches.count = 0;
    colouring->ends.count = 0;
    while (colouring->waiting.count > 0) {
        Histogram histogram = {{0}};
        choose_colours(colouring, histogram);
        if (!open_batches(colouring, histogram)) {
            return false;
        }
        fill_batches(colouring, histogram);
    }
    return true;
}

void colouring_release(Colouring *colouring)
{
    free(colouring->batches.items);
    free(colouring->ends.items);
    free(colouring->waiting.items);
    free(colouring->taken.items);
    *colouring = (Colouring){0};
}
