#include "models/gravity/collisions.h"

#include "base/portable_math.h"

/* The most that the repulsion grows from its strength at first touch. No step could follow even
 * this much, and it leaves room to square the speeds that it gives. */
#define MAX_GROWTH 1e30

typedef struct Contact {
    Vector normal; /* From the second body to the first. */
    double ratio;  /* (d - R + t) / t: 1 at first touch, and less within. */
    double floored_ratio;
} Contact;

Collisions collisions_of(const Scene *scene)
{
    const CollisionSettings *settings = collision_settings(scene);
    const double shift = scene->gravity.shift;
    const double turn = settings->static_turn * PI / 180.0;
    return (Collisions){
        .repels = settings->method == COLLISIONS_FORCE || settings->method == COLLISIONS_COMBINED,
        .bounces =
            settings->method == COLLISIONS_REFLECT || settings->method == COLLISIONS_COMBINED,
        .restitution = settings->restitution,
        .power = settings->power,
        .touch_strength = scene->gravity.constant / (shift * shift),
        .reach = portable_pow(shift, 2.0 / settings->power),
        .least_ratio = portable_pow(MAX_GROWTH, -1.0 / settings->power),
        .push = settings->static_push,
        .turn_cosine = portable_cos(turn),
        .turn_sine = portable_sin(turn),
    };
}

bool collisions_check(const Collisions *collisions, const Bodies *bodies, Error *error)
{
    double largest = 0.0;
    double second = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        second = max_double(second, min_double(largest, bodies->radius[i]));
        largest = max_double(largest, bodies->radius[i]);
    }
    if (collisions->repels && largest + second >= REPULSION_MAX_RADII) {
        return error_input(error,
                           "the repulsion needs any two radii to add up to less than %g, and here "
                           "are %g and %g: use a larger unit of length, or "
                           "collisions.method=reflect",
                           REPULSION_MAX_RADII, largest, second);
    }
    return true;
}

static Vector separation_of(const Bodies *bodies, BodyPair pair)
{
    return vector_subtract(vector_at(bodies->position, pair.first),
                           vector_at(bodies->position, pair.second));
}

/* Bodies at the very same place part along x. */
static Vector normal_of(Vector separation)
{
    return vector_direction(separation, (Vector){1, 0, 0});
}

static Contact contact_of(const Collisions *collisions, const Bodies *bodies, BodyPair pair)
{
    const Vector separation = separation_of(bodies, pair);
    const double radii = bodies->radius[pair.first] + bodies->radius[pair.second];
    const double ratio = 1.0 + (vector_length(separation) - radii) / collisions->reach;
    const double lowest = max_double(1.0 - radii / REPULSION_MAX_RADII, collisions->least_ratio);
    return (Contact){normal_of(separation), ratio, max_double(ratio, lowest)};
}

static void repel_from(const Collisions *collisions, Bodies *bodies, size_t target, size_t source,
                       Vector away, double strength)
{
    if (bodies->fixed[source]) {
        away = (Vector){away.x * collisions->turn_cosine - away.y * collisions->turn_sine,
                        away.x * collisions->turn_sine + away.y * collisions->turn_cosine, away.z};
        strength *= collisions->push;
    }
    vector_add_at(bodies->acceleration, target, away, strength * bodies->mass[source]);
}

/* As t^n = s^2, the law's 1 / gap^n is (gap / t)^-n / s^2. */
void collisions_repel(const Collisions *collisions, const BodyPairList *pairs, Bodies *bodies)
{
    for (size_t p = 0; collisions->repels && p < pairs->count; p++) {
        const BodyPair pair = pairs->items[p];
        const Contact contact = contact_of(collisions, bodies, pair);
        const double strength =
            collisions->touch_strength * portable_pow(contact.floored_ratio, -collisions->power);
        repel_from(collisions, bodies, pair.first, pair.second, contact.normal, strength);
        repel_from(collisions, bodies, pair.second, pair.first, vector_scale(contact.normal, -1.0),
                   strength);
    }
}

/* How much of a bounce's change in relative speed falls to `body`. */
static double share_of(const Bodies *bodies, size_t body, size_t other)
{
    if (bodies->fixed[body] || bodies->fixed[other]) {
        return bodies->fixed[body] ? 0.0 : 1.0;
    }
    const double total = bodies->mass[body] + bodies->mass[other];
    return total > 0.0 ? bodies->mass[other] / total : 0.5;
}

void collisions_bounce_pair(Bodies *bodies, BodyPair pair, double restitution, BounceTally *tally)
{
    const size_t i = pair.first;
    const size_t j = pair.second;
    const Vector separation = separation_of(bodies, pair);
    const Vector normal = normal_of(separation);
    const double approach = vector_dot(
        vector_subtract(vector_at(bodies->velocity, j), vector_at(bodies->velocity, i)), normal);
    if (approach > 0.0) {
        const double change = (1.0 + restitution) * approach;
        const double shares[] = {share_of(bodies, i, j), share_of(bodies, j, i)};
        vector_add_at(bodies->velocity, i, normal, change * shares[0]);
        vector_add_at(bodies->velocity, j, normal, -change * shares[1]);
        tally->count++;
        tally->virial += change * vector_dot(separation, normal) *
                         max_double(bodies->mass[i] * shares[0], bodies->mass[j] * shares[1]);
    }
}

void collisions_bounce(const Collisions *collisions, const BodyPairList *pairs, Bodies *bodies,
                       BounceTally *tally)
{
    for (size_t p = 0; collisions->bounces && p < pairs->count; p++) {
        collisions_bounce_pair(bodies, pairs->items[p], collisions->restitution, tally);
    }
}

/* The integral of the repulsion along the line of centres, from first touch. */
double collisions_energy(const Collisions *collisions, const BodyPairList *pairs,
                         const Bodies *bodies)
{
    double energy = 0.0;
    for (size_t p = 0; collisions->repels && p < pairs->count; p++) {
        const BodyPair pair = pairs->items[p];
        const Contact contact = contact_of(collisions, bodies, pair);
        const double growth = portable_pow(contact.floored_ratio, -collisions->power);
        const double work = (growth * contact.floored_ratio - 1.0) / (collisions->power - 1.0) +
                            growth * (contact.floored_ratio - contact.ratio);
        const bool anchored = bodies->fixed[pair.first] || bodies->fixed[pair.second];
        energy += work * bodies->mass[pair.first] * bodies->mass[pair.second] *
                  (anchored ? collisions->push * collisions->turn_cosine : 1.0);
    }
    return energy * collisions->touch_strength * collisions->reach;
}
