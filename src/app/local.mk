bin_PROGRAMS += gravitty
gravitty_SOURCES = src/main.c
gravitty_LDADD = $(product_libraries)

libgravitty_a_SOURCES += \
	src/app/annotator.c src/app/annotator.h \
	src/app/batch.c src/app/batch.h \
	src/app/script/director.c src/app/script/director.h \
	src/app/driver.c src/app/driver.h \
	src/app/driver/acting.c src/app/driver/acting.h \
	src/app/driver/publishing.c src/app/driver/runs.c \
	src/app/script/keyframes.c src/app/script/keyframes.h \
	src/app/files/clobber.c src/app/files/clobber.h \
	src/app/files/ffmpeg.c src/app/files/ffmpeg.h \
	src/app/inspection.c src/app/inspection.h \
	src/app/option_table.c src/app/option_table.h \
	src/app/options.c src/app/options.h \
	src/app/plan.c src/app/plan.h \
	src/app/producer.c src/app/producer.h \
	src/app/progress.c src/app/progress.h \
	src/app/run.c src/app/run.h \
	src/app/save.c src/app/save.h \
	src/app/files/sequence.c src/app/files/sequence.h \
	src/app/files/sink.c src/app/files/sink.h \
	src/app/still.c src/app/still.h \
	src/app/files/staged_file.c src/app/files/staged_file.h \
	src/app/stats.c src/app/stats.h \
	src/app/script/take.c src/app/script/take.h \
	src/app/config/config_file.c src/app/config/config_file.h \
	src/app/tour/stillness.c src/app/tour/stillness.h \
	src/app/tour/tour.c src/app/tour/tour.h \
	src/app/viewer.c src/app/viewer.h

dist_man_MANS += man/gravitty.1

unit_tests += \
	tests/app/annotator_test \
	tests/app/camera_keys_test \
	tests/app/config/live_test \
	tests/app/driver_test \
	tests/app/tour/tour_test \
	tests/app/take_test
script_tests += \
	tests/app/annotations_test.sh \
	tests/app/batch_test.sh \
	tests/app/config/config_test.sh \
	tests/app/films_test.sh \
	tests/app/tour/reel_test.sh \
	tests/app/hashes_test.sh \
	tests/app/manual_test.sh \
	tests/app/output_files_test.sh \
	tests/app/refusal_test.sh \
	tests/app/same_bytes_test.sh \
	tests/app/script_test.sh
full_tests += tests/app/film_colors_test.sh tests/app/pipelines_test.sh

EXTRA_DIST += tests/app/hashes
.PHONY: renew-hashes
renew-hashes: gravitty
	for kind in state pixels formats; do \
		GRAVITTY=./gravitty $(srcdir)/tests/app/hashes/print.sh $$kind >hashes.tmp && \
		mv hashes.tmp $(srcdir)/tests/app/hashes/$$kind.txt || exit; \
	done
