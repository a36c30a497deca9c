libgravitty_a_SOURCES += \
	src/config/builtin.c src/config/builtin.h \
	src/config/ini_file.c src/config/ini_file.h \
	src/config/key.c src/config/key.h \
	src/config/preferences.c src/config/preferences.h \
	src/config/points.c src/config/points.h \
	src/config/quoting.c src/config/quoting.h \
	src/config/scene.c src/config/scene.h \
	src/config/scene_builder.c src/config/scene_builder.h \
	src/config/scene_file.c src/config/scene_file.h \
	src/config/schema.c src/config/schema.h \
	src/config/script.c src/config/script.h \
	src/config/sections.c src/config/sections.h \
	src/config/settings.h

unit_tests += tests/config/sections_test
script_tests += tests/config/scene_file_test.sh

nodist_libgravitty_a_SOURCES += builtin_files.c
CLEANFILES += builtin_files.c
builtin_files.c: $(builtin_files) tools/embed.sh Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/tools/embed.sh $(srcdir) $(builtin_files) >$@.tmp && mv $@.tmp $@

EXTRA_DIST += tests/io/cases tests/io/released
