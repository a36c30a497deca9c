libtestsupport_a_SOURCES += tests/support/screen.c tests/support/screen.h
