/* Reads the plain numbers that programs write, to the same bits as strtod and several times as
 * fast. Most of the time that a large file takes is spent here. */
#ifndef GRAVITTY_IO_DECIMAL_H
#define GRAVITTY_IO_DECIMAL_H

/* Reads digits with an optional sign, point and exponent (e, or Fortran's d). Returns what follows
 * them, or NULL when there is no such number or it is too large to be finite. */
const char *decimal_scan(const char *text, double *value);

enum {
    DECIMAL_PADDING = 16
};

/* The same, and faster, where DECIMAL_PADDING bytes may be read from `text` wherever it ends. */
const char *decimal_scan_padded(const char *text, double *value);

#endif
