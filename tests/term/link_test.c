/* The pacer and the governor on a simulated link, in simulated time. */
#include <math.h>

#include "base/random.h"
#include "base/scalar.h"
#include "support/unit.h"
#include "term/governor.h"

static const double STEP = 0.001;
static const double FAIR_RATE = 18.0;
static const double MEGABIT = 1e6 / 8.0;
static const double frame_bytes[] = {130e3, 90e3, 60e3, 35e3, 5e3};

/* A queue that is served at a fixed rate, and then a delay. */
typedef struct Link {
    double bytes_per_second;
    double round_trip;
    double jitter;
    double drawing_seconds; /* For each frame, during which no reply is heard. */
    bool governed;
    bool loses_replies;

    Pacer pacer;
    Governor governor;
    Random random;
    double now;
    double listened_at;
    double free_at;
    double replies[256]; /* When each comes. */
    size_t sent;
    size_t heard;
} Link;

typedef struct Outcome {
    double frame_rate;
    double worst_wait; /* In the queue, behind other frames. */
    int changes;
} Outcome;

static void begin(Link *link)
{
    link->now = link->listened_at = 1000.0;
    link->pacer = (Pacer){.interval = 1.0 / 30.0};
    pacer_expect_replies(&link->pacer, link->round_trip, link->now);
    link->governor = (Governor){.count = COUNT_OF(frame_bytes)};
    for (size_t i = 0; i < COUNT_OF(frame_bytes); i++) {
        link->governor.levels[i].min_rate = FAIR_RATE;
    }
    governor_start(&link->governor, 0, &link->pacer);
}

static void send(Link *link, double bytes)
{
    pacer_sent(&link->pacer, (size_t)bytes, link->now);
    link->free_at = max_double(link->free_at, link->now) + bytes / link->bytes_per_second;
    if (!link->loses_replies) {
        link->replies[link->sent++ % COUNT_OF(link->replies)] =
            link->free_at + link->round_trip + link->jitter * random_unit(&link->random);
    }
}

static Outcome run(Link *link, double seconds)
{
    Outcome outcome = {0};
    const double end = link->now + seconds;
    while ((link->now += STEP) < end) {
        while (link->heard < link->sent &&
               link->replies[link->heard % COUNT_OF(link->replies)] <= link->now) {
            pacer_acknowledged(&link->pacer, link->listened_at, link->now);
            link->heard++;
            if (pacer_wants_ping(&link->pacer, link->now)) {
                send(link, 0.0);
            }
        }
        link->listened_at = link->now;
        if (link->now < pacer_due(&link->pacer)) {
            continue;
        }
        outcome.changes +=
            link->governed && governor_review(&link->governor, &link->pacer, link->now);
        link->now += link->drawing_seconds;
        pacer_frame_made(&link->pacer, link->listened_at, link->now);
        outcome.worst_wait = max_double(outcome.worst_wait, link->free_at - link->now);
        outcome.frame_rate += 1.0 / seconds;
        send(link, frame_bytes[link->governor.level]);
    }
    return outcome;
}

TEST(a_wide_link_carries_every_frame_however_long_it_is)
{
    const double round_trips[] = {0.0002, 0.1, 0.6};
    for (size_t i = 0; i < COUNT_OF(round_trips); i++) {
        Link link = {.bytes_per_second = 50 * MEGABIT, .round_trip = round_trips[i]};
        begin(&link);
        run(&link, 2.0);
        assert_near(run(&link, 20.0).frame_rate, 30.0, 0.1);
    }
}

TEST(a_narrow_link_is_kept_full_with_next_to_no_queue)
{
    const double rates[] = {20 * MEGABIT, 10 * MEGABIT, MEGABIT};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Link link = {.bytes_per_second = rates[i],
                     .round_trip = 0.1,
                     .jitter = 0.01,
                     .drawing_seconds = 0.005};
        begin(&link);
        const Outcome outcome = run(&link, 60.0);
        assert_between(outcome.frame_rate * frame_bytes[0] / rates[i], 0.88, 1.02);
        assert_between(outcome.worst_wait, 0.0, 0.03);
        assert_near(link.pacer.round_trip, 0.105, 0.007);
    }
}

