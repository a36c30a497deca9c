AC_PREREQ([2.69])
AC_INIT([gravitty], [0.2.0])
AC_CONFIG_SRCDIR([src/base/pool.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O3 -g}"
AC_PROG_CC
dnl Kernels are written with the vector extensions and the attributes of these two.
AC_MSG_CHECKING([whether $CC is gcc 8 or clang 7, or newer])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined(__clang__) ? __clang_major__ < 7 : __GNUC__ < 8
#error too old
#endif
]])], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])
  AC_MSG_ERROR([this compiler is too old: `$CC --version 2>&1 | sed 1q`
gravitty needs gcc 8 or clang 7, or newer. Name one with CC=, or use the portable file
(docs/install.md).])])
AC_C_BIGENDIAN([AC_MSG_ERROR([gravitty needs a little-endian CPU])], [:], [:], [:])
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
AC_SUBST([ARFLAGS], [cr])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian package pkg-config)])])

AC_ARG_ENABLE([portable], [AS_HELP_STRING([--enable-portable=FILE],
  [build in a UTF-8 locale, terminfo entries, and FILE, the notices of the static libraries; see
  ./quickstart portable])], [], [enable_portable=no])
AS_IF([test "$enable_portable" != no], [AS_IF([test -f "$enable_portable"],
  [AC_SUBST([LIBRARY_NOTICES], [$enable_portable])],
  [AC_MSG_ERROR([--enable-portable needs a file of notices; ./quickstart portable makes one])])])
AM_CONDITIONAL([PORTABLE], [test "$enable_portable" != no])

missing= library_cflags= LIBRARY_LIBS=
AC_DEFUN([GRAVITTY_MISS], [missing="$missing
  $1 (Debian package $2)"])
dnl GRAVITTY_NEED(PREFIX, MODULE, PACKAGE): a library that pkg-config knows.
AC_DEFUN([GRAVITTY_NEED], [GRAVITTY_NEED_HEADERS($@)
  LIBRARY_LIBS="$LIBRARY_LIBS $$1_LIBS"])
dnl The same, for one that is not linked.
AC_DEFUN([GRAVITTY_NEED_HEADERS], [PKG_CHECK_MODULES([$1], [$2],
  [library_cflags="$library_cflags $$1_CFLAGS"], [GRAVITTY_MISS([$2], [$3])])])
dnl GRAVITTY_NEED_PLAIN(NAME, FUNCTION, PACKAGE): one that pkg-config does not know.
AC_DEFUN([GRAVITTY_NEED_PLAIN], [AC_CHECK_LIB([$1], [$2],
  [LIBRARY_LIBS="$LIBRARY_LIBS -l$1"], [GRAVITTY_MISS([lib$1], [$3])])])

dnl A library is one row, above any that it needs. quickstart and the portable file take their
dnl packages from here, and a test holds debian/control to them.
GRAVITTY_NEED([NCURSES], [ncursesw], [libncurses-dev])
GRAVITTY_NEED([SIXEL], [libsixel], [libsixel-dev])
GRAVITTY_NEED([INIH], [inih], [libinih-dev])
GRAVITTY_NEED([PNG], [libpng], [libpng-dev])
GRAVITTY_NEED([ZLIB], [zlib], [zlib1g-dev])
GRAVITTY_NEED([LZMA], [liblzma], [liblzma-dev])
GRAVITTY_NEED([ZSTD], [libzstd], [libzstd-dev])
GRAVITTY_NEED_PLAIN([bz2], [BZ2_bzDecompress], [libbz2-dev])
GRAVITTY_NEED_PLAIN([csv], [csv_parse], [libcsv-dev])
GRAVITTY_NEED_HEADERS([CGLM], [cglm], [libcglm-dev])
GRAVITTY_NEED_HEADERS([STB], [stb], [libstb-dev])
AS_IF([test "$enable_portable" != no], [
GRAVITTY_NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev]) dnl For the portable file alone.
])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])
AC_SUBST([LIBRARY_LIBS])

PKG_CHECK_MODULES([TESTING], [cmocka vterm], [can_test=yes],
  [can_test=no
   AC_MSG_WARN([make check needs cmocka and vterm (Debian packages libcmocka-dev, libvterm-dev)])])
AM_CONDITIONAL([CAN_TEST], [test "$can_test" = yes])

dnl Libraries' headers are not held to our warnings. ncurses asks for _XOPEN_SOURCE only to have its
dnl wide characters, and on macOS and the BSDs that would hide all that came after 2001.
LIBRARY_CPPFLAGS=`echo " $library_cflags $TESTING_CFLAGS" |
  sed 's/ -I/ -isystem /g; s/ -D_XOPEN_SOURCE=600//'`" -DNCURSES_WIDECHAR=1"
AC_SUBST([LIBRARY_CPPFLAGS])

dnl glibc before 2.34 keeps these apart.
AC_SEARCH_LIBS([shm_open], [rt])
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_ENABLE([linux], [AS_HELP_STRING([--disable-linux],
  [use only POSIX, as on other systems: no framebuffer, and no heed to CPU affinity])],
  [], [AS_CASE([$host_os], [linux*], [enable_linux=yes], [enable_linux=no])])
AS_IF([test "$enable_linux" = yes], [AC_CHECK_HEADER([linux/fb.h], [], [AC_MSG_ERROR(
  [Linux's headers are missing (package linux-libc-dev or linux-headers); or use --disable-linux])])])
AM_CONDITIONAL([LINUX], [test "$enable_linux" = yes])

AM_CONDITIONAL([NEVER], [false])
AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])

dnl Before 10, gcc warns of `small += 1` and of designated initializers that are right.
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if !defined(__clang__) && __GNUC__ < 10
#error old
#endif
]])], [], [FALSE_WARNINGS='-Wno-conversion -Wno-sign-conversion -Wno-missing-field-initializers'])
AC_SUBST([FALSE_WARNINGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
