#!/usr/bin/env bash
# Real LAMMPS on two ranks: from its file, through a pipe, and live in a terminal.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# CI runs as root, perhaps on one core. The ranks talk through memory.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_btl=^tcp
export OMPI_MCA_mpi_yield_when_idle=1 LC_ALL=C.UTF-8

melt=$SOURCE_DIR/examples/melt.lammps

run_lammps() {
    mpirun -np 2 lmp -log none -screen none "$@" </dev/null
}

# atoms DUMP: step, id, type, position and velocity, as LAMMPS wrote them, in id order.
atoms() {
    awk '/TIMESTEP/ { getline step } NF == 8 && !/ITEM/ { print step, $0 }' "$1" | sort -k1,1n -k2,2n
}

# The same, from our csv.
ours() {
    awk -F, 'NR > 1 { print $2, $3, $6, $8, $9, $10, $11, $12, $13 }'
}

# expect_close FILE FILE TOLERANCE
expect_close() {
    expect_equal "$(wc -l <"$1")" "$(wc -l <"$2")"
    expect_between "$(paste -d' ' "$1" "$2" | awk '
        { for (i = 1; i <= NF / 2; i++) { d = $i - $(i + NF / 2); if (d * d > w) w = d * d } }
        END { print sqrt(w + 0) }')" 0 "$3"
}

test_our_csv_matches_the_dump_from_a_file_and_through_a_pipe() {
    run_lammps -in "$melt" -var dump melt.lammpstrj -var steps 50
    atoms melt.lammpstrj >wanted
    expect_equal "$(wc -l <wanted)" $((11 * 2048))
    gravitty melt.lammpstrj -f csv | ours >file.txt
    expect_close file.txt wanted 0
    run_lammps -in "$melt" -var dump /dev/stdout -var steps 50 | gravitty - -f csv | ours >pipe.txt
    expect_close pipe.txt wanted 0
}

# LAMMPS itself turns the scaled coordinates into real ones, in a box that is being sheared.
test_scaled_triclinic_and_xyz_dumps_match_the_real_coordinates() {
    sed '/^dump/,$d' "$melt" >in
    cat >>in <<'END'
change_box all triclinic xy final 2 xz final -3 yz final -1 x delta -2 -2 remap units box
fix shear all deform 1 xy erate 0.5
dump real all custom 20 real.dump id type x y z vx vy vz
dump scaled all custom 20 scaled.dump vz zs id xs vx type ys vy
dump unwrapped all custom 20 unwrapped.dump id type xu yu zu vx vy vz
dump both all custom 20 both.dump id type xsu ysu zsu vx vy vz
dump plain all xyz 20 plain.xyz
run 60
END
    run_lammps -in in
    atoms real.dump >wanted
    gravitty scaled.dump -f csv | ours >got
    expect_close got wanted 2e-4
    gravitty plain.xyz -f csv | ours | awk '{ print $1, $2 + 1, $3, $4, $5, $6 }' >got
    cut -d' ' -f1-6 wanted >places
    expect_close got places 0
    atoms unwrapped.dump >wanted
    gravitty both.dump -f csv | ours >got
    expect_close got wanted 3e-4
}

own_tmux() {
    tmux -S "$PWD/socket" -f /dev/null "$@"
}

# show COMMAND: in a terminal of its own.
show() {
    trap 'own_tmux kill-server 2>/dev/null || true' EXIT
    own_tmux new-session -d -x 120 -y 40 "PATH='$PATH'; $1; echo \$? >status"
}

await_screen() {
    for _ in {1..900}; do
        own_tmux capture-pane -p >screen
        grep -Eq "$1" screen && return
        sleep 0.1
    done
    fail "no '$1' came: $(cat screen)"
}

expect_atoms_and_quit() {
    await_screen 'type 2'
    expect_between "$(head -n 38 screen | tr -d ' \n' | wc -m)" 500 5000
    quit
}

quit() {
    own_tmux send-keys q
    for _ in {1..900}; do
        [[ -s status ]] && break
        sleep 0.1
    done
    expect_equal "$(cat status)" 0
}

test_the_example_shows_a_run_live() {
    show "'$SOURCE_DIR/examples/lammps_live.sh' -f ascii"
    await_screen 'frame [1-9][0-9]+ '
    expect_atoms_and_quit
}

test_a_file_plays_steps_and_seeks() {
    run_lammps -in "$melt" -var dump melt.lammpstrj -var steps 100
    show 'gravitty melt.lammpstrj -f ascii'
    await_screen 'frame 20/20 +t 100'
    own_tmux send-keys , , ,
    await_screen 'frame 17/20 +t 85'
    own_tmux send-keys Home
    await_screen 'frame 0/20'
    own_tmux send-keys .
    await_screen 'frame 1/20'
    expect_atoms_and_quit
}

test_keys_work_while_standard_input_is_stalled() {
    run_lammps -in "$melt" -var dump melt.lammpstrj -var steps 10
    mkfifo pipe
    show 'gravitty - --input-format lammps -f ascii <pipe'
    exec 3>pipe
    await_screen 'waiting for data'
    head -c -1000 melt.lammpstrj >&3
    await_screen 'frame 1 .*waiting'
    own_tmux send-keys k
    await_screen 'speed'
    quit
}

run_tests
