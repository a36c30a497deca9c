/* The formats that are read through chemfiles, and how each is known. */
#ifndef GRAVITTY_IO_BINARY_CHEMFILES_FORMATS_H
#define GRAVITTY_IO_BINARY_CHEMFILES_FORMATS_H

#include "io/binary/frame_index.h"

#define POSITION_ENDINGS ".xtc .trr .dcd .nc .ncdf .netcdf .ncrst "
#define MOLECULE_ENDINGS ".cif .sdf .mol .mol2 .psf .tpr "

typedef struct ChemfilesFormat {
    const char *name;    /* To chemfiles. */
    const char *title;   /* "an XTC file" */
    const char *endings; /* Each with a space after it. */
    const char *phrase;  /* Comes near the start of its text. */
    const char *magic;   /* Or these are its bytes at this offset. */
    size_t magic_offset;
    FrameIndexer *indexer;
    bool is_text;      /* We read it for chemfiles, so it may be packed or come down a pipe. */
    bool has_atoms;    /* Names and the like, beside positions. */
    bool lacks_places; /* It is fit only to be a topology. */
    bool lists_all_bonds;
} ChemfilesFormat;

/* By the first bytes, which a NUL follows, or else by the path; or NULL. */
const ChemfilesFormat *chemfiles_format_of(const char *path, const char *head, size_t length);

#endif
