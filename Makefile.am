# One non-recursive build. Each folder lists its sources and tests in its own local.mk.

# The same bytes on every CPU depend on these: no fused multiply-add, no reordered sums.
exact_arithmetic = -ffp-contract=off -fno-math-errno -fno-trapping-math
warnings = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wformat=2 -Wundef -Wvla $(FALSE_WARNINGS) \
	$(WERROR)

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tests $(LIBRARY_CPPFLAGS)
AM_CFLAGS = -std=c11 -pthread $(exact_arithmetic) $(warnings)

bin_PROGRAMS =
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = CHANGELOG.md LICENSE README.md quickstart docs examples tools $(script_tests) \
	$(full_tests)
dist_man_MANS = man/gravitty-scene.5

embed_bytes = $(SHELL) $(srcdir)/tools/embed_bytes.sh

# Everything but main() is one library, which tests and benchmarks link too.
noinst_LIBRARIES = libgravitty.a libbaseline.a
libgravitty_a_SOURCES =
nodist_libgravitty_a_SOURCES =

# What --licenses prints.
nodist_libgravitty_a_SOURCES += licenses.c
CLEANFILES += licenses.c
license_files = $(srcdir)/LICENSE $(srcdir)/fonts/OFL.txt $(LIBRARY_NOTICES)
licenses.c: $(license_files)
	$(AM_V_GEN)$(embed_bytes) license_text $(license_files) >$@.tmp && mv $@.tmp $@

# Kernels are written once and built for each instruction set; see src/base/simd.h.
kernel_sources =
kernel_libraries = libbaseline.a
libbaseline_a_SOURCES = $(kernel_sources)
if X86_64
noinst_LIBRARIES += libavx2.a libavx512.a
kernel_libraries += libavx2.a libavx512.a
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) -DSIMD_VARIANT=avx2 -mavx2 -mbmi -mbmi2 -mpopcnt
libavx512_a_SOURCES = $(kernel_sources)
libavx512_a_CFLAGS = $(AM_CFLAGS) -DSIMD_VARIANT=avx512 -mavx512f -mavx512dq -mavx512bw \
	-mavx512vl -mbmi -mbmi2 -mpopcnt -mprefer-vector-width=512
endif

# Kernels and the library call each other, so the library is named on both sides.
product_libraries = libgravitty.a $(kernel_libraries) libgravitty.a \
	$(LIBRARY_LIBS) -lm

# Tests speak TAP: cmocka programs, and scripts that source tests/support/tap.sh.
unit_tests =
script_tests =
# `make check-full` adds programs that take minutes, and scripts that need real terminals, sshd or
# qemu.
long_unit_tests =
full_tests =
test_tools =
libtestsupport_a_SOURCES = tests/support/unit.h tests/support/screen.c tests/support/screen.h
LDADD = libtestsupport.a $(product_libraries) $(TESTING_LIBS)
EXTRA_DIST += tests/support/tap.sh
if CAN_TEST
check_LIBRARIES = libtestsupport.a
check_PROGRAMS = $(unit_tests) $(long_unit_tests) $(test_tools)
TESTS = $(unit_tests) $(script_tests)
# Never true, but automake writes the rule to run a program only if it sees it in TESTS.
if NEVER
TESTS += $(long_unit_tests) $(full_tests)
endif
else
check-local:
	@echo 'make check needs libcmocka-dev and libvterm-dev' >&2; exit 1
endif
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
# Under nohup, a test that sends SIGHUP would wait for ever.
SH_LOG_COMPILER = env --default-signal=HUP bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP \
	GRAVITTY='$(abs_builddir)/gravitty' SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)';

.PHONY: check-full
check-full:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(long_unit_tests) $(full_tests) $(TESTS)'

# tools/lint.sh asks for these.
.PHONY: print-compile-flags print-libraries
print-libraries:
	@echo '$(product_libraries)'
print-compile-flags:
	@echo '-DPACKAGE_VERSION="$(VERSION)" $(AM_CPPFLAGS) -std=c11'

include examples/local.mk
include src/base/local.mk
include src/io/local.mk
include src/io/binary/local.mk
include src/config/local.mk
include tests/fuzz/local.mk
include src/physics/local.mk
include src/view/local.mk
include src/models/local.mk
include src/physics/integrators/local.mk
include src/models/gravity/local.mk
include src/models/repel/local.mk
include src/models/impact/local.mk
include src/models/fluid/local.mk
include src/models/replay/local.mk
include src/render/local.mk
include src/render/sprites/local.mk
include src/render/meshes/local.mk
include src/render/liquid/local.mk
include src/output/local.mk
include src/output/sixel/local.mk
include src/output/text/local.mk
include src/output/fb/local.mk
include src/term/local.mk
include src/app/local.mk
include src/term/bundled/local.mk
include src/app/live/local.mk
include completions/local.mk
include bench/local.mk
include tests/shipping/local.mk
