#include "io/foreign.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "io/unpacker.h"

#define TO_XYZ "convert it to XYZ, as with 'ase convert' or MDAnalysis"
#define TO_CSV "save the bodies as CSV"
#define TO_EDGES "save the graph as an edge list, two names a line"

/* A literal that may hold NULs. */
#define MAGIC(bytes) .magic = (bytes), .magic_length = sizeof(bytes) - 1

typedef struct Foreign {
    const char *name;
    const char *remedy;
    const char *endings; /* Of its path, each with a space after it. */
    const char *magic;   /* Its first bytes. */
    size_t magic_length;
    const char *phrase; /* Comes near its start, on a line that is no comment. */
} Foreign;

static const Foreign kinds[] = {
    {"an Amber topology", "give a PDB file of the same atoms, as ambpdb writes", ".prmtop .parm7 ",
     MAGIC("%VERSION ")},
    {"a GROMACS topology", "give the run's GRO file", ".itp ", .phrase = "[ molecules ]"},
    {"a TNG trajectory", "convert it to XTC with 'gmx trjconv'", ".tng ", .magic = NULL},
    {"a VASP file", TO_XYZ, "POSCAR CONTCAR XDATCAR OUTCAR .vasp ", .magic = NULL},
    {"a Gaussian cube file", TO_XYZ, ".cube ", .magic = NULL},
    {"an AtomEye CFG file", TO_XYZ, "", MAGIC("Number of particles =")},
    {"an ASE trajectory", TO_XYZ, "", MAGIC("- of Ulm")},
    {"a GSD trajectory", TO_XYZ, ".gsd ", .magic = NULL},
    {"a LAMMPS log", "give the run's dump", "", MAGIC("LAMMPS (")},
    {"a binary LAMMPS dump", "convert it with LAMMPS's binary2txt", ".lammpsbin ",
     MAGIC("\xF6\xFF\xFF\xFF\xFF\xFF\xFF\xFF"
           "DUMP")},
    {"a Gadget snapshot of format 2", "write it as HDF5, with SnapFormat 3", "",
     MAGIC("\x08\0\0\0HEAD")},
    {"a REBOUND archive", TO_CSV, "", MAGIC("REBOUND Binary")},
    {"a FITS file", TO_CSV, "", MAGIC("SIMPLE  =")},
    {"a NumPy file", TO_CSV, ".npz ", MAGIC("\x93NUMPY")},
    {"a MATLAB file", TO_CSV, "", MAGIC("MATLAB 5.0 MAT")},
    {"a Parquet file", TO_CSV, "", MAGIC("PAR1\x15")},
    {"an SQLite database", TO_CSV, "", MAGIC("SQLite format 3\0")},
    {"an Excel workbook", TO_CSV, ".xlsx .xlsm ", MAGIC("\xD0\xCF\x11\xE0")},
    {"an OpenDocument spreadsheet", TO_CSV, ".ods ", .magic = NULL},
    {"a VTK file", TO_CSV, ".vtu .vtp ", MAGIC("# vtk DataFile")},
    {"a PLY file", TO_CSV, ".ply ", MAGIC("ply\nformat ")},
    {"a GraphML file", TO_EDGES, ".graphml ", .phrase = "<graphml"},
    {"a GEXF file", TO_EDGES, ".gexf ", .phrase = "<gexf"},
    {"a GML file", TO_EDGES, ".gml ", MAGIC("graph [")},
    {"a Graphviz file", TO_EDGES, ".dot .gv ", MAGIC("digraph ")},
    {"a Pajek file", TO_EDGES, "", MAGIC("*Vertices ")},
    {"a Matrix Market file", TO_EDGES, "", MAGIC("%%MatrixMarket")},
    {"a JSON file", TO_CSV, ".json .jsonl ", MAGIC("{\"")},
    {"an XML file", TO_CSV, "", MAGIC("<?xml")},
    {"a PNG picture", "give a table or a trajectory", "", MAGIC("\x89PNG")},
    {"a PDF document", TO_CSV, "", MAGIC("%PDF-")},
    {"a ZIP archive", "unpack it through a pipe: unzip -p FILE | gravitty -", "",
     MAGIC("PK\x03\x04")},
};

bool path_has_ending(const char *path, const char *endings)
{
    const size_t length = codec_stem_length(path);
    for (size_t wanted; endings && (wanted = strcspn(endings, " ")) > 0; endings += wanted + 1) {
        if (length >= wanted && strncasecmp(path + length - wanted, endings, wanted) == 0) {
            return true;
        }
    }
    return false;
}

bool text_has_phrase(const char *head, const char *phrase)
{
    const char *found = phrase ? strstr(head, phrase) : NULL;
    const char *line = found;
    while (found && line > head && line[-1] != '\n') {
        line--;
    }
    /* In a table, such words would be a comment's or a name's. */
    return found && *line != '#' && strcspn(line, ",\t") >= strcspn(line, "\n");
}

bool foreign_check(const char *path, const char *head, size_t length, Error *error)
{
    for (const Foreign *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (path_has_ending(path, kind->endings) || text_has_phrase(head, kind->phrase) ||
            (kind->magic && length >= kind->magic_length &&
             memcmp(head, kind->magic, kind->magic_length) == 0)) {
            return error_input(error, "this is %s, which gravitty does not read: %s", kind->name,
                               kind->remedy);
        }
    }
    return true;
}
