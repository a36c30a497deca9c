#!/usr/bin/env bash
# A million atoms, of a metal and of water: the CPU time to the first picture and the peak memory,
# beside the last release, which draws no bonds. Then the memory of PDB and GRO files, finding bonds,
# and how soon the program starts.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
export LC_ALL=C

build_driver gravitty bench/bonds
ours=$BUILD_DIR/gravitty
released=$(released_gravitty) || released=
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# water MOLECULES: at its true density, turned at random, and in no order, as after a long run.
water() {
    awk -v count="$1" 'function wrap(v) { return (v + side) % side }
    BEGIN {
        srand(1)
        for (n = 1; n ^ 3 < count; n++);
        side = 3.1 * n
        printf "%d\nLattice=\"%g %g %g\"\n", 3 * count, side, side, side
        for (i = 0; i < count; i++) place[i] = i
        for (i = 0; i < count; i++) {
            j = i + int(rand() * (count - i)); k = place[j]; place[j] = place[i]
            x = 3.1 * (k % n) + 0.3 * rand(); y = 3.1 * (int(k / n) % n); z = 3.1 * int(k / n / n)
            printf "O %.3f %.3f %.3f\n", x, y, z
            turn = 6.283 * rand(); tilt = 6.283 * rand()
            for (a = turn; a < turn + 2; a += 1.824) {
                printf "H %.3f %.3f %.3f\n", wrap(x + 0.957 * cos(a)),
                    wrap(y + 0.957 * sin(a) * cos(tilt)), wrap(z + 0.957 * sin(a) * sin(tilt))
            }
        }
    }'
}

# 63 cells of copper each way, as LAMMPS dumps them.
metal() {
    awk 'BEGIN {
        srand(1)
        printf "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n%d\nITEM: BOX BOUNDS pp pp pp\n", 4 * 63 ^ 3
        print "0 227.745\n0 227.745\n0 227.745\nITEM: ATOMS id type x y z"
        for (z = 0; z < 126; z++) for (y = 0; y < 126; y++) for (x = (y + z) % 2; x < 126; x += 2) {
            print ++id, 1 + (rand() < 0.1), 1.8075 * x + 0.1 * rand(), 1.8075 * y + 0.01, 1.8075 * z + 0.01
        }
    }'
}

# solution pdb|gro: water.xyz round a chain of twelve carbons, as GROMACS writes it. Its numbers wrap
# round, and the GRO file has velocities.
solution() {
    awk -v format="$1" 'function atom(name, residue, x, y, z) {
        number = int(serial / 3) + 1; serial++
        if (format == "gro") {
            printf "%5d%-5s%5s%5d%8.3f%8.3f%8.3f  0.1000 -0.2000  0.3000\n", number % 100000,
                residue, name, serial % 100000, x / 10, y / 10, z / 10
        } else {
            printf "ATOM  %5d  %-3s %s  %4d    %8.3f%8.3f%8.3f  1.00  0.00\n", serial % 100000,
                name, residue, number % 10000, x, y, z
        }
    }
    NR == 1 { count = $1 + 12; split("OW HW1 HW2", names) }
    NR == 2 {
        side = $2
        if (format == "gro") print "Solution\n" count
        else printf "CRYST1%9.3f%9.3f%9.3f  90.00  90.00  90.00\nMODEL\n", side, side, side
        for (i = 0; i < 12; i++) atom("C", "LIG", 1.5 * i, side / 2, side - 3.1)
    }
    NR > 2 { atom(names[NR % 3 + 1], "SOL", $2, $3, $4) }
    END { print format == "gro" ? side / 10 " " side / 10 " " side / 10 : "ENDMDL" }' water.xyz
}

# cpu_ms RUNS COMMAND...: the least of three tries, for each run, in user and system time.
cpu_ms() {
    local runs=$1 run TIMEFORMAT='%3U %3S'
    shift
    for _ in 1 2 3; do
        { time for ((run = 0; run < runs; run++)); do "$@" >/dev/null 2>&1; done; } 2>&1
    done | awk -v runs="$runs" '{ print 1e3 * ($1 + $2) / runs }' | sort -n | sed -n 1p
}

# row CASE RUNS ARGUMENT...
row() {
    local name=$1 runs=$2 own
    shift 2
    own=$(cpu_ms "$runs" "$ours" "$@")
    if [[ $released ]]; then
        awk -v name="$name" -v own="$own" -v peer="$(cpu_ms "$runs" "$released" "$@")" \
            'BEGIN { printf "%s,release,%.3f,%.3f,%.2f\n", name, own, peer, peer / own }'
    else
        echo "$name,release,$own,,skipped"
    fi
}

# memory WHAT ARGUMENT...
memory() {
    command time -o peak -f %M "$ours" "${@:2}"
    echo "atoms: $1 takes $(($(<peak) * 1024 / 1000000)) bytes an atom at the peak" >&2
}

# live_memory FILE FORMAT: to its end, on a pty of 160 by 45 cells.
live_memory() {
    TERM=xterm-256color script -qec "stty cols 160 rows 45 && env time -o peak -f %M \
        ${ours@Q} long-$1 -f $2 --duration 600" /dev/null </dev/null >/dev/null
    echo "atoms: playing $1 live in $2 takes $(($(<peak) * 1024 / 1000000)) bytes an atom" >&2
}

water 333334 >water.xyz
water 33333 >tenth.xyz
metal >metal.dump
for file in metal.dump water.xyz; do
    row "atoms-${file%.*}" 1 "$file" -o first.png
    memory "the first picture of ${file%.*}" "$file" -o first.png
    cat "$file" "$file" "$file" "$file" >"long-$file"
    memory "playing ${file%.*}" "long-$file" -f null
    live_memory "$file" sixel
    rm "long-$file"
done
for format in pdb gro; do
    solution $format >"one.$format"
    memory "the first picture of a solution in $format" "one.$format" -o first.png
    cat "one.$format" "one.$format" "one.$format" >"long-solution.$format"
    memory "playing a solution in $format" "long-solution.$format" -f null
    live_memory "solution.$format" sixel
    rm "one.$format" "long-solution.$format"
done
"$BUILD_DIR/bench/bonds" water.xyz tenth.xyz
row start 20 --version
row start-and-draw 20 eight -f ascii -n 1
