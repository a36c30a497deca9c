/* The linker sends calls of the functions that local.mk names to ours, from the program and from
 * its static libraries alike. */
#ifndef GRAVITTY_TERM_BUNDLED_WRAP_H
#define GRAVITTY_TERM_BUNDLED_WRAP_H

/* Declares the library's function as real_NAME, and ours as bundled_NAME. */
#define WRAP(name)                                         \
    __typeof__(name) real_##name __asm__("__real_" #name); \
    __typeof__(name) bundled_##name __asm__("__wrap_" #name)

#endif
