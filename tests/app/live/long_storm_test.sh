#!/usr/bin/env bash
# The storm of storm_test.c, for longer and with other seeds.
STORM_EVENTS=900 STORM_SEED=102 exec "$BUILD_DIR/tests/app/live/storm_test"
