/* A key that says it can change in a run must take effect there. */
#include <string.h>

#include "base/scalar.h"
#include "models/rig.h"

typedef struct Change {
    const char *key;
    const char *value;
    const char *scene[4];
    size_t ticks;
} Change;

static const Change changes[] = {
    {"wall.strength", "0", {"splash", "wall.law=quadratic", "wall.distance=5"}, 5},
    {"repel.pull", "1", {"disc"}, 200},
    {"repel.drag", "0.5", {"disc"}, 2},
    {"fluid.play", "off", {"floaty", "fluid.particles=800"}, 400},
};

static uint64_t state_after(const Change *change, bool changed)
{
    Scene *scene = rig_load_scene(change->scene);
    Rig rig = rig_start(scene, 1);
    rig_run(&rig, 1);
    Error error;
    assert_true(!changed || scene_change(scene, change->key, change->value, &error));
    rig_run(&rig, change->ticks);
    uint64_t hash = 0;
    for (size_t i = 0; i < rig.snapshot.records.count; i++) {
        const Vector position = rig_position(&rig, i);
        hash = unit_hash(hash, &position, sizeof position);
    }
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

TEST(every_live_key_alters_the_ticks_that_follow)
{
    const Key *key;
    for (size_t k = 0; (key = schema_key(&scene_schema, k)); k++) {
        bool altered = false;
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            altered |= strcmp(changes[i].key, key->name) == 0 &&
                       state_after(&changes[i], true) != state_after(&changes[i], false);
        }
        if (altered != key->live && !key_is_in(key, "camera") && !key_is_in(key, "look")) {
            fail_msg("%s is not shown to be live", key->name);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_live_key_alters_the_ticks_that_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
