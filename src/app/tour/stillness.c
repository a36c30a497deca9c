#include "app/tour/stillness.h"

#include <math.h>

#include "view/camera.h"

static float distance(vec3s a, vec3s b)
{
    return vec3f_length(vec3f_subtract(a, b));
}

/* Each body is paired with the one before it in the list. */
float stillness_measure(Stillness *stillness, const Snapshot *snapshot)
{
    float squares = 0.0f;
    size_t pairs = 0;
    const BodyMotion *partner = NULL;
    vec3s partner_was = {0};
    for (size_t i = 0; i < snapshot->motions.count; i++) {
        const BodyMotion *body = &snapshot->motions.items[i];
        Sighting *slot = &stillness->sightings[body->id % STILLNESS_SLOTS];
        const Sighting last = *slot;
        *slot = (Sighting){true, body->id, body->position};
        if (!last.seen || last.id != body->id) {
            continue;
        }
        if (partner) {
            const float change =
                distance(body->position, partner->position) - distance(last.position, partner_was);
            squares += change * change;
            pairs++;
        }
        partner = body;
        partner_was = last.position;
    }
    return pairs > 0 ? sqrtf(squares / (float)pairs) / framing_radius(&snapshot->framing)
                     : INFINITY;
}
