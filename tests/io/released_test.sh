#!/usr/bin/env bash
# The scene files and tables that released commits wrote open with the same bodies.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

released=$SOURCE_DIR/tests/io/released

# From the id to the radius.
bodies() {
    cut -d, -f3-15
}

# The same to ten digits, for particles on a sphere are put back on it.
rounded() {
    bodies | awk -F, '{ for (i = 6; NR > 1 && i <= NF; i++) $i = sprintf("%.10g", $i); print }'
}

test_a_saved_show_resumes_with_the_bodies_of_its_table() {
    local scene
    for scene in "$released"/*/saved-*/*.ini; do
        gravitty "$scene" -f csv -n 1 2>warnings | rounded | diff - <(rounded <"${scene%.ini}.csv")
        expect_equal "$(cat warnings)" ''
    done
}

test_a_saved_table_opens_alone() {
    local table
    for table in "$released"/*/saved-*/*.csv; do
        gravitty "$table" -f csv -n 1 | bodies | diff - <(bodies <"$table")
    done
}

test_written_frames_replay_to_the_same_bytes() {
    local table
    for table in "$released"/*/frames.csv; do
        gravitty "$table" -f csv | cmp - "$table"
    done
}

# starts.txt has the checksum of the bodies that its release gave for each file. It leaves out a
# galaxy's velocities, which come from the tree's approximate forces.
test_a_printed_scene_starts_with_the_same_bodies() {
    local folder scene fields
    for folder in "$released"/*/; do
        for scene in "$folder"printed-*.ini; do
            [[ $scene == */printed-galaxy.ini ]] && fields=3-10,14,15 || fields=3-15
            echo "$(gravitty "$scene" -f csv -n 1 | cut -d, -f$fields | cksum) ${scene##*/}"
        done | sort | diff - <(sort "$folder/starts.txt")
    done
}

test_a_printed_galaxy_starts_with_the_same_velocities_to_within_the_error_of_the_tree() {
    local folder
    for folder in "$released"/*/; do
        gravitty "$folder/printed-galaxy.ini" -f csv -n 1 | cut -d, -f3,11-13 | tr , ' ' >now
        awk 'NR == FNR { now[$1] = $0; next }
            { split(now[$1], v)
              print sqrt(((v[2] - $2)^2 + (v[3] - $3)^2 + (v[4] - $4)^2) / ($2^2 + $3^2 + $4^2)) }' \
            now "$folder/galaxy-velocities.txt" | sort -g >misses
        expect_between "$(tail -n 1 misses)" 0 5e-3
    done
}

run_tests
