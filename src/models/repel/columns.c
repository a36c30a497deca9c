/* The repel model's particles as columns, among them spins and counts of neighbours. */
#include "models/repel/state.h"

/* From two neighbours fewer than in a perfect lattice to two more. */
static const Rgb defects[] = {
    {255, 60, 220}, {255, 80, 60}, {70, 120, 200}, {255, 220, 60}, {90, 255, 120}};

static size_t neighbours_column(const Repel *repel)
{
    return repel->attributes.first_of_table - 1;
}

/* Gives attributes to the particles that are new. */
static bool cover_particles(Repel *repel, Error *error)
{
    const ParticleSystem *particles = &repel->particles;
    const SceneData *loaded = particles->scene->data;
    DataFrame *frame = repel->attributes.frame;
    bool added = true;
    for (size_t i = frame->count; added && i < particles->bodies.count; i++) {
        added = attributes_add(&repel->attributes, &loaded->bodies,
                               particle_system_row(particles, i), error) &&
                (!particles->layout ||
                 data_frame_set_name(frame, i, edge_list_name(&loaded->graph, i), error));
    }
    return added;
}

bool repel_start_columns(Repel *repel, Error *error)
{
    const ParticleSystem *particles = &repel->particles;
    const Scene *scene = particles->scene;
    if (!attributes_start(&repel->attributes, repel_columns(scene), &scene->data->bodies, error) ||
        !cover_particles(repel, error)) {
        return false;
    }
    if (!particles->layout) {
        repel->colors.scales[0] =
            (ColorScale){neighbours_column(repel), metrics_usual_neighbours(particles) - 2, defects,
                         COUNT_OF(defects)};
    }
    if (repel_settings(scene)->spin) {
        repel->colors.scales[1] =
            (ColorScale){STANDARD_COLUMNS, 0.0, repel_spin_colors, COUNT_OF(repel_spin_colors)};
    }
    const ParticleData data = attributes_describe(&repel->attributes, &particles->bodies);
    const bool started = colors_start(&repel->colors, &data, scene->look.color_by, "body", error);
    repel->recorded_columns =
        repel_settings(scene)->spin ? 2 : repel->colors.stated.column == neighbours_column(repel);
    return started;
}

/* Works out a column, if it is one of the model's own. `none` stands for no partner, and for the
 * neighbours of a particle on the rim. */
static bool update_column(Repel *repel, size_t column, double none, Error *error)
{
    ParticleSystem *particles = &repel->particles;
    const bool neighbours = column == neighbours_column(repel);
    if (column < STANDARD_COLUMNS || column > neighbours_column(repel)) {
        return true;
    }
    if (!data_frame_use(repel->attributes.frame, column, error) ||
        (neighbours && !particles->layout && !metrics_neighbours(particles, &repel->neighbours))) {
        return error_no_memory(error);
    }
    double *values = repel->attributes.frame->columns[column].values;
    for (size_t i = 0; i < particles->bodies.count; i++) {
        if (neighbours && particles->layout) {
            values[i] = (double)graph_degree(layout_graph(particles->layout), i);
        } else if (neighbours) {
            values[i] =
                repel->neighbours.items[i] == ON_THE_RIM ? none : repel->neighbours.items[i];
        } else {
            const uint32_t partner = particles->spins.bonds.items[i].partner;
            values[i] = column == STANDARD_COLUMNS ? spin_of(i)
                        : partner == NO_PARTNER    ? none
                                                   : partner;
        }
    }
    return true;
}

bool repel_describe(Repel *repel, bool all, ParticleData *data, Error *error)
{
    *data = attributes_describe(&repel->attributes, &repel->particles.bodies);
    bool updated = cover_particles(repel, error);
    for (size_t column = STANDARD_COLUMNS; updated && column <= neighbours_column(repel);
         column++) {
        updated = !(all || column == repel->colors.channel.column) ||
                  update_column(repel, column, NAN, error);
    }
    return updated;
}

bool repel_fill_records(Repel *repel, Snapshot *snapshot, Error *error)
{
    const size_t count = repel->recorded_columns;
    const ParticleData data = attributes_describe(&repel->attributes, &repel->particles.bodies);
    bool updated = cover_particles(repel, error);
    for (size_t i = 0; updated && i < count; i++) {
        updated = update_column(repel, STANDARD_COLUMNS + i, -1.0, error);
    }
    return updated &&
           (particle_view_record(&repel->colors, &data, count, snapshot) || error_no_memory(error));
}

void repel_toggle_neighbours(Repel *repel)
{
    Colors *colors = &repel->colors;
    const Channel neighbours = {"neighbours", neighbours_column(repel), false};
    colors->channel = colors->channel.column != neighbours.column ? neighbours
                      : colors->stated.column != neighbours.column
                          ? colors->stated
                          : (Channel){.column = COLUMN_COLOR};
}
