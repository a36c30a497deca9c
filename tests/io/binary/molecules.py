"""The formats that are read through chemfiles, and topologies, against what their writers had."""
import gzip
import os
import shutil
import struct
import subprocess
import time

import ase.build
import ase.io
import numpy as np

from checks import GRAVITTY, expect_near, expect_refusal, frames, numbers, read, run, run_tests, write
from writers import (CELL, WATERS, load_chemfiles, read_dump, run_lammps, water_steps,
                     write_with_chemfiles, write_with_scipy)

STEPS = water_steps()

# Half of the last digit that each format keeps, in angstroms.
ROUNDING = {"xtc": 5.1e-3, "trr": 2e-6, "dcd": 2e-6, "nc": 2e-6, "mmcif": 5.1e-4, "sdf": 5.1e-5,
            "mol2": 5.1e-7}


def places(frame):
    return numbers(frame, "x", "y", "z")


def test_each_format_gives_its_writers_coordinates():
    for ending, rounding in ROUNDING.items():
        path = write_with_chemfiles("water." + ending, STEPS)
        found = frames(path)
        expect_near([places(frame) for frame in found], STEPS, rounding)
        assert frames(path, "--skip", "2", "-n", "1") == [found[2]], ending
        assert frames(path, "--skip", "last") == [found[-1]], ending
        assert frames(shutil.copy(path, "nameless")) == found, ending
        if ending in ("xtc", "trr"):
            assert [frame["time"][0] for frame in found] == ["0", "2.5", "5", "7.5"]
        if ending in ("trr", "nc"):
            expect_near(numbers(found[1], "vx", "vy", "vz"), STEPS[1] / 10, 1e-6)
        if ending in ("mmcif", "sdf", "mol2"):
            assert found[0]["name"] == ["O", "H", "H"] * WATERS, ending
        if ending in ("mmcif", "mol2"):
            assert found[0]["atomname"] == ["OW", "HW1", "HW2"] * WATERS, ending
            assert found[0]["resname"][-1] == "SOL" and found[0]["resid"][-1] == str(WATERS)


def test_a_tilted_cell_has_the_right_edges():
    moved = STEPS[0] * 0.2 + CELL.sum(axis=0) / 2
    for ending in "trr", "dcd", "nc":
        path = write_with_chemfiles("water." + ending, [moved, moved + CELL[2] - CELL[1]])
        expect_near(places(frames(path, "--set", "replay.periodic=wrap")[1]), moved, 1e-4)


def test_a_box_round_the_origin_stays_there():
    centered = STEPS[0] * 0.5 - STEPS[0].mean(axis=0) * 0.5
    path = write_with_chemfiles("namd.dcd", [centered])
    expect_near(places(frames(path, "--set", "replay.periodic=wrap")[0]), centered, 1e-5)


def test_scipy_writes_netcdf():
    load_chemfiles()
    expect_near([places(frame) for frame in frames(write_with_scipy("run.nc", STEPS))], STEPS, 2e-6)


def test_text_formats_come_packed_piped_or_from_windows():
    for ending in "mmcif", "sdf", "mol2":
        text = read(write_with_chemfiles("water." + ending, STEPS))
        clean = frames("water." + ending)
        assert frames(write(f"a.{ending}.gz", gzip.compress(text))) == clean
        assert frames("-", input=text) == clean
        assert frames(write("B." + ending.upper(),
                            b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + b"\r\n")) == clean
    assert frames(shutil.copy("water.mmcif", "1abc.cif")) == frames("water.mmcif")
    binary = read(write_with_chemfiles("water.xtc", STEPS))
    expect_refusal("from a pipe", "-", input=binary)
    expect_refusal("unpack it first", write("a.xtc.gz", gzip.compress(binary)))


