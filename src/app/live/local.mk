libgravitty_a_SOURCES += \
	src/app/live/caption.c src/app/live/caption.h \
	src/app/live/choice.c src/app/live/choice.h \
	src/app/live/knobs/completion.c src/app/live/knobs/completion.h \
	src/app/live/controls.c src/app/live/controls.h \
	src/app/live/exchange.c src/app/live/exchange.h \
	src/app/live/fit.c src/app/live/fit.h \
	src/app/live/gestures.c src/app/live/gestures.h \
	src/app/live/quality.c src/app/live/quality.h \
	src/app/live/inspector.c src/app/live/inspector.h \
	src/app/live/live.c src/app/live/live.h \
	src/app/live/painter.c src/app/live/painter.h \
	src/app/live/knobs/panel.c src/app/live/knobs/panel.h \
	src/app/live/player.c src/app/live/player.h \
	src/app/live/knobs/prompt.c src/app/live/knobs/prompt.h \
	src/app/live/tuning.c src/app/live/tuning.h \
	src/app/live/report.c src/app/live/report.h \
	src/app/live/simulator.c src/app/live/simulator.h \
	src/app/live/startup.c src/app/live/startup.h

libtestsupport_a_SOURCES += \
	tests/app/live/pretender.c tests/app/live/pretender.h \
	tests/app/live/session.c tests/app/live/session.h
unit_tests += \
	tests/app/live/controls_test \
	tests/app/live/fit_test \
	tests/app/live/inspector_test \
	tests/app/live/playback_test \
	tests/app/live/record_test \
	tests/app/live/slow_link_test \
	tests/app/live/still_test \
	tests/app/live/storm_test \
	tests/app/live/terminals_test \
	tests/app/live/tuning_test \
	tests/app/live/ways_out_test

test_tools += tests/app/live/relay tests/app/live/tmux_cases tests/app/live/viewer
full_tests += \
	tests/app/live/long_storm_test.sh \
	tests/app/live/multiplexer_test.sh \
	tests/app/live/ssh_test.sh \
	tests/app/live/tmux_test.sh
EXTRA_DIST += tests/app/live/sshd.sh tests/support/tmux.sh
