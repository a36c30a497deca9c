#!/usr/bin/env bash
# Zachary's karate club (1977), as NetworkX has it and writes it. Needs python3-networkx.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# Prints how many of the 34 members lie nearer to the middle of their own club than of the other.
count_on_their_own_side() {
    /usr/bin/python3 -c '
import csv, math, statistics, sys, networkx
club = networkx.get_node_attributes(networkx.karate_club_graph(), "club")
at = {int(row["name"]): [float(row[axis]) for axis in "xyz"] for row in csv.DictReader(sys.stdin)}
middle = {name: [statistics.mean(at[m][axis] for m in at if club[m] == name) for axis in range(3)]
          for name in set(club.values())}
print(sum(min(middle, key=lambda name: math.dist(at[m], middle[name])) == club[m] for m in at))'
}

# Two members have about as many friends in the other club as in their own.
test_the_two_factions_show() {
    local file dimensions seed
    /usr/bin/python3 -c '
import networkx
networkx.write_edgelist(networkx.karate_club_graph(), "plain.edgelist", data=False)
networkx.write_edgelist(networkx.karate_club_graph(), "weighted.edgelist")'
    for file in plain weighted; do
        for dimensions in 2 3; do
            for seed in 1 2 3; do
                gravitty $file.edgelist -S scene.dimensions=$dimensions --seed $seed --skip 900 \
                    -n 1 -f csv >layout.csv
                expect_between "$(count_on_their_own_side <layout.csv)" 32 34
            done
        done
    done
}

run_tests
