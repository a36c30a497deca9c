#include "models/fluid/plain.h"

#include <stdlib.h>
#include <string.h>

#define LIST_RADIUS 1.3f

static void require(bool succeeded)
{
    if (!succeeded) {
        abort();
    }
}

static int cell_along(float place, float half_size, int cells)
{
    return clamp_int((int)((place + half_size) / LIST_RADIUS), 0, cells - 1);
}

static void list_from_cell(Plain *plain, int index, int cell)
{
    PlainParticle *all = plain->particles.items;
    PlainParticle *one = &all[index];
    for (int j = plain->cell_heads.items[cell]; j >= 0; j = all[j].next_in_cell) {
        const bool ignored = (one->ignores & all[j].category) || (all[j].ignores & one->category);
        if (j != index && !ignored &&
            glms_vec2_distance2(one->position, all[j].position) < LIST_RADIUS * LIST_RADIUS) {
            require(one->neighbour_count < PLAIN_MAX_NEIGHBOURS);
            one->neighbours[one->neighbour_count++] = j;
        }
    }
}

static void list_neighbours(Plain *plain)
{
    const vec2s half = plain->rules.half_size;
    const int columns = (int)(2.0f * half.x / LIST_RADIUS) + 1;
    const int rows = (int)(2.0f * half.y / LIST_RADIUS) + 1;
    require(LIST_RESIZE(&plain->cell_heads, (size_t)(columns * rows)));
    memset(plain->cell_heads.items, -1, plain->cell_heads.count * sizeof(int));
    PlainParticle *all = plain->particles.items;
    for (int i = 0; i < (int)plain->particles.count; i++) {
        const int cell = cell_along(all[i].position.y, half.y, rows) * columns +
                         cell_along(all[i].position.x, half.x, columns);
        all[i].next_in_cell = plain->cell_heads.items[cell];
        plain->cell_heads.items[cell] = i;
    }
    for (int i = 0; i < (int)plain->particles.count; i++) {
        const int column = cell_along(all[i].position.x, half.x, columns);
        const int row = cell_along(all[i].position.y, half.y, rows);
        all[i].listed_at = all[i].position;
        all[i].neighbour_count = 0;
        for (int y = max_int(row - 1, 0); y <= min_int(row + 1, rows - 1); y++) {
            for (int x = max_int(column - 1, 0); x <= min_int(column + 1, columns - 1); x++) {
                list_from_cell(plain, i, y * columns + x);
            }
        }
    }
}

void plain_copy(Plain *plain, const Solver *solver)
{
    plain->rules = solver->rules;
    plain->water_count = solver->water_count;
    plain->blob_count = solver->rings.count;
    plain->ring_count = solver->rings.blobs[0].count;
    memcpy(plain->blobs, solver->rings.blobs, sizeof plain->blobs);
    require(LIST_RESIZE(&plain->particles, solver->particles.count) &&
            LIST_RESIZE(&plain->circle, plain->ring_count));
    for (size_t i = 0; i < plain->ring_count; i++) {
        const double angle = 2.0 * PI * (double)i / (double)plain->ring_count;
        plain->circle.items[i] = (vec2s){{(float)cos(angle), (float)sin(angle)}};
    }
    for (size_t slot = 0; slot < solver->particles.count; slot++) {
        const Particle from = particles_get(&solver->particles, slot);
        plain->particles.items[plain_twin(plain, from) - plain->particles.items] =
            (PlainParticle){.position = {{from.x, from.y}},
                            .velocity = {{from.vx, from.vy}},
                            .inverse_mass = from.inverse_mass,
                            .category = from.category,
                            .ignores = from.ignores,
                            .id = from.id};
    }
    list_neighbours(plain);
}

void plain_release(Plain *plain)
{
    free(plain->particles.items);
    free(plain->cell_heads.items);
    free(plain->circle.items);
}

static float cube(float value)
{
    return value * value * value;
}

static float bulk_of_pair(const PlainParticle *a, const PlainParticle *b)
{
    return category_is_ring(a->category) || category_is_ring(b->category) ? RING_BULK : 1.0f;
}

static vec2s spiky_gradient(vec2s offset, float r)
{
    return glms_vec2_scale(offset, -SLOPE_SCALE * (1.0f - r) * (1.0f - r) / r);
}

/* Akinci, Akinci and Teschner's spline, scaled to peak at 1. */
static float cohesion_spline(float r)
{
    const float hump = 64.0f * cube(1.0f - r) * cube(r);
    return r > 0.5f ? hump : 2.0f * hump - 1.0f;
}

