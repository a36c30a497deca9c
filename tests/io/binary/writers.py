"""Molecular files from chemfiles' own writer, LAMMPS and SciPy."""
import ctypes
import os
import subprocess

import numpy as np
from scipy.io import netcdf_file

from checks import Skip

CHEMFILES = os.path.join(os.environ["BUILD_DIR"], "libraries/lib/libchemfiles.so")
CELL = np.array([[20.0, 0, 0], [3, 21, 0], [2, 4, 22]])
WATERS = 5
SILENCE = ctypes.CFUNCTYPE(None, ctypes.c_char_p)(lambda message: None)


def load_chemfiles():
    if not os.path.exists(CHEMFILES):
        raise Skip("./quickstart installs chemfiles only where micromamba or conda is there")
    library = ctypes.CDLL(CHEMFILES)
    library.chfl_set_warning_callback(SILENCE)
    return library


def water_steps(count=4):
    random = np.random.default_rng(3)
    shape = np.array([[0, 0, 0], [0.96, 0, 0], [-0.24, 0.93, 0]])
    return [(random.uniform(2, 18, (WATERS, 1, 3)) + shape).reshape(-1, 3) for _ in range(count)]


def write_with_chemfiles(path, steps, cell=CELL):
    """Waters, 2.5 time units apart, whose velocities are a tenth of their positions."""
    library = load_chemfiles()

    def make(name, *arguments):
        function = getattr(library, "chfl_" + name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def call(name, *arguments):
        assert getattr(library, "chfl_" + name)(*arguments) == 0, name

    def doubles(values):
        return (ctypes.c_double * values.size)(*values.flat)

    count = ctypes.c_uint64
    file = make("trajectory_with_format", path.encode(), ctypes.c_char(b"w"), b"")
    for step, places in enumerate(steps):
        frame = make("frame")
        call("frame_add_velocities", frame)
        call("frame_set_cell", frame, make("cell_from_matrix", doubles(cell.T)))
        call("frame_set_property", frame, b"time",
             make("property_double", ctypes.c_double(2.5 * step)))
        for i, place in enumerate(places):
            atom = make("atom", [b"OW", b"HW1", b"HW2"][i % 3])
            call("atom_set_type", atom, b"H" if i % 3 else b"O")
            call("frame_add_atom", frame, atom, doubles(place), doubles(place / 10))
        for first in range(0, len(places), 3):
            residue = make("residue_with_id", b"SOL", ctypes.c_int64(first // 3 + 1))
            for i in range(3):
                call("residue_add_atom", residue, count(first + i))
            call("frame_add_residue", frame, residue)
            call("frame_add_bond", frame, count(first), count(first + 1))
            call("frame_add_bond", frame, count(first), count(first + 2))
        call("trajectory_write", file, frame)
    library.chfl_trajectory_close(file)
    return path


def write_with_scipy(path, steps):
    """After the AMBER NetCDF convention."""
    with netcdf_file(path, "w", version=2) as file:
        file.Conventions, file.ConventionVersion = "AMBER", "1.0"
        for name, size in ("frame", None), ("spatial", 3), ("atom", len(steps[0])):
            file.createDimension(name, size)
        places = file.createVariable("coordinates", "f", ("frame", "atom", "spatial"))
        places.units = "angstrom"
        for step, values in enumerate(steps):
            places[step] = values
    return path


def run_lammps():
    """Bonded pairs in a box far from the origin, with gaps in their ids."""
    script = """
        units real
        atom_style full
        region box block 100 120 -30 -10 5 25
        create_box 2 box bond/types 1 extra/bond/per/atom 2 extra/special/per/atom 4
        lattice sc 5 origin 0.3 0.3 0.3
        create_atoms 1 box
        lattice sc 5 origin 0.6 0.3 0.3
        create_atoms 2 box
        group gone id 3 5
        delete_atoms group gone compress no
        mass 1 12.011
        mass 2 15.999
        pair_style lj/cut 4
        pair_coeff * * 0.05 2
        bond_style harmonic
        bond_coeff 1 100 1.5
        create_bonds many all all 1 1.4 1.6
        set type 2 charge -0.5
        velocity all create 900 7 loop geom
        fix 1 all nve
        write_data start.data
        dump 1 all custom 100 run.dump id x y z vx vy vz
        dump_modify 1 format float %.17g
        run 200
        write_data end.data
    """
    done = subprocess.run(["lmp", "-log", "none"], input=script, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout


def read_dump(path):
    with open(path) as file:
        tables = [np.loadtxt(frame.splitlines()[8:])
                  for frame in file.read().split("ITEM: TIMESTEP\n")[1:]]
    return [table[table[:, 0].argsort()] for table in tables]
