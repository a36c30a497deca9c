# The names and folders in which each shell looks.
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
dist_bashcompletion_DATA = completions/gravitty.bash
dist_zshcompletion_DATA = completions/_gravitty
dist_fishcompletion_DATA = completions/gravitty.fish

libgravitty_a_SOURCES += src/app/complete.c src/app/complete.h
full_tests += tests/shipping/completion_test.sh
