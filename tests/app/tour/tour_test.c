/* The tour, in the driver and on a pty. */
#include "app/driver.h"
#include "app/live/session.h"
#include "base/scalar.h"

typedef struct Show {
    Options options;
    Scene *scene;
    Driver driver;
    PublishedFrame frame;
    Error error;
} Show;

static void start(Show *show, const char *scene, double seconds)
{
    *show = (Show){.options = {.scene.source = scene, .tour = seconds}};
    show->scene = scene_load(&show->options.scene, &show->error);
    const ModelConfig config = {.compute = unit_compute(1), .seed = 5, .aspect = 1.6f};
    assert_true(driver_start(&show->driver, &show->options, show->scene, config, 60, &show->error));
}

static const Direction *go_to(Show *show, uint64_t frame)
{
    driver_aim(&show->driver, frame);
    while (driver_is_behind(&show->driver)) {
        assert_true(driver_tick(&show->driver, &show->error));
    }
    assert_true(driver_publish(&show->driver, SNAPSHOT_PICTURE, &show->frame, &show->error));
    return &show->frame.direction;
}

static void finish(Show *show)
{
    Pool *pool = show->driver.playlist.config.compute.pool;
    published_frame_release(&show->frame);
    driver_release(&show->driver);
    scene_destroy(show->scene);
    pool_destroy(pool);
}

TEST(a_scene_fades_out_under_a_moving_camera_and_the_next_fades_in)
{
    Show show;
    start(&show, "eight", 4.0);
    const Direction first = *go_to(&show, 0);
    assert_near(first.fade, 0.0, 0.0);
    assert_near(go_to(&show, 120)->fade, 0.0, 0.0);
    assert_true(show.frame.direction.course.spun > first.course.spun + 1.0);
    assert_true(show.frame.direction.course.approach != first.course.approach);
    assert_between(go_to(&show, 220)->fade, 0.3, 0.7);
    assert_true(show.frame.run->is_own);
    assert_near(go_to(&show, 240)->fade, 1.0, 0.0);
    assert_false(show.frame.run->is_own);
    assert_between(go_to(&show, 260)->fade, 0.3, 0.7);
    assert_int_equal(show.frame.snapshot.tick, 20);
    assert_near(go_to(&show, 300)->fade, 0.0, 0.0);
    finish(&show);
}

static uint64_t seconds_in(const char *scene)
{
    Show show;
    start(&show, scene, 30.0);
    uint64_t seconds = 0;
    while (go_to(&show, 60 * seconds) && show.frame.scene_changes == 0) {
        seconds++;
    }
    finish(&show);
    return seconds;
}

/* The disc's crystal goes on turning, and the planets are slow from the start. */
TEST(a_scene_that_has_settled_is_left_early)
{
    assert_in_range(seconds_in("disc"), 8, 15);
    assert_int_equal(seconds_in("eight"), 30);
    assert_int_equal(seconds_in("planets"), 30);
}

TEST(a_touch_undoes_the_fade_and_holds_the_scene_and_the_camera)
{
    Show show;
    start(&show, "eight", 4.0);
    const double spun = go_to(&show, 230)->course.spun;
    tour_touch(&show.driver.tour, show.driver.clock);
    assert_near(go_to(&show, 231)->fade, 0.0, 0.0);
    assert_near(go_to(&show, 229 + 60 * TOUR_HOLD_SECONDS)->course.spun, spun, 0.0);
    assert_int_equal(show.frame.scene_changes, 0);
    assert_false(go_to(&show, 231 + 60 * TOUR_HOLD_SECONDS)->held);
    assert_int_equal(show.frame.scene_changes, 1);
    finish(&show);
}

/* The tour's own count is put a century on, where a float or 32 bits would have worn out. */
TEST(each_round_has_other_seeds_however_old_the_tour)
{
    const uint64_t century = UINT64_C(60) * 86400 * 36525;
    Show show;
    start(&show, "splash", 0.1);
    show.driver.tour.elapsed = century;
    go_to(&show, century + 3);
    const vec3s place = show.frame.snapshot.spheres.items[5].center;
    const double spun = show.frame.direction.course.spun;
    assert_int_equal(show.frame.run->seed, 5);
    go_to(&show, century + 6 * show.driver.playlist.length + 3);
    assert_true(show.frame.run->is_own);
    assert_int_equal(show.frame.snapshot.tick, 3);
    assert_int_equal(show.frame.run->seed, 6);
    assert_near(show.frame.direction.course.spun, spun, 0.0);
    assert_true(show.frame.snapshot.spheres.items[5].center.x != place.x);
    finish(&show);
}

TEST(it_moves_on_live_until_a_key_holds_it)
{
    Session *session = session_run(text_persona, RUN "eight --tour=0.5");
    AWAIT(session, session_shows(session, " tour "));
    AWAIT(session, !session_shows(session, " eight "));
    session_type(session, "b");
    AWAIT(session, session_shows(session, "tour held"));
    session_run_for(session, 0.8);
    AWAIT(session, session_shows(session, "tour held"));
    session_quit(session);
}

TEST(it_goes_on_after_a_scene_has_halted)
{
    Session *session = session_run(text_persona, "printf 'x,y\\n-.1,0\\n.1,0\\n' >meet.csv; " RUN
                                                 "meet.csv --tour=3");
    AWAIT(session, session_shows(session, "meet.csv"));
    AWAIT(session, session_shows(session, "splash"));
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_fades_out_under_a_moving_camera_and_the_next_fades_in),
        cmocka_unit_test(a_scene_that_has_settled_is_left_early),
        cmocka_unit_test(a_touch_undoes_the_fade_and_holds_the_scene_and_the_camera),
        cmocka_unit_test(each_round_has_other_seeds_however_old_the_tour),
        cmocka_unit_test(it_moves_on_live_until_a_key_holds_it),
        cmocka_unit_test(it_goes_on_after_a_scene_has_halted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
