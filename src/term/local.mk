libgravitty_a_SOURCES += \
	src/term/cells.h \
	src/term/tty_guard.c src/term/tty_guard.h \
	src/term/display.c src/term/display.h \
	src/term/governor.c src/term/governor.h \
	src/term/input.c src/term/input.h \
	src/term/kitty.c src/term/kitty.h \
	src/term/link.c src/term/link.h \
	src/term/modes.c src/term/modes.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/pairs.c src/term/pairs.h \
	src/term/probe.c src/term/probe.h \
	src/term/quirks.c src/term/quirks.h \
	src/term/sequence.c src/term/sequence.h \
	src/term/environment.c src/term/environment.h \
	src/term/capabilities.c src/term/capabilities.h \
	src/term/terminal.c src/term/terminal.h \
	src/term/tmux.c src/term/tmux.h \
	src/term/tmux_status.c src/term/tmux_status.h \
	src/term/tty.c src/term/tty.h \
	src/term/traits.h

unit_tests += tests/term/capabilities_test tests/term/link_test tests/term/replies_test
