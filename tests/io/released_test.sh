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

# starts.txt has the checksum of the bodies that its release gave for each file.
test_a_printed_scene_starts_with_the_same_bodies() {
    local folder scene
    for folder in "$released"/*/; do
        for scene in "$folder"printed-*.ini; do
            echo "$(gravitty "$scene" -f csv -n 1 | bodies | cksum) ${scene##*/}"
        done | sort | diff - <(sort "$folder/starts.txt")
    done
}

run_tests