/* Returns the walls' share of the density, and gives its gradient. */
static float wall_density(const StepRules *rules, vec2s position, vec2s *gradient)
{
    float density = 0.0f;
    for (int axis = 0; axis < 2; axis++) {
        const float distance = rules->half_size.raw[axis] - fabsf(position.raw[axis]);
        const float closeness = max_float(1.0f - distance, 0.0f);
        density += 0.5f * cube(closeness);
        gradient->raw[axis] = copysignf(1.5f * closeness * closeness, position.raw[axis]);
    }
    return density;
}

static void find_lambda(const Plain *plain, PlainParticle *one)
{
    one->density = (category_is_ring(one->category) ? RING_OWN_DENSITY : DENSITY_SCALE) +
                   wall_density(&plain->rules, one->position, &one->normal);
    float denominator = RELAXATION;
    for (int k = 0; k < one->neighbour_count; k++) {
        const PlainParticle *other = &plain->particles.items[one->neighbours[k]];
        const vec2s offset = glms_vec2_sub(one->position, other->position);
        const float square = glms_vec2_norm2(offset);
        if (square < 1.0f && square > 0.0f) {
            const float bulk = bulk_of_pair(one, other);
            const vec2s gradient = glms_vec2_scale(spiky_gradient(offset, sqrtf(square)), bulk);
            one->density += bulk * DENSITY_SCALE * cube(1.0f - square);
            one->normal = glms_vec2_add(one->normal, gradient);
            denominator += other->inverse_mass * glms_vec2_norm2(gradient);
        }
    }
    denominator += one->inverse_mass * glms_vec2_norm2(one->normal);
    one->lambda = -max_float(one->density - 1.0f, 0.0f) / denominator;
}

static void find_correction(const Plain *plain, PlainParticle *one)
{
    const StepRules *rules = &plain->rules;
    vec2s sum;
    wall_density(rules, one->position, &sum);
    sum = glms_vec2_scale(sum, one->lambda);
    for (int k = 0; k < one->neighbour_count; k++) {
        const PlainParticle *other = &plain->particles.items[one->neighbours[k]];
        const vec2s offset = glms_vec2_sub(one->position, other->position);
        const float square = glms_vec2_norm2(offset);
        if (square < 1.0f && square > 0.0f) {
            const float r = sqrtf(square);
            const float bulk = bulk_of_pair(one, other);
            const float weight = bulk * cube(1.0f - square);
            sum = glms_vec2_muladds(spiky_gradient(offset, r), bulk * (one->lambda + other->lambda),
                                    sum);
            sum = glms_vec2_muladds(offset, -rules->cohesion * cohesion_spline(r) / r, sum);
            sum = glms_vec2_muladds(glms_vec2_sub(one->normal, other->normal),
                                    -rules->curvature * weight, sum);
            sum = glms_vec2_muladds(glms_vec2_sub(other->velocity, one->velocity),
                                    rules->viscosity * weight, sum);
        }
    }
    one->correction = glms_vec2_scale(sum, one->inverse_mass);
}

static void nudge(PlainParticle *particle, vec2s direction, float amount)
{
    particle->correction = glms_vec2_muladds(direction, amount, particle->correction);
}

static vec2s area_gradient(const PlainParticle *ring, size_t count, size_t i)
{
    const vec2s chord =
        glms_vec2_sub(ring[(i + 1) % count].position, ring[(i + count - 1) % count].position);
    return (vec2s){{0.5f * chord.y, -0.5f * chord.x}};
}

static void constrain_ring(PlainParticle *ring, size_t count, float radius)
{
    const float rest_length = EDGE_SLACK * 2.0f * radius * sinf((float)PI / (float)count);
    const float rest_area =
        0.5f * (float)count * radius * radius * sinf(2.0f * (float)PI / (float)count);
    double area = 0.0;
    float denominator = 0.0f;
    for (size_t i = 0; i < count; i++) {
        PlainParticle *a = &ring[i];
        PlainParticle *b = &ring[(i + 1) % count];
        const vec2s edge = glms_vec2_sub(b->position, a->position);
        const float length = glms_vec2_norm(edge);
        nudge(a, edge, 0.5f * EDGE_STIFFNESS * (length - rest_length) / length);
        nudge(b, edge, -0.5f * EDGE_STIFFNESS * (length - rest_length) / length);
        area +=
            0.5 * ((double)a->position.x * b->position.y - (double)a->position.y * b->position.x);
        denominator += glms_vec2_norm2(area_gradient(ring, count, i));
    }
    for (size_t i = 0; i < count; i++) {
        nudge(&ring[i], area_gradient(ring, count, i),
              AREA_STIFFNESS * (rest_area - (float)area) / denominator);
    }
}

