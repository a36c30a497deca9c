script_tests += tests/shipping/includes_test.sh
full_tests += tests/shipping/examples_test.sh

# quickstart runs these two on builds that it makes for them.
EXTRA_DIST += tests/shipping/arm_test.sh tests/shipping/install_test.sh

.PHONY: check-arm check-install
check-arm:
	$(MAKE) $(AM_MAKEFLAGS) check LOG_COMPILER='$(EMULATOR)' \
		TESTS='$(unit_tests) tests/shipping/arm_test.sh'
check-install:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS=tests/shipping/install_test.sh
