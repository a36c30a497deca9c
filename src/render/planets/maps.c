/* Rough maps, as discs whose edges noise then roughens: latitude, east longitude and radius, in
 * degrees. */
#include "render/planets/planet.h"

/* Taylor's series as a constant expression, good to 1e-3 within half a turn of 0. */
#define SQUARED(degrees) ((degrees) * (degrees) * (PI / 180.0) * (PI / 180.0))
#define TERM(s, n, rest) (1.0 - (s) / ((n) * ((n) + 1.0)) * (rest))
#define SERIES(s, n)      \
    TERM(s, n,            \
         TERM(s, (n) + 2, \
              TERM(s, (n) + 4, TERM(s, (n) + 6, TERM(s, (n) + 8, TERM(s, (n) + 10, 1.0))))))
#define COSINE(degrees) SERIES(SQUARED(degrees), 1)
#define SINE(degrees) ((degrees) * (PI / 180.0) * SERIES(SQUARED(degrees), 2))
#define AT(latitude, longitude, radius)                                         \
    {                                                                           \
        {{(float)(COSINE(latitude) * COSINE(longitude)),                        \
          (float)(COSINE(latitude) * SINE(longitude)), (float)SINE(latitude)}}, \
            (float)COSINE(radius), (float)(1.0 / SINE(radius))                  \
    }

/* clang-format off */
static const MapPatch continents[] = {
    /* North America and Greenland */
    AT(65, -155, 6), AT(64, -138, 6), AT(61, -120, 9), AT(63, -103, 7), AT(51, -112, 10),
    AT(48, -95, 8), AT(41, -114, 9), AT(38, -100, 9.5), AT(37, -86, 7), AT(45, -78, 6),
    AT(54, -69, 6.5), AT(28, -82, 2), AT(27, -104, 6), AT(20, -101, 4), AT(17, -92, 3),
    AT(13, -86, 2.5), AT(9, -81, 2), AT(70, -78, 4.5), AT(75, -100, 4.5), AT(21, -78, 1.5),
    AT(76, -42, 7), AT(67, -45, 4.5), AT(65, -19, 2),
    /* South America */
    AT(4, -71, 7), AT(-6, -71, 9), AT(-3, -59, 9), AT(-9, -44, 8), AT(-17, -60, 10),
    AT(-19, -48, 7), AT(-29, -62, 8.5), AT(-38, -66, 5.5), AT(-46, -71, 3.8), AT(-52, -71, 2.8),
    /* Africa */
    AT(27, -2, 8), AT(16, -7, 10), AT(23, 9, 10), AT(12, 4, 7), AT(22, 24, 10), AT(9, 19, 10),
    AT(9, 34, 8), AT(7, 45, 4.5), AT(-2, 19, 9.5), AT(-3, 32, 8), AT(-14, 22, 9.5), AT(-14, 33, 7),
    AT(-23, 24, 8.5), AT(-29, 23, 5.5), AT(-16, 48, 2.3), AT(-21, 46, 2.8),
    /* Europe */
    AT(40, -4, 4), AT(47, 3, 4), AT(50, 14, 5), AT(54, -3, 2.5), AT(42, 13, 1.7), AT(45, 23, 4.5),
    AT(54, 30, 7), AT(61, 10, 3.3), AT(66, 18, 3.7), AT(65, 30, 4.5), AT(57, 46, 10), AT(39, 34, 3.3),
    /* Asia */
    AT(28, 42, 5), AT(20, 48, 6), AT(36, 45, 4.5), AT(32, 59, 6.5), AT(47, 66, 11), AT(61, 70, 10),
    AT(32, 75, 8), AT(22, 79, 7), AT(13, 78, 3.7), AT(39, 90, 14), AT(63, 98, 12), AT(28, 101, 9),
    AT(30, 113, 7.5), AT(49, 117, 11), AT(63, 128, 9), AT(66, 152, 6), AT(66, 172, 4),
    AT(56, 159, 2.5), AT(18, 101, 5), AT(13, 106, 3), AT(37, 128, 2), AT(36, 138, 2.2),
    AT(42, 142, 2), AT(5, 102, 2), AT(-1, 102, 2.8), AT(1, 114, 4), AT(-7, 110, 1.8),
    AT(13, 122, 2), AT(-4, 138, 3), AT(-7, 145, 2.5),
    /* Australia, New Zealand and Antarctica */
    AT(-26, 122, 7.5), AT(-22, 133, 9), AT(-27, 144, 8.5), AT(-34, 146, 4.5), AT(-15, 143, 2),
    AT(-44, 170, 2), AT(-39, 176, 1.8), AT(-90, 0, 16), AT(-79, 60, 12), AT(-78, 125, 11),
};

static const MapPatch deserts[] = {
    AT(24, -4, 10), AT(24, 12, 10), AT(23, 28, 10), AT(24, 46, 11), AT(34, 62, 11), AT(40, 86, 9),
    AT(43, 104, 7), AT(-25, 130, 11), AT(-25, 19, 6), AT(34, -110, 8), AT(-24, -68, 4),
};

static const MapPatch maria[] = {
    AT(33, -16, 16), AT(28, 17, 10), AT(8, 31, 12), AT(17, 59, 8), AT(-8, 51, 9), AT(-15, 35, 5),
    AT(-21, -17, 10), AT(-24, -39, 6), AT(27, -55, 16), AT(3, -48, 15), AT(-5, -25, 10),
    AT(13, 4, 4), AT(57, -20, 4), AT(58, -4, 4), AT(56, 12, 4), AT(27, 148, 4), AT(-19, -93, 4),
    AT(-36, -151, 5), AT(-34, 164, 5), AT(1, 87, 5),
};

static const MapPatch martian_plains[] = {
    AT(11, 69, 9), AT(-3, 68, 10), AT(-14, 88, 12), AT(-22, 112, 11), AT(-22, 142, 13),
    AT(-30, 172, 10), AT(-33, -157, 10), AT(-33, -132, 7), AT(-26, -88, 7), AT(-24, -42, 16),
    AT(-12, -22, 9), AT(-4, 0, 7), AT(-8, 15, 5), AT(-9, 27, 6), AT(-14, 46, 10), AT(46, -28, 14),
    AT(52, 105, 10), AT(-7, -84, 2), AT(-9, -77, 2.5), AT(-11, -70, 3), AT(-13, -62, 3),
};
/* clang-format on */

const PatchList planet_maps[] = {
    [MAP_EARTH] = {continents, COUNT_OF(continents)},
    [MAP_MOON] = {maria, COUNT_OF(maria)},
    [MAP_MARS] = {martian_plains, COUNT_OF(martian_plains)},
};
const PatchList earth_deserts = {deserts, COUNT_OF(deserts)};
