"""Snapshots that h5py writes in the layouts of GADGET, AREPO and SWIFT."""
import os

import h5py
import numpy as np

from checks import expect_near, expect_refusal, frames, numbers, read, run, run_tests, write


def make_particles(counts, seed=1, first_id=1):
    random = np.random.default_rng(seed)
    types = {}
    for kind, count in counts.items():
        types[kind] = {
            "Coordinates": random.uniform(0, 50, (count, 3)),
            "Velocities": random.normal(0, 100, (count, 3)).astype("f4"),
            "ParticleIDs": np.arange(count, dtype="u8") + np.uint64(first_id),
        }
        first_id += count
    return types


def write_snapshot(stem, types, parts=1, time=0.5, masses=(0, 2.5), swift=False, **options):
    slots = 7 if swift else 6
    totals = [len(next(iter(types[k].values()))) if k in types else 0 for k in range(slots)]
    paths = [f"{stem}.{part}.hdf5" if parts > 1 else f"{stem}.hdf5" for part in range(parts)]
    for part, path in enumerate(paths):
        cuts = [slice(total * part // parts, total * (part + 1) // parts) for total in totals]
        with h5py.File(path, "w") as file:
            header = file.create_group("Header")
            header.attrs.update(
                NumPart_ThisFile=np.array([cut.stop - cut.start for cut in cuts], "i8"),
                NumPart_Total=np.array(totals, "u4"), NumPart_Total_HighWord=np.zeros(slots, "u4"),
                MassTable=np.array(list(masses) + [0] * (slots - len(masses)), "f8"),
                NumFilesPerSnapshot=[parts] if swift else parts, Time=[time] if swift else time,
                BoxSize=[50.0, 60.0, 70.0] if swift else 50.0)
            if swift:
                header.attrs["Code"] = np.bytes_("SWIFT")
                header["PartTypeNames"] = np.array(["Gas", "DM"], "S128")
            for kind, fields in types.items():
                for name, values in fields.items():
                    if cuts[kind].stop > cuts[kind].start:
                        file.create_dataset(f"PartType{kind}/{name}", data=values[cuts[kind]],
                                            **options)
    return paths


def gathered(types, name):
    return np.concatenate([fields[name] for fields in types.values() if "Coordinates" in fields])


def expect_particles(frame, types):
    assert [int(text) for text in frame["id"]] == gathered(types, "ParticleIDs").tolist()
    expect_near(numbers(frame, "x", "y", "z"), gathered(types, "Coordinates"))
    expect_near(numbers(frame, "vx", "vy", "vz"), gathered(types, "Velocities"))


def test_gadget_gives_types_masses_and_fields():
    types = make_particles({0: 5, 1: 7, 4: 2})
    random = np.random.default_rng(2)
    types[0].update(Masses=random.random(5), Density=random.random(5),
                    MagneticField=random.random((5, 3)), Metals=random.random((5, 2)))
    types[4].update(Masses=random.random(2), StellarFormationTime=random.random(2))
    (frame,) = frames(*write_snapshot("snap", types, compression="gzip"))
    expect_particles(frame, types)
    assert frame["time"][0] == "0.5"
    assert frame["group"] == list("00000111111144")
    assert frame["name"] == ["gas"] * 5 + ["dark matter"] * 7 + ["stars"] * 2
    expect_near(numbers(frame, "mass"), [*types[0]["Masses"], *[2.5] * 7, *types[4]["Masses"]])
    expect_near(numbers(frame, "Density"), [*types[0]["Density"], *[np.nan] * 9])
    expect_near(numbers(frame, "StellarFormationTime"),
                [*[np.nan] * 12, *types[4]["StellarFormationTime"]])
    expect_near(numbers(frame, *("MagneticField_" + axis for axis in "xyz"))[:5],
                types[0]["MagneticField"])
    expect_near(numbers(frame, "Metals_0", "Metals_1")[:5], types[0]["Metals"])
    for stars in "4", "stars":
        assert frames("snap.hdf5", "--set", "select.where=type=" + stars)[0]["id"] == ["13", "14"]
    assert list(frames("snap.hdf5", "--columns", "density")[0])[-2:] == ["radius", "Density"]


def test_ids_keep_all_64_bits():
    for first in 2**32 - 2, 2**53 - 2, 2**64 - 7:
        types = make_particles({1: 6}, first_id=first)
        expect_particles(frames(*write_snapshot("snap", types))[0], types)


def test_one_part_or_all_give_the_whole_snapshot_once():
    types = make_particles({0: 30, 1: 25, 5: 1})
    paths = write_snapshot("snap_010", types, parts=11)
    for named in [paths[0]], [paths[10]], paths[2:4], sorted(paths):
        (frame,) = frames(*named)
        expect_particles(frame, types)
    os.remove(paths[3])
    expect_refusal(r"11 parts, but snap_010\.3\.hdf5 is missing", paths[0])
    write_snapshot("other", types, parts=11, time=0.7)
    os.rename("other.3.hdf5", paths[3])
    expect_refusal(r"snap_010\.3\.hdf5: this part is of another snapshot", paths[0])
    os.rename(paths[0], "renamed.hdf5")
    expect_refusal("one of 11 parts", "renamed.hdf5")


def test_several_snapshots_are_a_trajectory():
    steps = {step: make_particles({1: 8}, seed=step) for step in (2, 9, 10, 11)}
    for stem, parts in ("snap_", 1), ("parted_", 3), ("dotted.", 1):
        paths = sorted(path for step, types in steps.items()
                       for path in write_snapshot(f"{stem}{step}", types, parts, time=step))
        found = frames(*paths)
        assert [frame["time"][0] for frame in found] == ["2", "9", "10", "11"]
        for frame, types in zip(found, steps.values()):
            expect_particles(frame, types)
        expect_particles(frames(*paths, "--skip", "last")[0], steps[11])


def test_arepo_tracers_have_no_places():
    types = make_particles({0: 4, 1: 4})
    types[3] = {"ParentID": np.arange(9), "TracerID": np.arange(9)}
    write_snapshot("snap", types, parts=2)
    expect_particles(frames("snap.0.hdf5", warning="PartType3 has no Coordinates")[0], types)


def test_gadget4_integers_span_the_box():
    places = np.array([[0, 2**31, 2**30], [3 * 2**30, 0, 0]], "u4")
    write_snapshot("snap", {1: {"IntCoordinates": places}})
    expect_near(numbers(frames("snap.hdf5")[0], "x", "y", "z"), [[0, 25, 12.5], [37.5, 0, 0]])


def test_swift_has_its_own_types_and_a_virtual_file():
    types = make_particles({3: 2, 5: 2, 6: 4})
    types[5]["DynamicalMasses"] = np.array([3.0, 4.0])
    os.mkdir("run")
    parts = write_snapshot("run/snap_0001", types, parts=2, masses=(), swift=True)
    (virtual,) = write_snapshot("run/snap_0001", types, masses=(), swift=True)
    with h5py.File(virtual, "a") as file:
        for kind, fields in types.items():
            for name, values in fields.items():
                path = f"PartType{kind}/{name}"
                layout = h5py.VirtualLayout(values.shape, values.dtype)
                half = len(values) // 2
                for i, part in enumerate(parts):
                    layout[i * half:(i + 1) * half] = h5py.VirtualSource(
                        os.path.basename(part), path, values[:half].shape)
                del file[path]
                file.create_virtual_dataset(path, layout)
    for named in [virtual], [virtual, *parts]:
        (frame,) = frames(*named)
        expect_particles(frame, types)
        assert frame["name"][::2] == ["sinks", "black holes", "neutrinos", "neutrinos"]
        assert frame["mass"][2:4] == ["3", "4"]
    os.remove(parts[1])
    expect_refusal(r"run/snap_0001\.1\.hdf5, which is missing", virtual)


def test_what_is_no_whole_snapshot_is_refused():
    def altered(name, value=None, **options):
        (path,) = write_snapshot("snap", make_particles({1: 5}))
        with h5py.File(path, "a") as file:
            if name in file["Header"].attrs:
                file["Header"].attrs[name] = value
            else:
                del file[name]
                if value is not None or options:
                    file.create_dataset(name, data=value, **options)
        return path

    places = "PartType1/Coordinates"
    expect_refusal("no Gadget, AREPO or SWIFT snapshot", altered("Header"))
    expect_refusal("counts 5 particles of type 1, but there are 0", altered("PartType1"))
    expect_refusal("counts 6 particles", altered("NumPart_ThisFile", [0, 6]))
    expect_refusal("past the limit", altered("NumPart_ThisFile", [0, 2**40]))
    expect_refusal("past the limit", altered(places, shape=(2**40, 3), dtype="f4", chunks=True))
    expect_refusal("never written", altered(places, shape=(5, 3), dtype="f4"))
    expect_refusal("three numbers", altered(places, np.zeros((5, 4))))
    expect_refusal("x is nan", altered(places, np.full((5, 3), np.nan)))
    expect_refusal("Velocities has 4 rows", altered("PartType1/Velocities", np.zeros((4, 3))))
    whole = read(altered("Time", 1.0))
    expect_refusal("cut short", write("cut.hdf5", whole[:-9]))
    expect_refusal("not an HDF5 file", write("text.h5", b"x,y\n1,2\n"))
    expect_refusal("from a pipe", "-", input=whole)


def test_fields_that_would_fill_the_memory_are_left_out():
    (path,) = write_snapshot("snap", make_particles({1: 5}))
    with h5py.File(path, "a") as file:
        file.create_dataset("PartType1/Spectrum", (5, 10**9), "f4", chunks=True)
    assert "Spectrum_0" not in frames(path, warning="Left out: Spectrum")[0]


def test_a_box_of_particles_is_light_and_no_wall():
    """Twice as many in one half make that half brighter, which solid balls would not."""
    types = make_particles({1: 60000})
    types[1]["Coordinates"][:20000, 0] /= 2
    done = run(*write_snapshot("snap", types), "-f", "ppm", "-n", "1", "--size", "200x200",
               "--set", "camera.view=z", "--set", "replay.legend=off")
    picture = np.frombuffer(done.stdout[-200 * 200 * 3:], "u1").reshape(200, 200, 3)
    left, right = picture[80:120, 70:90].mean(), picture[80:120, 110:130].mean()
    assert left > 1.15 * right > 10, (left, right)


def test_a_galaxy_is_framed_and_not_its_halo():
    types = make_particles({1: 3000, 4: 3000})
    types[4]["Coordinates"] = np.random.default_rng(4).normal(10, 0.01, (3000, 3))
    done = run(*write_snapshot("snap", types), "-f", "ppm", "-n", "1", "--size", "200x200",
               "--set", "replay.legend=off")
    picture = np.frombuffer(done.stdout[-200 * 200 * 3:], "u1").reshape(200, 200, 3)
    assert picture[70:130, 70:130, 0].min() > 30 > picture[:10, :10].mean()


if __name__ == "__main__":
    run_tests(globals())
