#include "models/repel/auto.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "base/scalar.h"
#include "config/builtin.h"
#include "io/graph/edge_list.h"
#include "models/attributes.h"

#define USUAL_RANGE 50.0
#define LINEAR_STRENGTH 0.025

/* Times the cube of the spacing, so that a lattice rings at the same pitch whatever the count. A
 * wall takes the push of all the particles, and would give way to the greater strength. */
#define COULOMB_STRENGTH_ON_SPHERE 0.03
#define COULOMB_STRENGTH_IN_WALLS 0.004

#define USUAL_DRAG 0.96
#define GRAPH_DRAG 0.9

/* Just enough to melt the lattice, which then freezes slowly into a deep minimum. */
#define ANNEALING_HEAT 0.012

/* A longer step would make the wall fling particles instead of holding them. */
#define LONGEST_STEP 2.0
#define SHORTEST_STEP 1e-6

/* A table's places and velocities; beyond this, floats could not hold their squares. */
#define FARTHEST_START 1e12

/* Free charges gather on the surface of a solid. */
static double surface_of(const RepelSettings *repel, size_t dimensions)
{
    const bool hollow =
        repel->shape == REPEL_SPHERE || (repel->law == REPEL_COULOMB && !repel->spin);
    if (dimensions == 2) {
        return repel->shape == REPEL_BOX ? 4.0 : PI;
    }
    return !hollow ? 0.0 : repel->shape == REPEL_BOX ? 24.0 : 4.0 * PI;
}

double repel_spacing(const RepelSettings *repel, size_t dimensions, size_t count)
{
    const double sites = (double)max_size(repel->spin ? count / 2 : count, 1);
    const double surface = surface_of(repel, dimensions);
    if (surface > 0.0) {
        return repel->radius * sqrt(2.0 / sqrt(3.0) * surface / sites);
    }
    const double volume = repel->shape == REPEL_BOX ? 8.0 : 4.0 / 3.0 * PI;
    return repel->radius * portable_pow(sqrt(2.0) * volume / sites, 1.0 / 3.0);
}

static bool is_automatic(const SceneBuilder *builder, const char *name)
{
    return builder_key(builder, name)->automatic;
}

/* How firmly a key was stated. Of two that disagree, the firmer wins. */
typedef enum Firmness {
    UNSTATED,
    IN_FILE,
    ON_COMMAND_LINE,
} Firmness;

static Firmness firmness_of(const SceneBuilder *builder, const char *name)
{
    const KeyState *key = builder_key(builder, name);
    return key->automatic         ? UNSTATED
           : key->origin.argument ? ON_COMMAND_LINE
           : key->origin.line > 0 ? IN_FILE
                                  : UNSTATED;
}

static bool table_has_depth(const BodyTable *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        if (table->rows.items[i].position[2] != 0.0 || table->rows.items[i].velocity[2] != 0.0) {
            return true;
        }
    }
    return false;
}

static bool resolve_shape(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    RepelShape *shape = &((RepelSettings *)scene->own)->shape;
    const Firmness of_shape = firmness_of(builder, "repel.shape");
    const Firmness of_dimensions = firmness_of(builder, "scene.dimensions");
    const size_t needed = *shape == REPEL_DISC ? 2 : 3;
    if (*shape == REPEL_BOX || (of_shape != UNSTATED && needed == scene->dimensions)) {
        return true;
    }
    if (of_shape == UNSTATED || (of_shape < of_dimensions && *shape != REPEL_SPHERE)) {
        *shape = scene->dimensions == 2 ? REPEL_DISC : REPEL_BALL;
        return true;
    }
    if (table_has_depth(&scene->data->bodies)) {
        error_input(error, "a disc is flat, but the table has a z or vz; set repel.shape to ball");
        return builder_blame_key(builder, "repel.shape", error);
    }
    if (of_dimensions >= of_shape) {
        error_input(error, "scene.dimensions is %zu, but that repel.shape needs %zu",
                    scene->dimensions, needed);
        return builder_blame_key(builder, "scene.dimensions", error);
    }
    scene->dimensions = needed;
    return true;
}

const char *repel_check_time(const TimeSettings *time, Error *error)
{
    if (time->integrator != INTEGRATOR_EULER && time->integrator != INTEGRATOR_AUTO) {
        error_input(error, "the repel model steps by euler only");
        return "time.integrator";
    }
    if (time->dt < SHORTEST_STEP || time->dt > LONGEST_STEP) {
        error_input(error, "the repel model needs a time.dt from %g to %g", SHORTEST_STEP,
                    LONGEST_STEP);
        return "time.dt";
    }
    return NULL;
}

static bool resolve_time(SceneBuilder *builder, Error *error)
{
    builder_fall_back(builder, "time.dt");
    builder_fall_back(builder, "time.substeps");
    const char *culprit = repel_check_time(&builder->scene->time, error);
    return !culprit || builder_blame_key(builder, culprit, error);
}

