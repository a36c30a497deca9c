/* The impact model's bodies as rows of the csv format, and as columns to select by. */
#include <stdlib.h>

#include "models/impact/state.h"

/* The radius of a ball over the side of a cube of the same volume. */
#define RADIUS_PER_SIZE 0.6203504908994

/* The orientation, the angular velocity, the spin's angular momentum, and the heat. */
enum {
    EXTRA_COUNT = 11
};
static const ExtraColumns extra_columns = {
    .names = {"qw", "qx", "qy", "qz", "wx", "wy", "wz", "lx", "ly", "lz", "heat"},
    .count = EXTRA_COUNT};

static void write_extras(const Rigid *rigid, double *extras)
{
    const Vector vectors[] = {rigid->orientation.axis, rigid->spin, rigid->momentum};
    *extras++ = rigid->orientation.w;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        *extras++ = vectors[i].x;
        *extras++ = vectors[i].y;
        *extras++ = vectors[i].z;
    }
    *extras = rigid->heat;
}

static BodyRecord record_of(const Rigids *rigids, size_t i)
{
    const Rigid *rigid = &rigids->list.items[i];
    const Vector position = vector_at(rigids->bodies.position, i);
    const Vector velocity = vector_at(rigids->bodies.velocity, i);
    return (BodyRecord){
        .id = (uint32_t)i,
        .index = (uint32_t)i,
        .group = rigid->group,
        .kind = rigid->whole ? BODY_PLANET : BODY_CHUNK,
        .name = !rigid->whole                  ? ""
                : rigid->group == PLANET_GROUP ? "planet"
                                               : "asteroid",
        .position = {position.x, position.y, position.z},
        .velocity = {velocity.x, velocity.y, velocity.z},
        .mass = rigids->bodies.mass[i],
        .radius = rigid->whole ? rigid->whole->radius : rigid->size * RADIUS_PER_SIZE,
    };
}

bool impact_fill_records(const Rigids *rigids, Snapshot *snapshot)
{
    const size_t count = rigids->bodies.count;
    snapshot->extra_columns = extra_columns.names;
    snapshot->extra_count = EXTRA_COUNT;
    if (!LIST_RESIZE(&snapshot->records, count) ||
        !LIST_RESIZE(&snapshot->extras, count * EXTRA_COUNT)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        snapshot->records.items[i] = record_of(rigids, i);
        write_extras(&rigids->list.items[i], &snapshot->extras.items[i * EXTRA_COUNT]);
    }
    return true;
}

static bool add_row(const Rigids *rigids, size_t i, DataFrame *frame, Error *error)
{
    const BodyRecord record = record_of(rigids, i);
    double extras[EXTRA_COUNT];
    write_extras(&rigids->list.items[i], extras);
    bool added = data_frame_add_row(frame, error) &&
                 data_frame_set_name(frame, i, record.name, error) &&
                 data_frame_set(frame, COLUMN_KIND, i, record.kind, error) &&
                 data_frame_set(frame, COLUMN_GROUP, i, record.group, error) &&
                 data_frame_set(frame, COLUMN_RADIUS, i, record.radius, error);
    for (size_t extra = 0; added && extra < EXTRA_COUNT; extra++) {
        added = data_frame_set(frame, STANDARD_COLUMNS + extra, i, extras[extra], error);
    }
    return added;
}

bool impact_describe(Model *model, UNUSED bool derived, ParticleData *data, Error *error)
{
    Impact *impact = (Impact *)model;
    const Bodies *bodies = &impact->world.rigids.bodies;
    if (!impact->columns && !(impact->columns = calloc(1, sizeof *impact->columns))) {
        return error_no_memory(error);
    }
    DataFrame *frame = impact->columns;
    bool added = data_frame_reset(frame, 0, &extra_columns, error) &&
                 data_frame_use(frame, COLUMN_NAME, error);
    for (size_t i = 0; added && i < bodies->count; i++) {
        added = add_row(&impact->world.rigids, i, frame, error);
    }
    *data = particle_data_of(frame);
    for (size_t axis = 0; axis < 3; axis++) {
        data->motion[COLUMN_X + axis] = bodies->position[axis];
        data->motion[COLUMN_VX + axis] = bodies->velocity[axis];
    }
    data->motion[COLUMN_MASS] = bodies->mass;
    return added;
}
