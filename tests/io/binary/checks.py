"""What the tests of this folder share. Each runs in an empty folder, and they speak TAP."""
import csv
import io
import os
import re
import subprocess
import tempfile
import traceback

import numpy as np

GRAVITTY = os.environ["GRAVITTY"]


class Skip(Exception):
    pass


def run(*arguments, **options):
    options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
    return subprocess.run([GRAVITTY, *map(str, arguments)], capture_output=True, timeout=120,
                          **options)


def frames(*arguments, warning=None, **options):
    """What `-f csv` writes: for each frame, the texts of each column."""
    done = run(*arguments, "-f", "csv", **options)
    said = done.stderr.decode()
    assert done.returncode == 0, said
    assert re.search(warning, said) if warning else not said, said
    found = {}
    for row in csv.DictReader(io.StringIO(done.stdout.decode())):
        for name, text in row.items():
            found.setdefault(row["frame"], {}).setdefault(name, []).append(text)
    return list(found.values())


def numbers(frame, *names):
    return np.array([[float(text or "nan") for text in frame[name]] for name in names]).T.squeeze()


def expect_near(got, wanted, tolerance=0):
    np.testing.assert_allclose(got, wanted, rtol=0, atol=tolerance)


def expect_refusal(pattern, *arguments, **options):
    done = run(*arguments, "-f", "csv", **options)
    said = done.stderr.decode()
    assert (done.returncode, done.stdout, said.count("\n")) == (2, b"", 1), (done.returncode, said)
    assert re.search(pattern, said), said


def read(path):
    with open(path, "rb") as file:
        return file.read()


def write(path, data):
    with open(path, "wb") as file:
        file.write(data)
    return path


def run_tests(names):
    tests = [(name[5:], test) for name, test in names.items() if name.startswith("test_")]
    for number, (name, test) in enumerate(tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                test()
                print(f"ok {number} - {name}")
            except Skip as reason:
                print(f"ok {number} - {name} # SKIP {reason}")
            except Exception:
                print(f"not ok {number} - {name}")
                print(re.sub("(?m)^", "# ", traceback.format_exc()))
            os.chdir("/")
    print(f"1..{len(tests)}")