def test_a_later_molecule_of_an_sdf_file_has_its_charges():
    load_chemfiles()
    text = "".join(f"{symbol}\n\n\n  1  0  0  0  0  0  0  0  0  0999 V2000\n"
                   f"    0.0000    0.0000    0.0000 {symbol:3} 0  {code}" + "  0" * 10 +
                   "\nM  END\n$$$$\n" for symbol, code in (("Ar", 0), ("Na", 3)))
    assert [frame["charge"] for frame in frames(write("a.sdf", text.encode()))] == [["0"], ["1"]]
    expect_refusal("it is cut short", write("cut.sdf", text[:text.index("    0.0")].encode()))


def test_a_topology_names_the_atoms():
    write_with_chemfiles("run.xtc", STEPS)
    for ending in "pdb", "gro", "mol2", "mmcif":
        top = write_with_chemfiles("top." + ending, STEPS[:1])
        found = frames("run.xtc", "--topology", top)
        expect_near([places(frame) for frame in found], STEPS, ROUNDING["xtc"])
        alone = frames(top)[0]
        for column in "id", "name", "atomname", "resname", "resid":
            assert found[-1][column] == alone[column], (ending, column)
        assert frames(top, "run.xtc") == frames("run.xtc", top) == found
    assert len(frames("top.pdb", "run.xtc", shutil.copy("run.xtc", "run2.xtc"),
                      warning="backwards")) == 8
    write_with_chemfiles("short.pdb", [STEPS[0][:6]])
    expect_refusal(r"has 15 atoms, but the topology in short\.pdb has 6", "short.pdb", "run.xtc")
    expect_refusal("needs the atoms' names", "run.xtc", "--topology", "run.xtc")


def test_a_psf_file_tells_elements_by_mass():
    atoms = [("SOD", "SOD", 1.0, 22.98977), ("CA", "CT1", 0.07, 12.011), ("HG1", "H", 0.4, 3.024)]
    rows = "".join(f"{i:8d} PROA 7    SER  {name:4} {kind:4} {charge:10.6f} {mass:13.4f} {0:11d}\n"
                   for i, (name, kind, charge, mass) in enumerate(atoms, 1))
    write("top.psf", f"PSF\n\n{1:8d} !NTITLE\n REMARKS\n\n{3:8d} !NATOM\n{rows}\n"
                     f"{1:8d} !NBOND: bonds\n{2:8d}{3:8d}\n\n".encode())
    (frame,) = frames("top.psf", write_with_chemfiles("run.dcd", [STEPS[0][:3]]))
    assert frame["name"] == ["Na", "C", "H"] and frame["resname"] == ["SER"] * 3
    expect_near(numbers(frame, "charge"), [1, 0.07, 0.4], 1e-6)
    expect_refusal("no positions", "top.psf")


def test_lammps_writes_data_files():
    run_lammps()
    dumped = read_dump("run.dump")
    (data,) = frames("end.data", "--input-format", "chemfiles")
    expect_near(numbers(data, "id", "x", "y", "z", "vx", "vy", "vz"), dumped[-1], 1e-13)
    assert data["name"] == ["C" if int(text) <= 64 else "O" for text in data["id"]]
    named = frames("start.data", "run.dump")
    assert (named[-1]["name"], named[-1]["q"]) == (data["name"], data["q"])
    # A DCD file does not say where its box is.
    steps = [table[:, 1:4] for table in dumped]
    found = frames("start.data", write_with_chemfiles("run.dcd", steps, 20 * np.eye(3)), "--set",
                   "replay.periodic=wrap")
    corner = [100, -30, 5]
    expect_near([places(frame) for frame in found], (np.array(steps) - corner) % 20 + corner, 1e-4)
    assert (found[-1]["id"], found[-1]["name"]) == (data["id"], data["name"])


def test_ase_writes_data_and_cif():
    crystal = ase.build.bulk("NaCl", "rocksalt", a=5.64, cubic=True).repeat(2)
    crystal.rattle(0.01, seed=1)
    crystal.wrap()
    for style in "atomic", "charge", "full":
        ase.io.write("salt.lmp", crystal, format="lammps-data", atom_style=style)
        expect_near(places(frames("salt.lmp")[0]), crystal.positions, 1e-12)
    load_chemfiles()
    ase.io.write("salt.cif", crystal)
    (frame,) = frames("salt.cif")
    expect_near(places(frame), crystal.positions, 1e-4)
    assert frame["name"] == crystal.get_chemical_symbols()


