#include "models/fluid/fixture.h"

#include "base/scalar.h"

Rig fixture_start_with(const Scene *scene, uint64_t seed, float aspect, Compute compute)
{
    Error error;
    Rig rig = {
        .model = model_create(&(ModelConfig){scene, compute, seed, aspect, false, false}, &error)};
    if (!rig.model) {
        fail_msg("%s", error.message);
    }
    rig_run(&rig, 0);
    return rig;
}

Rig fixture_start(const Scene *scene, uint64_t seed)
{
    const Compute compute = unit_compute(1);
    Rig rig = fixture_start_with(scene, seed, BATH_ASPECT, compute);
    rig.pool = compute.pool;
    return rig;
}

Vector fixture_size(const Rig *rig)
{
    const vec2s extent = rig->snapshot.framing.extent;
    return (Vector){2.0 * extent.x, 2.0 * extent.y, 0.0};
}

Ray fixture_ray(const Rig *rig, Vector place)
{
    const vec2s extent = rig->snapshot.framing.extent;
    return rig_ray_at((float)place.x - extent.x, (float)place.y - extent.y);
}

void fixture_key(Rig *rig, char key, Vector place)
{
    rig_press(rig, key, fixture_ray(rig, place));
}

void fixture_drag(Rig *rig, const char *name, Vector from, Vector to, size_t ticks)
{
    Action action = {name, .phase = DRAG_BEGIN, .start = fixture_ray(rig, from),
                     .ray = fixture_ray(rig, from)};
    rig_apply(rig, action);
    action.phase = DRAG_MOVE;
    for (size_t tick = 1; tick <= ticks; tick++) {
        const Vector step = vector_scale(vector_subtract(to, from), (double)tick / (double)ticks);
        action.ray = fixture_ray(rig, vector_add(from, step));
        Error error;
        assert_true(model_apply(rig->model, &action, &error) && model_tick(rig->model, &error));
    }
    action.phase = DRAG_END;
    action.ray = fixture_ray(rig, to);
    rig_apply(rig, action);
}

static Vector random_place(const Rig *rig, Random *random, double height_share)
{
    Vector place = fixture_size(rig);
    place.x *= random_unit(random);
    place.y *= height_share * random_unit(random);
    return place;
}

static Vector random_body(const Rig *rig, Random *random)
{
    return ring_center(
        fixture_ring(rig, (size_t)(random_unit(random) * (double)fixture_blob_count(rig))));
}

size_t fixture_roughhouse(Rig *rig, Random *random)
{
    const double choice = random_unit(random);
    const size_t dragging = 6 + (size_t)(random_bits(random) % 30);
    const size_t watching = (size_t)(random_bits(random) % 15);
    const Vector from = choice < 0.7 ? random_body(rig, random) : random_place(rig, random, 0.3);
    const Vector to = choice < 0.35 ? random_body(rig, random) : random_place(rig, random, 1.0);
    fixture_drag(rig, "grab", from, to, dragging);
    rig_run(rig, watching);
    return dragging + watching;
}

size_t fixture_water_count(const Rig *rig)
{
    const BodyRecordList *records = &rig->snapshot.records;
    size_t count = 0;
    while (count < records->count && records->items[count].kind == BODY_FLUID) {
        count++;
    }
    return count;
}

size_t fixture_blob_count(const Rig *rig)
{
    const BodyRecordList *records = &rig->snapshot.records;
    return records->count ? records->items[records->count - 1].group : 0;
}

Ring fixture_ring(const Rig *rig, size_t blob)
{
    Ring ring = {0};
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const BodyRecord *record = &rig->snapshot.records.items[i];
        if (record->kind == BODY_BLOB && record->group == blob + 1) {
            ring.points = ring.points ? ring.points : record;
            assert_true(record == ring.points + ring.count++);
        }
    }
    assert_non_null(ring.points);
    return ring;
}

static Vector ring_point(Ring ring, size_t index)
{
    const double *position = ring.points[index % ring.count].position;
    return (Vector){position[0], position[1], 0.0};
}

Vector ring_center(Ring ring)
{
    Vector sum = {0};
    for (size_t i = 0; i < ring.count; i++) {
        sum = vector_add(sum, ring_point(ring, i));
    }
    return vector_scale(sum, 1.0 / (double)ring.count);
}

double ring_area(Ring ring)
{
    double area = 0.0;
    for (size_t i = 0; i < ring.count; i++) {
        area += 0.5 * vector_cross(ring_point(ring, i), ring_point(ring, i + 1)).z;
    }
    return area;
}

/* By the angle that the ring sweeps round the point. */
bool ring_holds(Ring ring, const double point[3])
{
    const Vector origin = {point[0], point[1], 0.0};
    double swept = 0.0;
    for (size_t i = 0; i < ring.count; i++) {
        const Vector from = vector_subtract(ring_point(ring, i), origin);
        const Vector to = vector_subtract(ring_point(ring, i + 1), origin);
        swept += atan2(vector_cross(from, to).z, vector_dot(from, to));
    }
    return fabs(swept) > PI;
}

static bool straddles(Ring a, size_t i, Ring b, size_t j)
{
    const Vector start = ring_point(a, i);
    const Vector edge = vector_subtract(ring_point(a, i + 1), start);
    return vector_cross(edge, vector_subtract(ring_point(b, j), start)).z *
               vector_cross(edge, vector_subtract(ring_point(b, j + 1), start)).z <
           0.0;
}

static bool rings_meet(Ring a, Ring b)
{
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            if (straddles(a, i, b, j) && straddles(b, j, a, i)) {
                return true;
            }
        }
    }
    return a.points != b.points && ring_holds(a, b.points[0].position);
}

bool fixture_is_tangled(const Rig *rig)
{
    for (size_t a = 0; a < fixture_blob_count(rig); a++) {
        for (size_t b = 0; b < fixture_blob_count(rig); b++) {
            if (rings_meet(fixture_ring(rig, a), fixture_ring(rig, b))) {
                return true;
            }
        }
    }
    return false;
}

size_t fixture_water_in_bodies(const Rig *rig)
{
    const size_t water = fixture_water_count(rig);
    size_t count = 0;
    for (size_t blob = 0; blob < fixture_blob_count(rig); blob++) {
        const Ring ring = fixture_ring(rig, blob);
        for (size_t i = 0; i < water; i++) {
            count += ring_holds(ring, rig->snapshot.records.items[i].position);
        }
    }
    return count;
}

void fixture_assert_contained(const Rig *rig)
{
    const Vector size = fixture_size(rig);
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        assert_between(rig_position(rig, i).x, 0.0, size.x);
        assert_between(rig_position(rig, i).y, 0.0, size.y);
        assert_between(vector_length(rig_velocity(rig, i)), 0.0, 200.0);
    }
}
