/* A frame's rows in order of id. All zeros is fit to be filled, and it keeps its room. */
#ifndef GRAVITTY_IO_TRAJECTORY_ID_ORDER_H
#define GRAVITTY_IO_TRAJECTORY_ID_ORDER_H

#include "io/data_frame.h"

#define NO_ROW UINT32_MAX

/* Each item is an id of 32 bits, over its row. */
typedef LIST_OF(uint64_t) IdOrder;

bool id_order_fill(IdOrder *order, const DataFrame *frame, Error *error);

static inline uint32_t id_order_row(const IdOrder *order, size_t rank)
{
    return (uint32_t)order->items[rank];
}

static inline uint32_t id_order_id(const IdOrder *order, size_t rank)
{
    return (uint32_t)(order->items[rank] >> 32);
}

/* NO_ROW if there is none. */
uint32_t id_order_find(const IdOrder *order, double id);

#endif
