#include "base/random.h"
#include "base/scalar.h"
#include "render/studio.h"

static const float ASPECTS[] = {0.4f, 1.0f, 16.0f / 9.0f, 4.0f};

static Snapshot staged(StageShape shape)
{
    return (Snapshot){
        .framing = {
            .shape = shape, .center = vec3f(1, 2, 0), .radius = 20.0f, .extent = {{16.0f, 9.0f}}}};
}

static Camera camera_of(CameraMode mode)
{
    Camera camera;
    camera_reset(&camera, mode);
    return camera;
}

static View settled_view(Camera *camera, const Snapshot *snapshot, float aspect)
{
    for (int second = 0; camera_advance(camera, snapshot, 1.0); second++) {
        assert_true(second < 10);
    }
    return camera_view(camera, snapshot, aspect);
}

/* Its place in the window. */
static vec2s seen_at(const View *view, vec3s point)
{
    const vec3s offset = vec3f_subtract(point, view->eye);
    const float depth = vec3f_dot(offset, view->forward);
    assert_true(depth > 0.0f);
    return (vec2s){{0.5f + 0.5f * vec3f_dot(offset, view->right) / depth / view->half_width,
                    0.5f - 0.5f * vec3f_dot(offset, view->up) / depth / view->half_height}};
}

static vec3s plane_hit(const View *view, float x, float y)
{
    const Ray ray = view_ray(view, x, y);
    return vec3f_along(ray.origin, ray.direction, -ray.origin.z / ray.direction.z);
}

static float distance_between(vec3s a, vec3s b)
{
    return vec3f_length(vec3f_subtract(a, b));
}

TEST(body_on_a_ray_is_drawn_at_the_place_of_the_ray)
{
    Studio *studio = studio_open();
    Random random = {.state = 3};
    for (int round = 0; round < 24; round++) {
        studio->snapshot.framing = staged((StageShape)(round % 4)).framing;
        Camera camera = camera_of(round / 4 % 2 ? CAMERA_ORBIT : CAMERA_POINTER);
        const float x = (float)random_between(&random, 0.1, 0.9);
        const float y = (float)random_between(&random, 0.1, 0.9);
        camera_point(&camera, y, x);
        camera_orbit(&camera, x, y - 0.5f);
        camera_zoom(&camera, 5.0f * x);
        studio->request.view = settled_view(&camera, &studio->snapshot, 1.6f);
        const Ray ray = view_ray(&studio->request.view, x, y);
        assert_near(vec3f_length(ray.direction), 1.0, 1e-6);

        studio->snapshot.spheres.count = 0;
        studio_add_sphere(studio, SURFACE_PLANET, vec3f_along(ray.origin, ray.direction, 30), 0.0f,
                          WHITE);
        studio_draw(studio);
        const float across = (x - 0.5f) * STUDIO_WIDTH / STUDIO_SCALE;
        assert_true(studio_pixel(studio, across, (0.5f - y) * STUDIO_HEIGHT / STUDIO_SCALE).alpha >
                    200);
    }
    studio_close(studio);
}

TEST(orbit_camera_keeps_a_disc_or_a_ball_in_view_and_large)
{
    for (size_t i = 0; i < 2 * COUNT_OF(ASPECTS); i++) {
        const Snapshot snapshot = staged(i % 2 ? STAGE_BALL : STAGE_DISC);
        const Camera camera = camera_of(CAMERA_ORBIT);
        const View view = camera_view(&camera, &snapshot, ASPECTS[i / 2]);
        float widest = 0.0f;
        for (int step = 0; step < 2000; step++) {
            const float rise = i % 2 ? (float)step / 1000.0f - 1.0f : 0.0f;
            const float run = sqrtf(1.0f - rise * rise);
            const vec3s rim =
                vec3f(run * cosf(2.4f * (float)step), run * sinf(2.4f * (float)step), rise);
            const vec2s place = seen_at(&view, vec3f_along(snapshot.framing.center, rim, 20.0f));
            widest = max_float(widest, max_float(fabsf(place.x - 0.5f), fabsf(place.y - 0.5f)));
        }
        assert_between(widest, 0.43, 0.501);
    }
}

