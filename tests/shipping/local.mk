script_tests += tests/shipping/includes_test.sh
full_tests += tests/shipping/examples_test.sh
EXTRA_DIST += tests/shipping/dist_test.sh tests/shipping/installed_test.sh \
	tests/shipping/root_test.sh tests/shipping/fortify.c
EXTRA_DIST += debian/changelog debian/control debian/copyright debian/docs debian/rules \
	debian/source/format debian/source/options

# What quickstart runs on its other builds. Each is an extended regular expression for the paths
# of tests. An emulator, if any, runs only the test itself and the program of the pinned hashes.
kernel_tests = base/|/hashes_|/(decimal|attraction|overlaps|cell_grid)_test$$|render/.*_test$$|/(blitter|kitty|fields|mosaic)_test$$
# These would take minutes under an emulator.
native_kernel_tests = /(same_bytes|adaptive|solver|shapes|tree|escapes|format)_test
threaded_tests = (render|physics|models)/.*_test$$|app/(live/|batch|hashes)|/(pool|reader|trajectory|kitty|format|escapes|blitter)_test

check_matching = \
	tests=$$(printf '%s\n' $(TESTS) | grep -E "$$pattern"); \
	$(MAKE) $(AM_MAKEFLAGS) check LOG_COMPILER='$(EMULATOR)' TESTS="$$(echo $$tests)" \
		check_PROGRAMS="$$(echo $$(echo "$$tests" | grep -v '\.sh$$'))"

.PHONY: check-kernels check-threads check-dist check-hashes check-root product-objects
check-kernels:
	+pattern='$(kernel_tests)'; \
		[ -n '$(EMULATOR)' ] || pattern="$$pattern"'|$(native_kernel_tests)'; $(check_matching)
check-threads:
	+pattern='$(threaded_tests)'; $(check_matching)

# All but the link.
product-objects: $(noinst_LIBRARIES) $(gravitty_OBJECTS)

# None of these needs the test libraries.
check_script = $(MAKE) $(AM_MAKEFLAGS) check-TESTS check_PROGRAMS= check_LIBRARIES=
check-root: gravitty$(EXEEXT)
	+$(check_script) TESTS=tests/shipping/root_test.sh
check-hashes: gravitty$(EXEEXT)
	+$(check_script) TESTS=tests/app/hashes_test.sh
check-dist:
	+$(check_script) TESTS=tests/shipping/dist_test.sh
CLEANFILES += tests/shipping/installed_test.log tests/shipping/installed_test.trs
installcheck-local:
	+$(check_script) TESTS=tests/shipping/installed_test.sh \
		SH_LOG_COMPILER='env GRAVITTY=$(bindir)/gravitty MANPATH=$(mandir) bash'
