#include "models/fluid/lattice.h"

#include <math.h>

#include "base/scalar.h"
#include "models/fluid/sections.h"

/* The neighbour grid covers the whole tank, and grows as the spacing shrinks. */
#define FINEST_SPACING 0.009

/* Each try makes the lattice at least this much finer. */
#define SPACING_STEP 0.999

/* A site keeps this many spacings from the tank's far walls. */
#define WALL_MARGIN 0.35

typedef struct Waters {
    Region regions[MAX_REGIONS];
    size_t count;
    PlanePoint tank;
} Waters;

static void find_waters(const Scene *scene, Waters *waters)
{
    const double width = sections_tank_width(scene);
    *waters = (Waters){.tank = {width, TANK_AREA / width}};
    FOR_EACH_SECTION (section, scene, "water") {
        waters->regions[waters->count++] = section_region(section);
    }
}

static bool is_taken(const Region *earlier, size_t count, PlanePoint site)
{
    for (size_t i = 0; i < count; i++) {
        if (region_holds(&earlier[i], site, 0.0)) {
            return true;
        }
    }
    return false;
}

/* Leaves out the sites of the regions from `first` up to this one. False if it was told to stop. */
static bool visit_region(const Waters *waters, size_t first, size_t index, double spacing,
                         SiteVisitor *visit, void *context)
{
    const Region *region = &waters->regions[index];
    const double pitch = spacing * sqrt((double)LATTICE_ROOM);
    const double right = min_double(region->high.x, waters->tank.x - WALL_MARGIN * spacing);
    const double top = min_double(region->high.y, waters->tank.y - WALL_MARGIN * spacing);
    for (int row = (int)(max_double(region->low.y, 0.0) / pitch); (row + 0.5) * pitch < top;
         row++) {
        for (int column = (int)(max_double(region->low.x, 0.0) / pitch);
             (column + 0.5) * pitch < right; column++) {
            const PlanePoint site = {(column + 0.5) * pitch, (row + 0.5) * pitch};
            if (region_holds(region, site, 0.0) &&
                !is_taken(waters->regions + first, index - first, site) && !visit(context, site)) {
                return false;
            }
        }
    }
    return true;
}

static bool count_site(void *count, PlanePoint site)
{
    (void)site;
    ++*(size_t *)count;
    return true;
}

static bool stop_at_once(void *context, PlanePoint site)
{
    (void)context;
    (void)site;
    return false;
}

static size_t site_count(const Waters *waters, double spacing)
{
    size_t count = 0;
    for (size_t i = 0; i < waters->count; i++) {
        visit_region(waters, 0, i, spacing, count_site, &count);
    }
    return count;
}

typedef struct Ration {
    SiteVisitor *visit;
    void *context;
    size_t given;
    size_t due;
    bool stopped;
} Ration;

static bool visit_if_due(void *context, PlanePoint site)
{
    Ration *ration = context;
    if (ration->given == ration->due) {
        return false;
    }
    ration->given++;
    ration->stopped = !ration->visit(ration->context, site);
    return !ration->stopped;
}

/* There are a few sites too many, and each region loses its share of them from its top. */
bool lattice_visit(const Scene *scene, SiteVisitor *visit, void *context)
{
    const FluidSettings *fluid = fluid_settings(scene);
    Waters waters;
    find_waters(scene, &waters);
    const size_t total = max_size(site_count(&waters, fluid->spacing), 1);
    Ration ration = {.visit = visit, .context = context};
    size_t seen = 0;
    for (size_t i = 0; i < waters.count && !ration.stopped; i++) {
        visit_region(&waters, 0, i, fluid->spacing, count_site, &seen);
        ration.due = seen * fluid->particles / total;
        visit_region(&waters, 0, i, fluid->spacing, visit_if_due, &ration);
    }
    return !ration.stopped;
}

/* Rows come and go whole, so the count is not smooth in the spacing, and is met from below. */
static double spacing_that_holds(const Waters *waters, size_t particles)
{
    double spacing = COARSEST_SPACING;
    for (size_t count;
         spacing >= FINEST_SPACING && (count = site_count(waters, spacing)) < particles;) {
        const double ratio = sqrt((double)count / (double)particles);
        spacing *=
            ratio < 0.9 ? max_double(1.05 * ratio, 0.5) : min_double(sqrt(ratio), SPACING_STEP);
    }
    return spacing;
}

bool lattice_fit(const SceneBuilder *builder, bool given, Error *error)
{
    FluidSettings *fluid = builder->scene->own;
    Waters waters;
    find_waters(builder->scene, &waters);
    if (!given) {
        fluid->particles = max_size(site_count(&waters, STANDARD_SPACING), 1);
    }
    fluid->spacing =
        fluid->particles > 0 ? spacing_that_holds(&waters, fluid->particles) : STANDARD_SPACING;
    if (fluid->spacing < FINEST_SPACING && given) {
        error_input(error, "%zu particles are too many for so little water", fluid->particles);
        return builder_blame_key(builder, "fluid.particles", error);
    }
    size_t index = 0;
    FOR_EACH_SECTION (section, builder->scene, "water") {
        const double spacing = given ? fluid->spacing : STANDARD_SPACING;
        if (fluid->particles > 0 &&
            visit_region(&waters, index, index, spacing, stop_at_once, NULL)) {
            error_input(error, "the water is too thin to hold a particle: they are %.3g apart",
                        spacing);
            return builder_blame_section(builder, section, NULL, error);
        }
        index++;
    }
    return true;
}
