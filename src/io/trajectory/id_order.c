#include "io/trajectory/id_order.h"

#include <stdlib.h>

#define UNFILLED UINT64_MAX

static uint64_t item_of(const DataFrame *frame, size_t row)
{
    return data_frame_id(frame, row) << 32 | row;
}

static int compare_items(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Ids that run on with no gap need no sorting. */
static bool place_directly(IdOrder *order, const DataFrame *frame)
{
    uint64_t lowest = UINT64_MAX;
    for (size_t row = 0; row < frame->count; row++) {
        order->items[row] = UNFILLED;
        lowest = data_frame_id(frame, row) < lowest ? data_frame_id(frame, row) : lowest;
    }
    for (size_t row = 0; row < frame->count; row++) {
        const uint64_t rank = data_frame_id(frame, row) - lowest;
        if (rank >= frame->count || order->items[rank] != UNFILLED) {
            return false;
        }
        order->items[rank] = item_of(frame, row);
    }
    return true;
}

bool id_order_fill(IdOrder *order, const DataFrame *frame, Error *error)
{
    if (!LIST_RESIZE(order, frame->count)) {
        return error_no_memory(error);
    }
    if (!place_directly(order, frame)) {
        for (size_t row = 0; row < frame->count; row++) {
            order->items[row] = item_of(frame, row);
        }
        qsort(order->items, order->count, sizeof *order->items, compare_items);
    }
    return true;
}

uint32_t id_order_find(const IdOrder *order, double id)
{
    size_t low = 0;
    for (size_t high = order->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (id_order_id(order, middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < order->count && id_order_id(order, low) == id ? id_order_row(order, low) : NO_ROW;
}
