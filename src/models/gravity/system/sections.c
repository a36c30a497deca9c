#include "models/gravity/system/sections.h"

#include <stdint.h>

#include "base/bounds.h"
#include "config/scene_builder.h"

#define MAX_DEGREES 1e9

#define FIELD(Type, key_name, key_type, field, default_text)                 \
    .name = (key_name), .type = (key_type), .offset = offsetof(Type, field), \
    .fallback = (default_text)
#define BODY(key_name, key_type, field, default_text) \
    FIELD(BodySettings, "body." key_name, key_type, field, default_text)
#define RING(key_name, key_type, field, default_text) \
    FIELD(RingSettings, "ring." key_name, key_type, field, default_text)
#define BODY_REAL(key_name, field, low, high) \
    BODY(key_name, KEY_REAL, field, "auto"), .optional = true, .minimum = (low), .maximum = (high)
#define BODY_ANGLE(key_name, field) BODY_REAL(key_name, field, -MAX_DEGREES, MAX_DEGREES)
#define RING_REAL(field, default_text, low, high) \
    RING(#field, KEY_REAL, field, default_text), .minimum = (low), .maximum = (high)

static const char *const kinds[] = {"star", "planet", "particle", NULL};

const Key body_keys[] = {
    {BODY("name", KEY_TEXT, name, ""), .help = "Its name, in place of the heading's"},
    {BODY_REAL("mass", mass, 0, VAST), .help = "Auto is 1, or 0 for a body given by its orbit"},
    {BODY("radius", KEY_REAL, radius, "0"), .maximum = VAST, .help = "Its radius"},
    {BODY("kind", KEY_WORD, kind, "auto"), .suggestions = kinds, .help = "What it is"},
    {BODY("color", KEY_WORD, color, "auto"), .help = "Its colour"},
    {BODY("group", KEY_COUNT, group, "0"), .maximum = UINT32_MAX, .help = "A number to sort it by"},
    {BODY("fixed", KEY_SWITCH, fixed, "off"), .help = "It does not move"},

    {BODY_REAL("x", state[0], -VAST, VAST), .help = "Its place"},
    {BODY_REAL("y", state[1], -VAST, VAST), .help = "Its place"},
    {BODY_REAL("z", state[2], -VAST, VAST), .help = "Its place"},
    {BODY_REAL("vx", state[3], -VAST, VAST), .help = "Its velocity"},
    {BODY_REAL("vy", state[4], -VAST, VAST), .help = "Its velocity"},
    {BODY_REAL("vz", state[5], -VAST, VAST), .help = "Its velocity"},

    {BODY("around", KEY_TEXT, around, ""),
     .help = "The body that it orbits, or several for their centre of mass"},
    {BODY_REAL("a", elements.a, -VAST, VAST),
     .help = "The semi-major axis; below 0 if e is over 1"},
    {BODY_REAL("q", elements.q, -VAST, VAST), .help = "The periapsis distance, in place of a"},
    {BODY_REAL("e", elements.e, 0, VAST), .help = "The eccentricity"},
    {BODY_ANGLE("inclination", elements.inclination), .help = "Degrees from the xy plane"},
    {BODY_ANGLE("node", elements.node), .help = "Degrees from x to the ascending node"},
    {BODY_ANGLE("periapsis", elements.periapsis), .help = "Degrees from the node to the periapsis"},
    {BODY_ANGLE("anomaly", elements.anomaly), .help = "Degrees from the periapsis to the body"},
    {BODY_ANGLE("mean_anomaly", elements.mean_anomaly), .help = "In degrees, in place of anomaly"},

    {BODY("surface", KEY_CHOICE, look.surface, "auto"), .choices = surface_names,
     .help = "How a planet looks from near by"},
    {BODY_REAL("atmosphere", look.atmosphere, 0, 1), .help = "How thick its rim of air is"},
    {BODY_REAL("tilt", look.tilt, -180, 180), .help = "The inclination of its equator"},
    {BODY_REAL("tilt_node", look.tilt_node, -360, 360), .help = "The node of its equator"},
    {BODY_REAL("rotation", look.rotation, -LONGEST_ROTATION, LONGEST_ROTATION),
     .help = "Seconds of the show in which it turns once; 0 for never"},
    {BODY_REAL("ring_inner", look.ring_inner, 1, WIDEST_RING),
     .help = "Where the rings that are drawn round it begin, in its radii"},
    {BODY_REAL("ring_outer", look.ring_outer, 0, WIDEST_RING),
     .help = "Where they end; 0 for none"},
    {0},
};

const Key ring_keys[] = {
    {RING("around", KEY_TEXT, around, ""),
     .help = "The body that it circles, or several for their centre of mass"},
    {RING_REAL(inner, "auto", TINY, VAST), .optional = true, .help = "The least semi-major axis"},
    {RING_REAL(outer, "auto", TINY, VAST), .optional = true, .help = "The greatest"},
    {RING("count", KEY_COUNT, count, "1000"), .maximum = MAX_BODIES, .help = "How many bodies"},
    {RING_REAL(mass, "0", 0, VAST), .help = "The mass of them all"},
    {RING_REAL(radius, "0", 0, VAST), .help = "The radius of each"},
    {RING("kind", KEY_WORD, kind, "particle"), .suggestions = kinds, .help = "What they are"},
    {RING("color", KEY_WORD, color, "auto"), .help = "Their colour"},
    {RING_REAL(e, "0", 0, 0.999), .help = "The greatest eccentricity"},
    {RING_REAL(inclination, "0", -MAX_DEGREES, MAX_DEGREES), .help = "Degrees from the xy plane"},
    {RING_REAL(node, "0", -MAX_DEGREES, MAX_DEGREES),
     .help = "Degrees from x to the ascending node"},
    {RING_REAL(thickness, "0", 0, 180), .help = "The most that an orbit leans from it, in degrees"},
    {RING_REAL(arc, "360", 0, 360), .help = "How many degrees of the circle are filled"},
    {RING_REAL(anomaly, "0", -MAX_DEGREES, MAX_DEGREES),
     .help = "Degrees from the node to the middle of the arc"},
    {0},
};
