/* Reads the bytes as select.where and as select.pick, against a few particles. What is printed of a
 * selection must read back the same. */
#include <string.h>

#include "fuzz/harness.h"
#include "view/inspect/filter.h"
#include "view/inspect/readout.h"

enum {
    ROWS = 4
};

static DataFrame *make_frame(void)
{
    static const ExtraColumns extras = {{"q", "fx", "fy", "fz", "resname"}, {[4] = true}, 5, true};
    static const char *const names[ROWS] = {"H", "Fe", "", "a, b"};
    DataFrame *frame = calloc(1, sizeof *frame);
    Error error;
    REQUIRE(frame && data_frame_reset(frame, 0, &extras, &error));
    for (size_t row = 0; row < ROWS; row++) {
        REQUIRE(data_frame_add_row(frame, &error) &&
                data_frame_set_name(frame, row, names[row], &error) &&
                data_frame_set(frame, COLUMN_X, row, (double)row, &error));
    }
    return frame;
}

static void check_where(const char *text, const ParticleData *data)
{
    static Filter filters[2];
    memset(filters, 0, sizeof filters);
    Error error = {0};
    if (!filter_compile(&filters[0], text, data, &error)) {
        require_refusal(&error);
        return;
    }
    char printed[2 * SETTING_TEXT_BYTES];
    REQUIRE(where_print(&filters[0].where, printed, sizeof printed));
    REQUIRE(filter_compile(&filters[1], printed, data, &error));
    REQUIRE(filters[0].where.count == filters[1].where.count);
    bool passes[2][ROWS];
    memset(passes, true, sizeof passes);
    for (size_t i = 0; i < 2; i++) {
        filter_test(&filters[i], data, 0, ROWS, passes[i]);
    }
    REQUIRE(memcmp(passes[0], passes[1], ROWS) == 0);

    const LegendCategory iron = {"element", COLUMN_NAME, "Fe", 0.0};
    if (filter_toggle(&filters[0], &iron, printed, SETTING_TEXT_BYTES, &error)) {
        REQUIRE(filter_compile(&filters[1], printed, data, &error));
        REQUIRE(filter_hides(&filters[0], &iron) != filter_hides(&filters[1], &iron));
    }
}

static void check_picks(const char *text, const ParticleData *data)
{
    static Snapshot snapshot;
    Picks picks;
    Error error = {0};
    if (!picks_parse(text, &picks, &error)) {
        require_refusal(&error);
        return;
    }
    snapshot_clear(&snapshot);
    readout_add(&picks, (OptionalId){true, 1}, data, &snapshot);
    char toggled[SETTING_WORD_BYTES];
    picks_toggle(&picks, data, 2, toggled);
    REQUIRE(picks_parse(toggled, &picks, &error));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    char text[SETTING_TEXT_BYTES] = "";
    memcpy(text, bytes, min_size(length, sizeof text - 1));
    DataFrame *frame = make_frame();
    const ParticleData data = particle_data_of(frame);
    check_where(text, &data);
    check_picks(text, &data);
    data_frame_destroy(frame);
    return 0;
}
