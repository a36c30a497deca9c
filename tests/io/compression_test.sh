#!/usr/bin/env bash
# Files from the real gzip, bzip2, xz and zstd.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

packers=(gzip:gz bzip2:bz2 xz:xz zstd:zst)

# frames FIRST LAST ATOMS: of XYZ.
frames() {
    awk -v first="$1" -v last="$2" -v atoms="$3" 'BEGIN {
        for (k = first; k <= last; k++) {
            printf "%d\nTime=%d\n", atoms, k
            for (i = 0; i < atoms; i++) print "Ar", k, i * 7919 % 1009, i / 7
        }
    }'
}

test_files_pipes_and_runs_of_streams_give_what_was_packed() {
    frames 0 9 2000 >a.xyz
    gravitty a.xyz -o wanted.csv
    gravitty a.xyz --skip 9 -o last.csv
    local packer name
    for packer in "${packers[@]}"; do
        name=a.XYZ.${packer#*:} packer=${packer%:*}
        (head -c 70001 a.xyz | $packer && : | $packer && tail -c +70002 a.xyz | $packer) >"$name"
        gravitty "$name" -f csv | cmp - wanted.csv
        gravitty "$name" --skip last -f csv | cmp - last.csv
        frames 0 1 1 | $packer | dd bs=1 status=none | gravitty - --input-format xyz -f csv >small.csv
        expect_equal "$(cut -d, -f2 small.csv | xargs)" 'time 0 1'
    done
}

test_a_frame_does_not_wait_for_the_next_stream() {
    local packer
    for packer in "${packers[@]%:*}"; do
        mkfifo "$packer.xyz" "$packer.out" "$packer.followed"
        gravitty "$packer.xyz" -f csv >"$packer.out" &
        exec 4<"$packer.out" 3>"$packer.xyz"
        frames 5 5 1 | $packer >&3
        expect_equal "$(timeout 60 head -2 <&4 | tail -1 | cut -d, -f2)" 5
        exec 3>&-
        wait $!

        frames 6 6 1 | $packer >rest
        (frames 5 5 1 | $packer && head -c 9 rest) >grows.xyz
        timeout 60 gravitty grows.xyz --follow -n 2 -f csv >"$packer.followed" &
        exec 4<"$packer.followed"
        read -r _ <&4
        tail -c +10 rest >>grows.xyz
        expect_equal "$(cut -d, -f2 <&4 | xargs)" '5 6'
        wait $!
    done
}

test_cut_and_damaged_data_is_refused_with_its_cause() {
    local packer
    for packer in "${packers[@]%:*}"; do
        frames 0 0 2000 | $packer >whole
        head -c 1500 whole >cut.xyz
        expect_failure 2 "cut.xyz.*: the $packer data is cut short" cut.xyz -o out.csv
        (head -c 8 whole && printf '\377%.0s' {1..40} && tail -c +49 whole) >bad.xyz
        expect_failure 2 "bad.xyz.*: the $packer data is damaged" bad.xyz -o out.csv
    done
}

# Each states a window of 1 GiB: an xz stream's header and its first block's, and a zstd frame's.
test_a_vast_dictionary_is_refused_before_it_is_taken() {
    printf '\xfd7zXZ\0\0\x04\xe6\xd6\xb4\x46\x02\0\x21\x01\x24\0\0\0\x5e\x1f\xc7\xf9' >a.xyz.xz
    printf '\x28\xb5\x2f\xfd\0\xa0\x01\0\0' >a.xyz.zst
    expect_failure 2 'xz data needs a dictionary past the limit of 256 MiB' a.xyz.xz
    expect_failure 2 'zstd data needs a dictionary past the limit of 256 MiB' a.xyz.zst
}

run_tests