/* Shape matching and damping, each against the rigid motion that fits best, and the user's push. */
static void steady_ring(const Plain *plain, PlainParticle *ring, Blob blob)
{
    const size_t count = plain->ring_count;
    const vec2s *circle = plain->circle.items;
    vec2s center = {0};
    vec2s velocity = {0};
    for (size_t i = 0; i < count; i++) {
        center = glms_vec2_muladds(ring[i].position, 1.0f / (float)count, center);
        velocity = glms_vec2_muladds(ring[i].velocity, 1.0f / (float)count, velocity);
    }
    vec2s turn = {0};
    float momentum = 0.0f;
    float inertia = 0.0f;
    for (size_t i = 0; i < count; i++) {
        const vec2s arm = glms_vec2_sub(ring[i].position, center);
        turn.x += glms_vec2_dot(circle[i], arm);
        turn.y += glms_vec2_cross(circle[i], arm);
        momentum += glms_vec2_cross(arm, ring[i].velocity);
        inertia += glms_vec2_norm2(arm);
    }
    turn = glms_vec2_scale_as(turn, blob.radius);
    const float spin = momentum / inertia;
    for (size_t i = 0; i < count; i++) {
        const vec2s arm = glms_vec2_sub(ring[i].position, center);
        const vec2s goal = {{turn.x * circle[i].x - turn.y * circle[i].y,
                             turn.y * circle[i].x + turn.x * circle[i].y}};
        const vec2s rigid = {{velocity.x - spin * arm.y, velocity.y + spin * arm.x}};
        nudge(&ring[i], glms_vec2_sub(goal, arm), plain->rules.shape_memory);
        nudge(&ring[i], glms_vec2_sub(rigid, ring[i].velocity), plain->rules.ring_damping);
        nudge(&ring[i], blob.thrust, 1.0f);
        nudge(&ring[i], blob.pull, 1.0f + glms_vec2_dot(circle[i], circle[blob.pulled_at]));
    }
}

static void advance(const StepRules *rules, PlainParticle *one)
{
    vec2s unused;
    const float drag = category_is_ring(one->category)
                           ? rules->wall_drag * wall_density(rules, one->position, &unused)
                           : 0.0f;
    one->position = glms_vec2_add(one->position, one->correction);
    const vec2s corrected = glms_vec2_add(one->velocity, one->correction);
    const Paddle *paddle = &rules->paddle;
    const float within = 1.0f - glms_vec2_distance2(one->position, paddle->position) *
                                    paddle->inverse_radius_squared;
    one->velocity = glms_vec2_muladds(corrected, 1.0f - drag, rules->gravity);
    one->velocity = glms_vec2_muladds(glms_vec2_sub(paddle->velocity, corrected),
                                      paddle->grip * max_float(within, 0.0f), one->velocity);
    if (glms_vec2_norm2(one->velocity) > rules->top_speed * rules->top_speed) {
        one->velocity = glms_vec2_scale_as(one->velocity, rules->top_speed);
    }
    const float gap = WALL_GAP + WALL_GAP_STEP * (float)(one->id % WALL_GAP_KINDS);
    for (int axis = 0; axis < 2; axis++) {
        const float limit = rules->half_size.raw[axis] - gap;
        const float unstopped = one->position.raw[axis] + one->velocity.raw[axis];
        one->position.raw[axis] = clamp_float(unstopped, -limit, limit);
        one->velocity.raw[axis] += one->position.raw[axis] - unstopped;
    }
}

void plain_step(Plain *plain)
{
    PlainParticle *all = plain->particles.items;
    const size_t count = plain->particles.count;
    for (size_t i = 0; i < count; i++) {
        find_lambda(plain, &all[i]);
    }
    for (size_t i = 0; i < count; i++) {
        find_correction(plain, &all[i]);
    }
    for (size_t blob = 0; blob < plain->blob_count; blob++) {
        PlainParticle *ring = all + plain->water_count + blob * plain->ring_count;
        constrain_ring(ring, plain->ring_count, plain->blobs[blob].radius);
        steady_ring(plain, ring, plain->blobs[blob]);
    }
    float farthest = 0.0f;
    for (size_t i = 0; i < count; i++) {
        advance(&plain->rules, &all[i]);
        farthest = max_float(farthest, glms_vec2_distance2(all[i].position, all[i].listed_at));
    }
    if (2.0f * sqrtf(farthest) > LIST_RADIUS - 1.0f) {
        list_neighbours(plain);
    }
}
