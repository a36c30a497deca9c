# Drivers are built on demand by the scripts beside them, which find the peers and pass
# PEER_CPPFLAGS and PEER_LIBS. No peer is ever linked into the product.
EXTRA_DIST += bench/cases $(srcdir)/bench/*.sh $(srcdir)/bench/*.cpp
bench_sources = bench/measure.c bench/measure.h
bench_cppflags = $(AM_CPPFLAGS) $(PEER_CPPFLAGS)
bench_libraries = $(product_libraries) $(PEER_LIBS)
chafa_peer_sources = bench/chafa_peer.c bench/chafa_peer.h bench/bench_scene.c bench/bench_scene.h

EXTRA_PROGRAMS += bench/limits
bench_limits_SOURCES = bench/limits.c $(bench_sources)
bench_limits_CPPFLAGS = $(bench_cppflags)
bench_limits_LDADD = $(bench_libraries)
