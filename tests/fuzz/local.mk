# Each harness is built with seeds.c for `make check`; run.sh builds it with libFuzzer.
fuzz_sources = tests/fuzz/harness.c tests/fuzz/harness.h tests/fuzz/seeds.c
EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/seeds

unit_tests += tests/fuzz/config_fuzzer
tests_fuzz_config_fuzzer_SOURCES = tests/fuzz/config_fuzzer.c $(fuzz_sources)

unit_tests += tests/fuzz/horizons_fuzzer \
	tests/fuzz/lammps_fuzzer tests/fuzz/scene_fuzzer tests/fuzz/table_fuzzer \
	tests/fuzz/xyz_fuzzer
tests_fuzz_horizons_fuzzer_SOURCES = tests/fuzz/horizons_fuzzer.c $(fuzz_sources)
tests_fuzz_lammps_fuzzer_SOURCES = tests/fuzz/lammps_fuzzer.c $(fuzz_sources)
tests_fuzz_scene_fuzzer_SOURCES = tests/fuzz/scene_fuzzer.c $(fuzz_sources)
tests_fuzz_table_fuzzer_SOURCES = tests/fuzz/table_fuzzer.c $(fuzz_sources)
tests_fuzz_xyz_fuzzer_SOURCES = tests/fuzz/xyz_fuzzer.c $(fuzz_sources)

unit_tests += tests/fuzz/gro_fuzzer tests/fuzz/mmcif_fuzzer tests/fuzz/pdb_fuzzer
tests_fuzz_mmcif_fuzzer_SOURCES = tests/fuzz/mmcif_fuzzer.c $(fuzz_sources)
tests_fuzz_gro_fuzzer_SOURCES = tests/fuzz/gro_fuzzer.c $(fuzz_sources)
tests_fuzz_pdb_fuzzer_SOURCES = tests/fuzz/pdb_fuzzer.c $(fuzz_sources)
unit_tests += tests/fuzz/where_fuzzer
tests_fuzz_where_fuzzer_SOURCES = tests/fuzz/where_fuzzer.c $(fuzz_sources)

unit_tests += tests/fuzz/data_fuzzer tests/fuzz/index_fuzzer
tests_fuzz_data_fuzzer_SOURCES = tests/fuzz/data_fuzzer.c $(fuzz_sources)
tests_fuzz_index_fuzzer_SOURCES = tests/fuzz/index_fuzzer.c $(fuzz_sources)
