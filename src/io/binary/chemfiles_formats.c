#include "io/binary/chemfiles_formats.h"

#include <string.h>

#include "base/scalar.h"
#include "io/foreign.h"

#define MOLECULE .is_text = true, .has_atoms = true

/* Where two share a mark, the one whose ending the path has is taken, or else the first. */
static const ChemfilesFormat formats[] = {
    {"XTC", "an XTC file", ".xtc ", .magic = "\x07\xCB", 2, frame_index_xtc},
    {"TRR", "a TRR file", ".trr ", .magic = "GMX_trn_file", 12, frame_index_trr},
    {"DCD", "a DCD file", ".dcd ", .magic = "CORD", 4, frame_index_dcd},
    {"Amber NetCDF", "a NetCDF file", ".nc .ncdf .netcdf ", .magic = "CDF\x02"},
    {"Amber Restart", "a NetCDF restart file", ".ncrst ", .magic = "CDF\x02"},
    {"CIF", "a CIF file", ".cif ", "_atom_site_fract_x", MOLECULE},
    {"CIF", "a CIF file", "", "_cell_length_a", MOLECULE},
    {"MOL2", "a MOL2 file", ".mol2 ", "@<TRIPOS>", MOLECULE, .lists_all_bonds = true},
    {"SDF", "an SDF file", ".sdf .mol ", "999 V2000", MOLECULE, .lists_all_bonds = true},
    {"PSF", "a PSF file", ".psf ", "!NTITLE", .has_atoms = true, .lacks_places = true,
     .lists_all_bonds = true},
    {"TPR", "a TPR file", ".tpr ", .has_atoms = true, .lists_all_bonds = true},
};

static bool has_mark(const ChemfilesFormat *format, const char *head, size_t length)
{
    if (!format->magic) {
        return text_has_phrase(head, format->phrase);
    }
    return length >= format->magic_offset + strlen(format->magic) &&
           memcmp(head + format->magic_offset, format->magic, strlen(format->magic)) == 0;
}

const ChemfilesFormat *chemfiles_format_of(const char *path, const char *head, size_t length)
{
    const ChemfilesFormat *best = NULL;
    int best_score = 0;
    for (const ChemfilesFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        const int score =
            2 * has_mark(format, head, length) + path_has_ending(path, format->endings);
        best = score > best_score ? format : best;
        best_score = max_int(score, best_score);
    }
    return best;
}