TEST(the_queue_drains_after_the_link_narrows)
{
    Link link = {.bytes_per_second = 50 * MEGABIT, .round_trip = 0.1};
    begin(&link);
    run(&link, 5.0);
    link.bytes_per_second = 5 * MEGABIT;
    assert_between(run(&link, 3.0).worst_wait, 0.0, 1.0);
    assert_between(run(&link, 10.0).worst_wait, 0.0, 0.03);
}

TEST(a_longer_route_is_not_taken_for_a_narrower_link)
{
    Link link = {.bytes_per_second = 50 * MEGABIT, .round_trip = 0.02};
    begin(&link);
    run(&link, 5.0);
    link.round_trip = 0.3;
    run(&link, 12.0);
    assert_near(run(&link, 10.0).frame_rate, 30.0, 0.2);
}

TEST(the_show_outlives_lost_replies)
{
    Link link = {.bytes_per_second = 50 * MEGABIT, .round_trip = 0.1};
    begin(&link);
    run(&link, 2.0);
    link.loses_replies = true;
    run(&link, 1.0);
    link.loses_replies = false;
    run(&link, 7.0);
    assert_near(run(&link, 10.0).frame_rate, 30.0, 0.2);
}

TEST(slow_drawing_is_not_blamed_on_the_link)
{
    Link link = {.bytes_per_second = 200 * MEGABIT,
                 .round_trip = 0.03,
                 .drawing_seconds = 0.15,
                 .governed = true};
    begin(&link);
    assert_int_equal(run(&link, 30.0).changes, 0);
}

TEST(one_stall_does_not_cost_the_picture_its_quality)
{
    Link link = {.bytes_per_second = 50 * MEGABIT, .round_trip = 0.1, .governed = true};
    begin(&link);
    run(&link, 5.0);
    link.free_at = link.now + 1.5;
    assert_int_equal(run(&link, 10.0).changes, 0);
}

TEST(the_governor_finds_the_best_level_that_fits_and_recovers)
{
    const struct {
        double megabits;
        size_t level;
    } stages[] = {{50, 0}, {10, 2}, {1, 4}, {50, 0}, {6, 3}, {50, 0}};
    Link link = {.bytes_per_second = MEGABIT, .round_trip = 0.1, .jitter = 0.004, .governed = true};
    begin(&link);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        link.bytes_per_second = stages[i].megabits * MEGABIT;
        run(&link, 20.0);
        const Outcome outcome = run(&link, 10.0);
        assert_int_equal(link.governor.level, stages[i].level);
        assert_between(outcome.frame_rate, FAIR_RATE, 30.1);
    }
}

TEST(the_governor_does_not_flap_at_any_rate)
{
    for (int step = 0; step < 45; step++) {
        Link link = {.bytes_per_second = 0.5 * MEGABIT * pow(1.1, step),
                     .round_trip = 0.1,
                     .jitter = 0.01,
                     .governed = true};
        begin(&link);
        run(&link, 30.0);
        assert_in_range(run(&link, 120.0).changes, 0, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_link_carries_every_frame_however_long_it_is),
        cmocka_unit_test(a_narrow_link_is_kept_full_with_next_to_no_queue),
        cmocka_unit_test(the_queue_drains_after_the_link_narrows),
        cmocka_unit_test(a_longer_route_is_not_taken_for_a_narrower_link),
        cmocka_unit_test(the_show_outlives_lost_replies),
        cmocka_unit_test(slow_drawing_is_not_blamed_on_the_link),
        cmocka_unit_test(one_stall_does_not_cost_the_picture_its_quality),
        cmocka_unit_test(the_governor_finds_the_best_level_that_fits_and_recovers),
        cmocka_unit_test(the_governor_does_not_flap_at_any_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
