/* Convex meshes, built by hand. */
#include "base/scalar.h"
#include "render/studio.h"

/* A cube of broken rock, turned about z. */
static void add_cube(Studio *studio, vec3s center, float half, float turn, float heat)
{
    const Meshes *meshes = &studio->snapshot.meshes;
    const Mesh mesh = {
        .center = center,
        .radius = sqrtf(3.0f) * half,
        .axes = {vec3f(cosf(turn), sinf(turn), 0), vec3f(-sinf(turn), cosf(turn), 0),
                 vec3f(0, 0, 1)},
        .scale = half,
        .first_point = (uint32_t)meshes->points.count,
        .first_corner = (uint32_t)meshes->corners.count,
        .first_face = (uint32_t)meshes->faces.count,
        .face_count = 6,
        .terrain = TERRAIN_ROCK,
        .heat = heat,
    };
    STUDIO_ADD(studio, meshes.list, mesh);
    for (int i = 0; i < 8; i++) {
        STUDIO_ADD(studio, meshes.points, vec3f(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    }
    const uint16_t loops[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                  {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t i = 0; i < 6; i++) {
        MeshFace face = {.corner_count = 4};
        face.normal.raw[i / 2] = i & 1 ? 1.0f : -1.0f;
        STUDIO_ADD(studio, meshes.faces, face);
        for (size_t k = 0; k < 4; k++) {
            STUDIO_ADD(studio, meshes.corners, (MeshCorner){.point = loops[i][k]});
        }
    }
}

TEST(a_face_covers_its_area_with_soft_edges)
{
    Studio *studio = studio_open();
    add_cube(studio, vec3f(0.3f, 0.1f, -4), 4, 0.4f, 0);
    studio_draw(studio);
    assert_near(sqrt(studio_coverage(studio)), 80.0, 0.1);
    size_t partial = 0;
    for (int i = 0; i < STUDIO_WIDTH * STUDIO_HEIGHT; i++) {
        partial += studio->image->pixels[i].alpha % 255 != 0;
    }
    assert_between((double)partial, 200, 450);
    assert_int_equal(studio_layer(studio, 0, 0), LAYER_BODY);
    studio_close(studio);
}

TEST(meshes_that_abut_leave_no_seam)
{
    Studio *studio = studio_open();
    add_cube(studio, vec3f(0, 0, -3), 3, 0.4f, 0);
    add_cube(studio, vec3f(6 * cosf(0.4f), 6 * sinf(0.4f), -3), 3, 0.4f, 0);
    studio_draw(studio);
    for (int step = 0; step < 50; step++) {
        assert_int_equal(studio_pixel(studio, 0.1f * (float)step, 1.0f).alpha, 255);
    }
    studio_close(studio);
}

TEST(meshes_and_spheres_share_the_depth)
{
    Studio *studio = studio_open();
    add_cube(studio, vec3f(0, 0, -6), 6, 0, 0);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(-3, 0, 0), 2, GREEN);
    studio_add_sphere(studio, SURFACE_PLAIN, vec3f(3, 0, -3), 2, GREEN);
    studio_draw(studio);
    assert_true(studio_pixel(studio, -3, 0).green > studio_pixel(studio, -3, 0).red + 60);
    assert_near(studio_pixel(studio, 3, 0).green, studio_pixel(studio, 3, 0).red, 10);
    studio_close(studio);
}

TEST(one_mesh_shades_another_from_the_light)
{
    Studio *studio = studio_open();
    STUDIO_ADD(studio, lights, (Light){vec3f(-4000, 0, 4000), WHITE});
    add_cube(studio, vec3f(0, 0, -9), 9, 0, 0);
    add_cube(studio, vec3f(-4, 0, 8), 1, 0, 0);
    studio_draw(studio);
    const int lit = studio_brightness(studio, 4, 0);
    const int aside = studio_brightness(studio, 4, 4);
    studio->request.look.shadows = true;
    studio_draw(studio);
    assert_between(studio_brightness(studio, 4, 0), 1, 0.6 * lit);
    assert_int_equal(studio_brightness(studio, 4, 4), aside);
    studio_close(studio);
}

TEST(only_what_is_hot_glows_and_blooms)
{
    for (int hot = 0; hot < 2; hot++) {
        Studio *studio = studio_open();
        studio->request.look.bloom = true;
        add_cube(studio, vec3f(0, 0, -3), 3, 0, hot ? 1.3f : 0.0f);
        studio_draw(studio);
        assert_int_equal(studio_count_layer(studio, LAYER_GLOWING) > 1000, hot);
        assert_int_equal(studio_pixel(studio, 3.5f, 0).red > 0, hot);
        studio_close(studio);
    }
}

TEST(a_face_that_reaches_behind_the_eye_is_drawn)
{
    Studio *studio = studio_open();
    add_cube(studio, vec3f(2004, 0, 0), 2000, 0, 0);
    studio_draw(studio);
    assert_int_equal(studio_pixel(studio, 12, 0).alpha, 255);
    assert_int_equal(studio_pixel(studio, -5, 0).alpha, 0);
    studio_close(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_covers_its_area_with_soft_edges),
        cmocka_unit_test(meshes_that_abut_leave_no_seam),
        cmocka_unit_test(meshes_and_spheres_share_the_depth),
        cmocka_unit_test(one_mesh_shades_another_from_the_light),
        cmocka_unit_test(only_what_is_hot_glows_and_blooms),
        cmocka_unit_test(a_face_that_reaches_behind_the_eye_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
