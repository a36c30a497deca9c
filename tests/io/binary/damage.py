"""Seeded cuts and changes to a file of each format that a library reads. Each must play, or end
with status 2 and one plain line, in little memory. $ROUNDS says how many of each there are."""
import os
import pty
import random
import re
import resource
import select
import subprocess
import termios

from checks import GRAVITTY, read, run, run_tests, write
from snapshots import make_particles, write_snapshot
from writers import water_steps, write_with_chemfiles

ROUNDS = int(os.environ.get("ROUNDS", 12))
WORDS = [b"\xff\xff\xff\xff", b"\x7f\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\0\x3d\0\0",
         b"\0\0\x3d\0", b"\x1b[2J", b"999999999"]


def spoil(whole, chance):
    if chance.random() < 0.2:
        return whole[:chance.randrange(len(whole))]
    data = bytearray(whole)
    for _ in range(chance.choice([1, 1, 2, 8, 30])):
        word = chance.choice(WORDS) if chance.random() < 0.5 else chance.randbytes(1)
        place = chance.randrange(chance.choice([len(data), min(len(data), 300)]))
        place -= place % 4 if len(word) == 4 else 0
        data[place:place + len(word)] = word
    return bytes(data)


def try_damage(path):
    whole = read(path)
    refused = 0
    for seed in range(ROUNDS):
        done = run(write(path, spoil(whole, random.Random(f"{path}{seed}"))), "-f", "csv")
        said = done.stderr.decode()
        faults = [line for line in said.splitlines() if not line.startswith("gravitty: warning: ")]
        assert (done.returncode, len(faults)) in ((0, 0), (2, 1)), (path, seed, done.returncode, said)
        assert all(line.startswith(f"gravitty: {path}:") for line in faults), (path, seed, said)
        assert not re.search(rb"[\0-\x08\x0b-\x1f]", done.stderr + done.stdout), (path, seed)
        refused += done.returncode == 2
    assert refused > 0, path
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 2**20, path


def test_snapshots():
    types = make_particles({0: 9, 1: 9})
    try_damage(*write_snapshot("plain", types))
    try_damage(*write_snapshot("packed", types, compression="gzip", swift=True))


def test_molecular_formats():
    for ending in "xtc", "trr", "dcd", "nc", "mmcif", "sdf", "mol2":
        try_damage(write_with_chemfiles("water." + ending, water_steps()))


def test_the_terminal_is_left_as_it_was():
    whole = read(write_with_chemfiles("water.dcd", water_steps()))
    write("water.dcd", whole[:-4] + b"\xff" * 4)
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    with subprocess.Popen([GRAVITTY, "water.dcd", "-f", "ascii", "--no-config"],
                          env={"TERM": "xterm"}, preexec_fn=lambda: os.login_tty(theirs)) as show:
        shown = b""
        while show.poll() is None or select.select([ours], [], [], 0)[0]:
            shown += os.read(ours, 65536) if select.select([ours], [], [], 0.05)[0] else b""
    assert show.returncode == 2 and termios.tcgetattr(theirs) == before
    assert b"gravitty: water.dcd: frame 3: " in shown.rpartition(b"\x1b[?1049l")[2], shown[-300:]


if __name__ == "__main__":
    run_tests(globals())
