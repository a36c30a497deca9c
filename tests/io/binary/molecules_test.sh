#!/usr/bin/env bash
exec /usr/bin/python3 -B "${SOURCE_DIR:?run this through make check}/tests/io/binary/molecules.py"