TEST(pointer_camera_lays_the_disc_along_the_diagonal)
{
    const Snapshot snapshot = staged(STAGE_DISC);
    for (size_t i = 0; i < COUNT_OF(ASPECTS); i++) {
        const Camera camera = camera_of(CAMERA_POINTER);
        const View view = camera_view(&camera, &snapshot, ASPECTS[i]);
        const vec2s left = seen_at(&view, vec3f(-4, 2, 0));
        const vec2s right = seen_at(&view, vec3f(6, 2, 0));
        assert_near((left.y - right.y) / (right.x - left.x), 1.0, 1e-4);
    }
}

TEST(camera_closes_a_tenth_of_the_gap_each_tick_at_any_frame_rate)
{
    const Snapshot snapshot = staged(STAGE_DISC);
    Camera slow = camera_of(CAMERA_POINTER);
    camera_point(&slow, 1.0f, 0.5f);
    Camera fast = slow;
    assert_true(camera_advance(&slow, &snapshot, 6.0 / TICKS_PER_SECOND));
    for (int frame = 0; frame < 12; frame++) {
        camera_advance(&fast, &snapshot, 0.5 / TICKS_PER_SECOND);
    }
    assert_near(slow.now[CONTROL_POINTER_X], 1.0 - pow(0.9, 6), 1e-5);
    assert_near(fast.now[CONTROL_POINTER_X], 1.0 - pow(0.9, 6), 1e-5);
}

TEST(pointer_steers_only_the_pointer_camera)
{
    const Snapshot snapshot = staged(STAGE_DISC);
    for (CameraMode mode = CAMERA_POINTER; mode <= CAMERA_ORBIT; mode++) {
        Camera camera = camera_of(mode);
        const View before = camera_view(&camera, &snapshot, 1.6f);
        camera_point(&camera, 0.5f, 0.0f);
        const View after = settled_view(&camera, &snapshot, 1.6f);
        assert_int_equal(after.eye.z > before.eye.z + 5.0f, mode == CAMERA_POINTER);
    }
}

TEST(drag_turns_the_near_side_with_the_hand_and_stops_at_the_pole)
{
    for (StageShape shape = STAGE_BALL; shape <= STAGE_SHEET; shape++) {
        const Snapshot snapshot = staged(shape);
        Camera camera = camera_of(CAMERA_ORBIT);
        const View before = camera_view(&camera, &snapshot, 1.6f);
        const vec3s near = vec3f_along(snapshot.framing.center, before.forward, -5.0f);
        camera_orbit(&camera, 0.05f, 0.05f);
        View after = settled_view(&camera, &snapshot, 1.6f);
        assert_true(seen_at(&after, near).x > 0.505f && seen_at(&after, near).y > 0.505f);
        assert_near(distance_between(after.eye, snapshot.framing.center),
                    distance_between(before.eye, snapshot.framing.center), 1e-3);

        camera_orbit(&camera, 0.0f, 50.0f);
        after = settled_view(&camera, &snapshot, 1.6f);
        assert_between(shape == STAGE_BALL ? after.up.z : after.up.y, 0.0, 0.05);
    }
}

TEST(pan_moves_the_picture_by_the_drag_at_any_zoom)
{
    const Snapshot snapshot = staged(STAGE_BALL);
    for (int notches = -10; notches <= 20; notches += 10) {
        Camera camera = camera_of(CAMERA_ORBIT);
        camera_zoom(&camera, (float)notches);
        camera_pan(&camera, 0.2f, -0.1f);
        const View view = settled_view(&camera, &snapshot, 1.6f);
        assert_near(seen_at(&view, snapshot.framing.center).x, 0.7, 1e-4);
        assert_near(seen_at(&view, snapshot.framing.center).y, 0.4, 1e-4);
    }
}