def test_trr_frames_of_forces_alone_are_passed_over():
    def frame(time, positions):
        block = (STEPS[time] / 10).astype(">f4").tobytes()
        sizes = [0] * 7 + ([len(block), 0, 0] if positions else [0, 0, len(block)])
        return struct.pack(">3i12s13i2f", 1993, 13, 12, b"GMX_trn_file", *sizes, 3 * WATERS, time,
                           0, time, 0) + block

    load_chemfiles()
    found = frames(write("run.trr", b"".join(frame(time, time % 3 == 0) for time in range(4))))
    expect_near([places(frame) for frame in found], STEPS[::3], 2e-6)


def test_a_cut_or_a_vast_count_is_refused_at_once():
    for ending in "xtc", "trr", "dcd", "nc":
        whole = read(write_with_chemfiles("water." + ending, STEPS))
        for length in len(whole) - 1, len(whole) * 7 // 8, 30:
            expect_refusal("cut short", write("cut." + ending, whole[:length]), "-n", "1")
    whole = read("water.xtc")
    expect_refusal("past the limit", write("a.xtc", whole[:4] + b"\x7f\xff\xff\xff" + whole[8:]))
    expect_refusal("damaged at byte", write("a.xtc", whole + bytes(99)))


def test_a_growing_file_is_followed():
    for ending in "xtc", "dcd":
        whole = read(write_with_chemfiles("water." + ending, STEPS))
        cut = len(whole) * 2 // 3
        command = [GRAVITTY, write("run." + ending, whole[:cut]), "--follow", "-fcsv", "-n4"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as show:
            first = show.stdout.readline()
            with open("run." + ending, "ab") as file:
                file.write(whole[cut:])
            rest = show.communicate(timeout=60)[0]
        assert first + rest == run("water." + ending, "-fcsv").stdout


def test_runs_are_joined_and_a_new_one_is_followed_while_it_is_half_written():
    for ending in "xtc", "dcd", "nc":
        runs = [write_with_chemfiles(f"run{number}.{ending}", STEPS[i:i + 1])
                for i, number in enumerate((8, 9, 10))]
        last = write_with_chemfiles("last." + ending, STEPS[3:])
        later = "run11." + ending
        command = [GRAVITTY, *sorted(runs), "--follow", "-fcsv", "-n4"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as show:
            try:
                first = show.stdout.readline()
                write(later, read(last)[:-20])
                time.sleep(0.5)
                write(later, read(last))
                rest = show.communicate(timeout=60)[0]
            finally:
                show.kill()
        assert first + rest == run(later, *runs, "-fcsv").stdout, ending
        found = frames(later, *runs)
        expect_near([places(frame) for frame in found], STEPS, ROUNDING[ending])
        assert frames(later, *runs, "--skip", "last") == found[-1:], ending


def test_without_chemfiles_the_message_says_what_to_install():
    path = write_with_chemfiles("water.xtc", STEPS)
    lone = [os.path.abspath(shutil.copy(GRAVITTY, ".")), path, "-fcsv"]
    library = os.path.join(os.environ["BUILD_DIR"], "libraries")
    for name in os.listdir(library + "/lib"):
        if name.startswith("libchemfiles"):
            os.symlink(f"{library}/lib/{name}", name)
    for bare in {}, {"LD_LIBRARY_PATH": ":"}:
        done = subprocess.run(lone, capture_output=True, env=bare)
        assert done.returncode == 2 and b"conda-forge" in done.stderr, done.stderr
    os.makedirs(".local/share")
    os.symlink(library, ".local/share/gravitty")
    for found in ({"CONDA_PREFIX": library}, {"LD_LIBRARY_PATH": library + "/lib"},
                  {"HOME": os.getcwd()}):
        assert subprocess.run(lone, capture_output=True, env=found).returncode == 0, found


if __name__ == "__main__":
    run_tests(globals())
