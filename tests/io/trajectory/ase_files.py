"""Writes PDB and GRO files with ASE, each beside a list of the atoms that ASE held."""

import ase.build
import ase.io
import ase.units
import numpy


def shaken(atoms, seed):
    atoms = atoms.copy()
    atoms.rattle(0.2, seed=seed)
    atoms.set_velocities(numpy.random.default_rng(seed).normal(0, 0.05, (len(atoms), 3)))
    return atoms


def write_wanted(name, images, moving):
    per_picosecond = 1000 * ase.units.fs * moving
    with open(name + ".wanted", "w", encoding="ascii") as file:
        for frame, atoms in enumerate(images):
            rows = zip(atoms.symbols, atoms.positions, atoms.get_velocities() * per_picosecond)
            for serial, (symbol, position, velocity) in enumerate(rows, 1):
                print(frame, serial, symbol, *position, *velocity, file=file)


# The cell is triclinic, and lies as a PDB file's does, so that ASE does not turn it.
crystal = ase.build.bulk("CaO", "rocksalt", a=4.8).repeat(3)
crystal.set_cell(crystal.cell.cellpar(), scale_atoms=True)
structures = {
    "crystal": [shaken(crystal, seed) for seed in range(3)],
    "molecule": [shaken(ase.build.molecule("CH3COCl"), seed) for seed in range(2)],
    "large": [shaken(ase.build.bulk("Cu", cubic=True).repeat(30), 0)],  # Past 99,999 atoms.
}
for stem, frames in structures.items():
    ase.io.write(stem + ".pdb", frames)
    write_wanted(stem + ".pdb", frames, moving=False)
    # ASE's GRO writer takes one frame, and does not wrap its numbers.
    if len(frames[0]) < 100000:
        write_wanted(stem + ".gro", frames, moving=True)
        for number, image in enumerate(frames):
            ase.io.write(f"{stem}{number}.gro", image, format="gromacs")