TEST(zoom_closes_in_on_the_centre_of_a_disc)
{
    const Snapshot snapshot = staged(STAGE_DISC);
    Camera camera = camera_of(CAMERA_ORBIT);
    const View far = camera_view(&camera, &snapshot, 1.6f);
    camera_zoom(&camera, 1000.0f);
    const View near = settled_view(&camera, &snapshot, 1.6f);
    assert_between(distance_between(near.eye, snapshot.framing.center), 0.1, 1.0);
    assert_near(seen_at(&near, snapshot.framing.center).y, seen_at(&far, snapshot.framing.center).y,
                1e-3);
}

TEST(sheet_is_seen_square_on_with_y_up_and_all_in_view)
{
    Snapshot snapshot = staged(STAGE_SHEET);
    snapshot.framing.turn = 1.0f;
    for (size_t i = 0; i < COUNT_OF(ASPECTS); i++) {
        Camera camera = camera_of(CAMERA_POINTER);
        camera_point(&camera, 0.1f, 0.9f);
        const View view = settled_view(&camera, &snapshot, ASPECTS[i]);
        const vec2s corner = seen_at(&view, vec3f(1 + 16, 2 + 9, 0));
        assert_near((corner.x - 0.5f) * ASPECTS[i] / (0.5f - corner.y), 16.0 / 9.0, 1e-3);
        assert_between(max_float(corner.x, 1.0f - corner.y), 0.95, 1.0);
    }
}

TEST(tank_fills_the_window_whatever_is_done_to_the_camera)
{
    const Snapshot snapshot = staged(STAGE_TANK);
    Camera camera = camera_of(CAMERA_POINTER);
    camera_point(&camera, 0.1f, 0.9f);
    camera_orbit(&camera, 0.3f, 0.2f);
    camera_pan(&camera, 0.3f, 0.2f);
    camera_zoom(&camera, -8.0f);
    View view = settled_view(&camera, &snapshot, 16.0f / 9.0f);
    assert_near(distance_between(plane_hit(&view, 0, 0), vec3f(1 - 16, 2 + 9, 0)), 0, 1e-3);
    assert_near(distance_between(plane_hit(&view, 1, 1), vec3f(1 + 16, 2 - 9, 0)), 0, 1e-3);

    camera_zoom(&camera, 5.0f);
    camera_pan(&camera, 9.0f, 9.0f);
    view = settled_view(&camera, &snapshot, 16.0f / 9.0f);
    assert_near(distance_between(plane_hit(&view, 0, 0), vec3f(1 - 16, 2 + 9, 0)), 0, 1e-3);
    assert_true(plane_hit(&view, 1, 1).x < 2.0f);
}

TEST(camera_follows_the_body_picked_and_lets_go_when_it_is_gone)
{
    Sphere spheres[] = {{.center = vec3f(8, 0, 0), .radius = 1.0f, .id = 4},
                        {.center = vec3f(-8, 3, 0), .radius = 1.0f, .id = 9}};
    Snapshot snapshot = staged(STAGE_DISC);
    snapshot.spheres = (SphereList){spheres, 2, 2};
    Camera camera = camera_of(CAMERA_ORBIT);
    const View home = camera_view(&camera, &snapshot, 1.6f);
    assert_true(camera_toggle_follow(&camera, &snapshot, view_ray(&home, 0.2f, 0.5f)));
    assert_near(distance_between(camera_view(&camera, &snapshot, 1.6f).eye, home.eye), 0, 1e-4);

    spheres[1].center = vec3f(-5, 9, 2);
    const View view = settled_view(&camera, &snapshot, 1.6f);
    assert_near(seen_at(&view, spheres[1].center).x, 0.5, 1e-4);
    assert_near(seen_at(&view, spheres[1].center).y, 0.5, 1e-4);

    snapshot.spheres.count = 1;
    assert_near(distance_between(settled_view(&camera, &snapshot, 1.6f).eye, home.eye), 0, 1e-4);
    assert_false(camera.following);
}

