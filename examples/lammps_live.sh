#!/bin/sh
# Usage: lammps_live.sh [GRAVITTY ARGUMENT]...
# Shows a two-rank LAMMPS run as it goes, through a FIFO, so no dump reaches the disk. LAMMPS waits
# while the picture is paused, and stops when you quit. To let it run free, have it dump to a file,
# and watch that with gravitty --follow.
set -eu
folder=$(mktemp -d)
mkfifo "$folder/run.lammpstrj"
mpirun --quiet -np 2 lmp -in "$(dirname "$0")/melt.lammps" -var dump "$folder/run.lammpstrj" \
    -log none -screen none </dev/null &
lammps=$!
trap 'kill "$lammps" 2>/dev/null || true; wait; rm -r "$folder"' EXIT
gravitty "$folder/run.lammpstrj" "$@"
