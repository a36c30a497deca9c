# What the portable file has in place of a machine's locales and terminfo database.
if PORTABLE
gravitty_SOURCES += src/term/bundled/locale.c src/term/bundled/terminfo.c src/term/bundled/wrap.h
nodist_gravitty_SOURCES = terminfo_entries.c
gravitty_LDFLAGS = -Wl,--wrap=setlocale,--wrap=nl_langinfo,--wrap=wcwidth,--wrap=iswprint \
	-Wl,--wrap=wcrtomb,--wrap=wctob,--wrap=btowc,--wrap=getenv,--wrap=setupterm,--wrap=newterm
endif

# Any other TERM passes for xterm-256color.
bundled_terminals = xterm-256color xterm screen-256color screen tmux-256color linux vt100 vt220 dumb
CLEANFILES += terminfo_entries.c terminfo_entries.txt
terminfo_entries.c: Makefile
	$(AM_V_GEN)for name in $(bundled_terminals); do \
		entry=$$(infocmp -0 -q -x -Q2 $$name) || exit; printf '%s\0%s\0' $$name $$entry; \
	done >terminfo_entries.txt
	$(AM_V_at)$(embed_bytes) terminfo_entries terminfo_entries.txt >$@.tmp && mv $@.tmp $@