static bool resolve_coloring(SceneBuilder *builder, Error *error)
{
    const Scene *scene = builder->scene;
    if (strcmp(scene->look.color_by, "spin") == 0 && !repel_settings(scene)->spin) {
        error_input(error, "the particles have no spin: set repel.spin=on");
        return builder_blame_key(builder, "look.color_by", error);
    }
    return attributes_check_coloring(builder, repel_columns(scene), error);
}

static bool check_table(const Scene *scene, Error *error)
{
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        const TableBody *row = &scene->data->bodies.rows.items[i];
        for (int axis = 0; axis < 3; axis++) {
            if (max_double(fabs(row->position[axis]), fabs(row->velocity[axis])) > FARTHEST_START) {
                error_input(error, "a place or a velocity is past the repel model's limit of %g",
                            FARTHEST_START);
                return error_locate(error, scene->bodies_path, row->line);
            }
        }
        if (scene->edges_path[0] && edge_list_find(&scene->data->graph, row->name) == NO_NODE) {
            error_input(error, "each row must name a node of the graph, and '%.60s' is none",
                        row->name);
            return error_locate(error, scene->bodies_path, row->line);
        }
    }
    return true;
}

static bool read_graph(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    LineReader *reader = builtin_or_file_open(scene->edges_path, error);
    if (!reader) {
        return firmness_of(builder, "scene.edges") != UNSTATED &&
               builder_blame_key(builder, "scene.edges", error);
    }
    reader->warnings = scene->warnings;
    const bool read = edge_list_read(&scene->data->graph, reader, error);
    line_reader_close(reader);
    return read;
}

static bool resolve_graph(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    const RepelSettings *repel = repel_settings(scene);
    const char *misfit = repel->spin                                                 ? "repel.spin"
                         : repel->law != REPEL_LINEAR                                ? "repel.law"
                         : repel->shape == REPEL_SPHERE || repel->shape == REPEL_BOX ? "repel.shape"
                                                                                     : NULL;
    if (misfit) {
        error_input(error, "a graph has its own law and no walls, so %s does not apply", misfit);
        return builder_blame_key(builder, misfit, error);
    }
    if (!read_graph(builder, error)) {
        return false;
    }
    /* With a table, the count is that of its rows. */
    if (scene->bodies_path[0]) {
        return true;
    }
    const size_t nodes = scene->data->graph.names.strings.count;
    const Firmness of_count = firmness_of(builder, "scene.count");
    if (scene->count != nodes && of_count != UNSTATED &&
        of_count >= firmness_of(builder, "scene.edges")) {
        error_input(error, "scene.count is %zu, but the graph has %zu nodes; leave it at auto",
                    scene->count, nodes);
        return builder_blame_key(builder, "scene.count", error);
    }
    scene->count = nodes;
    return true;
}

static void resolve_numbers(SceneBuilder *builder)
{
    Scene *scene = builder->scene;
    RepelSettings *repel = scene->own;
    const bool graph = scene->edges_path[0] != '\0';
    const size_t count = max_size(scene->count, scene->data->bodies.rows.count);
    if (is_automatic(builder, "repel.range")) {
        repel->range = USUAL_RANGE;
    }
    const bool fit_radius = is_automatic(builder, "repel.radius");
    if (fit_radius) {
        repel->radius = 1.0;
        const double reach =
            repel_reach(repel->shape) * repel_spacing(repel, scene->dimensions, count);
        repel->radius = clamp_double(repel->range / reach, REPEL_SHORTEST, REPEL_LONGEST);
    }
    const double spacing = repel_spacing(repel, scene->dimensions, count);
    if (is_automatic(builder, "repel.range") && !fit_radius && !graph) {
        repel->range = repel_reach(repel->shape) * spacing;
    }
    if (is_automatic(builder, "repel.strength")) {
        const double coulomb =
            repel->shape == REPEL_SPHERE ? COULOMB_STRENGTH_ON_SPHERE : COULOMB_STRENGTH_IN_WALLS;
        repel->strength = graph                        ? 1.0
                          : repel->law == REPEL_LINEAR ? LINEAR_STRENGTH
                                                       : coulomb * spacing * spacing * spacing;
    }
    if (is_automatic(builder, "repel.drag")) {
        repel->drag = graph ? GRAPH_DRAG : USUAL_DRAG;
    }
    if (is_automatic(builder, "repel.heat")) {
        const bool anneals = repel->law == REPEL_COULOMB && repel->shape == REPEL_SPHERE;
        repel->heat = anneals && !scene->bodies_path[0] ? ANNEALING_HEAT : 0.0;
    }
}

bool repel_auto_resolve(SceneBuilder *builder, Error *error)
{
    if (!resolve_shape(builder, error) || !resolve_time(builder, error) ||
        !resolve_coloring(builder, error) ||
        (builder->scene->edges_path[0] && !resolve_graph(builder, error)) ||
        !check_table(builder->scene, error)) {
        return false;
    }
    resolve_numbers(builder);
    return true;
}
