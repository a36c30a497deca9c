script_tests += tests/shipping/includes_test.sh
full_tests += tests/shipping/examples_test.sh

# quickstart runs these two on builds that it makes for them.
EXTRA_DIST += tests/shipping/arm_test.sh tests/shipping/install_test.sh

# The live tests start the program on a pty themselves, with no emulator. ARM_SKIP, an extended
# regular expression, leaves out more.
.PHONY: check-arm check-install
check-arm:
	$(MAKE) $(AM_MAKEFLAGS) check LOG_COMPILER='$(EMULATOR)' \
		TESTS="$$(printf '%s\n' tests/shipping/arm_test.sh $(unit_tests) | \
			grep -Ev "^tests/(app/live/|$${ARM_SKIP:-$$})" | xargs)"
check-install:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS=tests/shipping/install_test.sh