/* Picks what is left of the middle, and moves it. */
static void assert_follows(const Snapshot *snapshot, vec3s *center)
{
    Camera camera = camera_of(CAMERA_ORBIT);
    const View home = camera_view(&camera, snapshot, 1.6f);
    assert_true(camera_toggle_follow(&camera, snapshot, view_ray(&home, 0.2f, 0.5f)));
    *center = vec3f(-5, 9, 2);
    const View view = settled_view(&camera, snapshot, 1.6f);
    assert_near(seen_at(&view, *center).x, 0.5, 1e-4);
    assert_near(seen_at(&view, *center).y, 0.5, 1e-4);
}

TEST(camera_follows_a_sprite)
{
    Sprite sprites[] = {{.center = vec3f(8, 0, 0), .size = SPRITE_USUAL_SIZE},
                        {.center = vec3f(-8, 3, 0), .size = SPRITE_USUAL_SIZE}};
    Snapshot snapshot = staged(STAGE_BALL);
    snapshot.sprites = (Sprites){.points = {sprites, 2, 2}, .radius = 0.5f};
    assert_follows(&snapshot, &sprites[1].center);
}

TEST(camera_follows_a_chunk_and_not_the_ember_beside_it)
{
    Mesh meshes[] = {{.center = vec3f(8, 0, 0), .radius = 1.0f, .id = 4},
                     {.center = vec3f(-6, 3, 0), .radius = 1.0f, .id = 9}};
    Sphere ember = {.center = vec3f(-12, 3, 0), .radius = 5.0f, .id = 9};
    Snapshot snapshot = staged(STAGE_BALL);
    snapshot.meshes = (Meshes){.list = {meshes, 2, 2}};
    snapshot.spheres = (SphereList){&ember, 1, 1};
    assert_follows(&snapshot, &meshes[1].center);
}

TEST(storm_of_input_leaves_the_axes_square)
{
    Random random = {.state = 5};
    Camera camera = camera_of(CAMERA_POINTER);
    for (int round = 0; round < 2000; round++) {
        const Snapshot snapshot = staged((StageShape)(round / 50 % 4));
        const float a = (float)random_between(&random, -30.0, 30.0);
        const float b = (float)random_between(&random, -30.0, 30.0);
        camera_set_mode(&camera, a > 0.0f ? CAMERA_ORBIT : CAMERA_POINTER);
        camera_point(&camera, a, b);
        camera_orbit(&camera, a, b);
        camera_pan(&camera, b, a);
        camera_zoom(&camera, b);
        camera_advance(&camera, &snapshot, random_unit(&random));
        const View view = camera_view(&camera, &snapshot, ASPECTS[round % 4]);
        assert_between(vec3f_length(view.eye), 0, 1e5);
        assert_near(vec3f_length(view.forward), 1, 1e-5);
        assert_near(vec3f_dot(view.right, view.up), 0, 1e-5);
        assert_near(vec3f_dot(view.up, view.forward), 0, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(body_on_a_ray_is_drawn_at_the_place_of_the_ray),
        cmocka_unit_test(orbit_camera_keeps_a_disc_or_a_ball_in_view_and_large),
        cmocka_unit_test(pointer_camera_lays_the_disc_along_the_diagonal),
        cmocka_unit_test(camera_closes_a_tenth_of_the_gap_each_tick_at_any_frame_rate),
        cmocka_unit_test(pointer_steers_only_the_pointer_camera),
        cmocka_unit_test(drag_turns_the_near_side_with_the_hand_and_stops_at_the_pole),
        cmocka_unit_test(pan_moves_the_picture_by_the_drag_at_any_zoom),
        cmocka_unit_test(zoom_closes_in_on_the_centre_of_a_disc),
        cmocka_unit_test(sheet_is_seen_square_on_with_y_up_and_all_in_view),
        cmocka_unit_test(tank_fills_the_window_whatever_is_done_to_the_camera),
        cmocka_unit_test(camera_follows_the_body_picked_and_lets_go_when_it_is_gone),
        cmocka_unit_test(camera_follows_a_sprite),
        cmocka_unit_test(camera_follows_a_chunk_and_not_the_ember_beside_it),
        cmocka_unit_test(storm_of_input_leaves_the_axes_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
