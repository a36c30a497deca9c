#include "models/action_text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"
#include "base/vector.h"

/* No number of an action is larger, so that products of a few are finite floats. */
#define LARGEST 1e9

/* Stage units. A line of sight is stated by where it meets the plane z = 0, if that is this near.
 */
static const float PLANE_REACH = 50.0f * STAGE_RADIUS;
static const float DEFAULT_HEIGHT = 5.0f * STAGE_RADIUS;

static const char *const phase_names[] = {"", "begin", "move", "end"};

typedef struct Words {
    const char *word; /* NULL past the last. */
    char *rest;
} Words;

static void next_word(Words *words)
{
    words->word = strtok_r(NULL, " \t,", &words->rest);
}

static bool take_word(Words *words, const char *word)
{
    const bool matches = words->word && strcasecmp(words->word, word) == 0;
    if (matches) {
        next_word(words);
    }
    return matches;
}

static bool take_number(Words *words, double *value)
{
    double number;
    if (!words->word || !text_to_real(words->word, &number) || fabs(number) > LARGEST) {
        return false;
    }
    *value = number;
    next_word(words);
    return true;
}

/* Returns how many there were, of at most `most`. */
static size_t take_floats(Words *words, float *values, size_t most)
{
    size_t count = 0;
    for (double number; count < most && take_number(words, &number); count++) {
        values[count] = (float)number;
    }
    return count;
}

static bool read_name(const char *word, const Binding *table, Action *action, Error *error)
{
    Suggestion suggestion = {.word = word};
    for (const Binding *row = table; row->name; row++) {
        if (row->to_model && strcasecmp(row->name, word) == 0) {
            action->name = row->name;
            return true;
        }
        if (row->to_model) {
            suggestion_offer(&suggestion, row->name);
        }
    }
    return error_input(error, "this model has no action '%.60s'; did you mean '%s'?", word,
                       suggestion.nearest);
}

static bool read_details(Words *words, Action *action)
{
    take_number(words, &action->amount);
    for (size_t phase = DRAG_BEGIN; phase < COUNT_OF(phase_names) && !action->phase; phase++) {
        action->phase = take_word(words, phase_names[phase]) ? (DragPhase)phase : DRAG_NONE;
    }
    vec3s at = {{0}};
    if (take_word(words, "at") && take_floats(words, at.raw, 3) < 2) {
        return false;
    }
    vec3s eye = vec3f(at.x, at.y, fabsf(at.z) * 2.0f + DEFAULT_HEIGHT);
    float by[2] = {0};
    if ((take_word(words, "from") && take_floats(words, eye.raw, 3) < 3) ||
        (take_word(words, "by") && take_floats(words, by, 2) < 2)) {
        return false;
    }
    const vec3s sight = vec3f_subtract(at, eye);
    const float length = vec3f_length(sight);
    const vec3s direction =
        length > 1e-9f ? vec3f_scale(sight, 1.0f / length) : vec3f(0.0f, 0.0f, -1.0f);
    action->start = action->ray = (Ray){eye, direction};
    action->x = by[0];
    action->y = by[1];
    return !words->word;
}

bool action_parse(const char *text, const Binding *table, Action *action, Error *error)
{
    char copy[ACTION_TEXT_BYTES];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy) {
        return error_input(error, "the action is past the limit of %zu bytes", sizeof copy - 1);
    }
    *action = (Action){0};
    Words words = {0};
    const char *name = strtok_r(copy, " \t,", &words.rest);
    if (!read_name(name ? name : "", table, action, error)) {
        return false;
    }
    next_word(&words);
    if (!read_details(&words, action)) {
        return error_input(error,
                           "cannot read '%.80s'; expected NAME [AMOUNT] [begin|move|end] "
                           "[at X Y [Z]] [from X Y Z] [by X Y]",
                           text);
    }
    const bool is_shape = action->amount >= 1e-6 && action->amount <= 1e6;
    return (strcmp(action->name, "resize") != 0 && strcmp(action->name, "window") != 0) ||
           is_shape ||
           error_input(error, "%s takes a width over a height, such as 1.78", action->name);
}

/* Adding 0 turns -0 into 0. */
static double rounded(double value, double steps)
{
    return clamp_double(round(value * steps) / steps, -LARGEST, LARGEST) + 0.0;
}

static int print_ray(Ray ray, char *text, size_t room)
{
    const float to_plane = -ray.origin.z / ray.direction.z;
    const bool meets = to_plane > 0.0f &&
                       vec3f_length(vec3f_along(ray.origin, ray.direction, to_plane)) < PLANE_REACH;
    const float along = meets ? to_plane : max_float(vec3f_length(ray.origin), 1.0f);
    const vec3s at = vec3f_along(ray.origin, ray.direction, along);
    char depth[REAL_TEXT_BYTES] = "";
    if (!meets) {
        snprintf(depth, sizeof depth, " %g", rounded(at.z, 1e3));
    }
    const vec3s eye = ray.origin;
    return snprintf(text, room, " at %g %g%s from %g %g %g", rounded(at.x, 1e3), rounded(at.y, 1e3),
                    depth, rounded(eye.x, 10), rounded(eye.y, 10),
                    rounded(eye.z, fabsf(eye.z) < 1.0f ? 1e3 : 10));
}

void action_print(const Action *action, char text[ACTION_TEXT_BYTES])
{
    int length = snprintf(text, ACTION_TEXT_BYTES, "%.31s", action->name);
    if (action->amount != 0.0) {
        length += snprintf(text + length, REAL_TEXT_BYTES, " %.7g", action->amount);
    }
    if (action->phase != DRAG_NONE) {
        length += snprintf(text + length, REAL_TEXT_BYTES, " %s", phase_names[action->phase]);
    }
    if (vec3f_length(action->ray.direction) > 0.0f) {
        length += print_ray(action->ray, text + length, ACTION_TEXT_BYTES / 2);
    }
    if (action->phase == DRAG_NONE && (action->x != 0.0f || action->y != 0.0f)) {
        snprintf(text + length, ACTION_TEXT_BYTES - (size_t)length, " by %g %g", action->x,
                 action->y);
    }
}
