libgravitty_a_SOURCES += \
	src/term/cells.h \
	src/term/custody.c src/term/custody.h \
	src/term/display.c src/term/display.h \
	src/term/governor.c src/term/governor.h \
	src/term/input.c src/term/input.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/pairs.c src/term/pairs.h \
	src/term/probe.c src/term/probe.h \
	src/term/sequence.c src/term/sequence.h \
	src/term/surroundings.c src/term/surroundings.h \
	src/term/survey.c src/term/survey.h \
	src/term/terminal.c src/term/terminal.h \
	src/term/tty.c src/term/tty.h \
	src/term/traits.h

unit_tests += tests/term/link_test tests/term/replies_test
