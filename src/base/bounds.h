/* The limits that the manual states. Input past one is refused before memory is taken. */
#ifndef GRAVITTY_BASE_BOUNDS_H
#define GRAVITTY_BASE_BOUNDS_H

enum {
    MAX_IMAGE_SIDE = 8192,
    MAX_BODIES = 4000000,
    MAX_THREADS = 256,
    MAX_LINE_BYTES = 65536,
};

#endif
