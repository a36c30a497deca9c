/* Random keys, mouse events and resizes in every built-in scene. $STORM_EVENTS and $STORM_SEED make
 * a longer or another storm. */
#include <stdio.h>
#include <stdlib.h>

#include "app/live/session.h"
#include "base/random.h"
#include "base/scalar.h"
#include "models/scene_load.h"

enum {
    USUAL_EVENTS = 120,
    EVENTS_A_FRAME = 30,
    MAX_WINDOW_COLUMNS = 500,
    MAX_WINDOW_ROWS = 200,
};

static uint64_t setting(const char *name, uint64_t usual)
{
    const char *value = getenv(name);
    return value ? strtoull(value, NULL, 10) : usual;
}

static int below(Random *random, size_t limit)
{
    return (int)(random_bits(random) % limit);
}

/* Mostly small, which is quick and has the corner cases. */
static int random_side(Random *random, int most)
{
    const double u = random_unit(random);
    return 1 + (int)(u * u * u * u * most);
}

static void type_key(Session *session, Random *random)
{
    static const char *const sequences[] = {
        "\033OA",       "\033OB", "\033[C",   "\033[D",      "\033[1;2A", "\033[1;2D",
        "\033[H",       "\033[F", "\033[5~",  "\033[99;99~", "\033[0n",   "\033[?62;4c",
        "\033[<0;0;0M", "\033x",  "\303\251", "\377",
    };
    static const char keys[] = "      aaaa..,,[]]rvvvcbgtfpw??h+-<>059ksedjmnoxzAZ\f\r\177";
    if (below(random, 3) == 0) {
        session_type(session, "%s", sequences[below(random, COUNT_OF(sequences))]);
    } else {
        session_type(session, "%c", keys[below(random, sizeof keys - 1)]);
    }
}

static void use_mouse(Session *session, Random *random)
{
    static const int codes[] = {0, 0, 1, 2, 2, 32, 32, 33, 34, 35, 35, 64, 65, 66, 128, 16};
    const ScreenState screen = screen_state(session->terminal.screen);
    const int code = codes[below(random, COUNT_OF(codes))];
    const int column = below(random, (size_t)screen.columns + 2);
    const int row = below(random, (size_t)screen.rows + 2);
    session_mouse(session, code, column, row, code < 32 && below(random, 2));
}

/* Ctrl-L draws a frame even when paused. */
static void await_frame(Session *session)
{
    const size_t before = session->terminal.frames;
    session_type(session, "\f");
    AWAIT(session, session->terminal.frames > before || session->ended);
}

static void blow(Session *session, Random *random, uint64_t events)
{
    for (uint64_t i = 1; i <= events; i++) {
        const int kind = below(random, 100);
        if (kind < 4) {
            const int columns = random_side(random, MAX_WINDOW_COLUMNS);
            session_resize(session, columns, random_side(random, MAX_WINDOW_ROWS));
        } else if (kind < 50) {
            type_key(session, random);
        } else {
            use_mouse(session, random);
        }
        if (i % EVENTS_A_FRAME == 0) {
            await_frame(session);
        }
    }
}

static Session *start(const char *scene, uint64_t seed)
{
    const Persona personas[] = {xterm_persona, text_persona, kitty_persona, mlterm_persona};
    char command[128];
    snprintf(command, sizeof command, "exec \"$GRAVITTY\" %s -r 200 --seed %llu", scene,
             (unsigned long long)seed);
    Session *session = session_start((SessionConfig){.command = command,
                                                     .persona = personas[seed % COUNT_OF(personas)],
                                                     .columns = 30,
                                                     .rows = 10});
    AWAIT(session, session->terminal.frames >= 2);
    return session;
}

TEST(every_scene_rides_out_a_storm)
{
    const char *scene;
    for (size_t i = 0; (scene = scene_builtin_name(i)); i++) {
        const uint64_t seed = setting("STORM_SEED", 1) + i;
        Random random = {.state = seed};
        print_message("# %s, seed %llu\n", scene, (unsigned long long)seed);
        Session *session = start(scene, seed);
        blow(session, &random, setting("STORM_EVENTS", USUAL_EVENTS));
        assert_false(session->ended);
        session_quit(session);
    }
}

TEST(scenes_change_in_the_midst_of_a_storm_and_at_the_extreme_sizes)
{
    const int sizes[][2] = {{1, 1}, {MAX_WINDOW_COLUMNS, 1}, {1, MAX_WINDOW_ROWS}, {2, 2}};
    Random random = {.state = setting("STORM_SEED", 1)};
    Session *session = start("solar", 1);
    session_resize(session, MAX_WINDOW_COLUMNS, MAX_WINDOW_ROWS);
    AWAIT(session, screen_find(session->terminal.screen, "? help") == MAX_WINDOW_ROWS - 1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        session_resize(session, sizes[i][0], sizes[i][1]);
        await_frame(session);
        session_type(session, "\t");
        blow(session, &random, EVENTS_A_FRAME);
    }
    assert_false(session->ended);
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_rides_out_a_storm),
        cmocka_unit_test(scenes_change_in_the_midst_of_a_storm_and_at_the_extreme_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
