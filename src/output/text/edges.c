#include "output/text/edges.h"

#include <limits.h>

#include "base/scalar.h"

/* Each shape is the part of a cell that the glyph stands for beside a solid mass, not its ink:
 * four rows of three zones, from 0 to EDGE_ZONE_FULL. */
static const struct {
    char glyph;
    char shape[EDGE_ROWS][EDGE_COLUMNS + 1];
} edges[] = {
    {' ', {"000", "000", "000", "000"}},
    {EDGE_INSIDE, {"666", "666", "666", "666"}},
    /* The top of a mass. */
    {'_', {"000", "000", "000", "444"}},
    {'.', {"000", "000", "001", "146"}},
    {'.', {"000", "000", "100", "641"}},
    {',', {"000", "001", "025", "466"}},
    {'.', {"000", "100", "520", "664"}},
    {'o', {"000", "000", "555", "666"}},
    {'a', {"000", "444", "666", "666"}},
    /* Its shoulders. */
    {'d', {"013", "256", "666", "666"}},
    {'b', {"310", "652", "666", "666"}},
    {'d', {"002", "036", "256", "566"}},
    {'b', {"200", "630", "652", "665"}},
    {',', {"000", "003", "026", "056"}},
    {'.', {"000", "300", "620", "650"}},
    /* Its sides. */
    {'(', {"056", "166", "166", "056"}},
    {')', {"650", "661", "661", "650"}},
    {'(', {"016", "036", "036", "016"}},
    {')', {"610", "630", "630", "610"}},
    /* Its haunches. */
    {'Y', {"666", "666", "256", "013"}},
    {'P', {"666", "666", "652", "310"}},
    {'Y', {"566", "256", "036", "002"}},
    {'P', {"665", "652", "630", "200"}},
    {'`', {"056", "026", "003", "000"}},
    {'\'', {"650", "620", "300", "000"}},
    /* Its underside. */
    {'*', {"666", "666", "333", "000"}},
    {'"', {"666", "333", "000", "000"}},
    {'"', {"444", "000", "000", "000"}},
    {'`', {"256", "013", "000", "000"}},
    {'\'', {"652", "310", "000", "000"}},
};

char edge_glyph(const uint8_t cover[EDGE_ZONES])
{
    size_t best = 0;
    int least = INT_MAX;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        int error = 0;
        for (int zone = 0; zone < EDGE_ZONES; zone++) {
            const int miss =
                edges[i].shape[zone / EDGE_COLUMNS][zone % EDGE_COLUMNS] - '0' - cover[zone];
            error += miss * miss;
        }
        if (error < least) {
            least = error;
            best = i;
        }
    }
    return edges[best].glyph;
}
