#!/usr/bin/env bash
# Files that ASE and LAMMPS have written give the coordinates that those programs held.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# CI runs as root, perhaps on one core. The ranks talk through memory.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_btl=^tcp
export OMPI_MCA_mpi_yield_when_idle=1

# expect_atoms WANTED TOLERANCE ARGUMENT...: the tolerance is half the file's last digit.
expect_atoms() {
    gravitty "${@:3}" -f csv 2>warnings | sed 1d | cut -d, -f1,3,4,8-13 | tr , ' ' >got
    expect_equal "$(<warnings)" ''
    cmp <(cut -d' ' -f1-3 got) <(cut -d' ' -f1-3 "$1")
    expect_between "$(paste -d' ' got "$1" | awk '
        { for (i = 4; i <= 9; i++) { d = $i - $(i + 9); if (d * d > w) w = d * d } }
        END { printf "%.7f", sqrt(w) }')" 0 "$2"
}

test_ase_writes_pdb_and_gro() {
    /usr/bin/python3 "$SOURCE_DIR/tests/io/trajectory/ase_files.py"
    local stem
    for stem in crystal molecule large; do
        expect_atoms $stem.pdb.wanted 0.0005 $stem.pdb
    done
    expect_atoms crystal.pdb.wanted 0.0005 <(bzip2 <crystal.pdb)
    expect_atoms crystal.gro.wanted 0.005 crystal?.gro
    expect_atoms molecule.gro.wanted 0.005 molecule?.gro
}

test_lammps_writes_a_file_for_each_step_and_rank() {
    sed '/^dump/,$d' "$SOURCE_DIR/examples/melt.lammps" >in
    cat >>in <<'END'
dump 1 all custom 10 whole.dump id type x y z vx vy vz
dump 2 all custom 10 step.* id type x y z vx vy vz
dump 3 all custom 10 rank.% id type x y z vx vy vz
dump 4 all custom 10 both.*.% id type x y z vx vy vz
dump 5 all custom 10 other.%.* id type x y z vx vy vz
dump 6 all custom 10 unnumbered.%.* type x y z vx vy vz
run 110
END
    mpirun -np 2 lmp -log none -screen none -in in </dev/null
    gravitty whole.dump -o wanted.csv
    expect_equal "$(wc -l <wanted.csv)" $((12 * 2048 + 1))
    local stem
    for stem in step rank both other; do
        gravitty $stem.* -f csv 2>&1 | cmp - wanted.csv
    done
    gravitty unnumbered.* -f csv | cut -d, -f1,2,4- | sort | cmp - <(cut -d, -f1,2,4- wanted.csv | sort)
}

run_tests
