/* Known points are seen where the geometry says, for each view and projection, and at keyframes. */
#include <stdlib.h>
#include <unistd.h>

#include "app/driver.h"
#include "app/viewer.h"
#include "base/scalar.h"
#include "support/unit.h"

static char folder[] = "/tmp/gravitty-camera-XXXXXX";

/* O is far from the origin, and the others are one unit from it along x, y and z. The velocities
 * tilt the plane that a simulation of them is staged in. */
static const char TABLE[] = "name,mass,x,y,z,vx,vy,vz\nO,1,100,-50,7,0,0,0\n"
                            "X,1e-3,101,-50,7,0,0.6,0.8\nY,1e-3,100,-49,7,-0.6,0,0.8\n"
                            "Z,1e-3,100,-50,8,1,0,0\n";

typedef struct Seen {
    vec2s at[4];    /* Rightwards and upwards from the middle, in half heights of the picture. */
    float distance; /* From the eye to O, in the table's units. */
    CameraSettings camera;
} Seen;

static void write_file(const char *name, const char *text, const char *more)
{
    FILE *file = fopen(name, "we");
    assert_non_null(file);
    fprintf(file, "%s%s\n", text, more);
    fclose(file);
}

static vec2s project(const View *view, vec3s point)
{
    const vec3s offset = vec3f_subtract(point, view->eye);
    const float scale = vec3f_dot(offset, view->forward) * view->half_height;
    return (vec2s){{vec3f_dot(offset, view->right) / scale, vec3f_dot(offset, view->up) / scale}};
}

static Seen see(const char *model, const char *keys, uint64_t frame)
{
    char text[512];
    snprintf(text, sizeof text, "[scene]\nbodies = axes.csv\nmodel = %s\n[camera]\n", model);
    write_file("axes.csv", TABLE, "");
    write_file("scene.ini", text, keys);
    Error error;
    const Options options = {.scene.source = "scene.ini", .skip = frame};
    Scene *scene = scene_load(&options.scene, &error);
    const Compute compute = unit_compute(1);
    Driver driver;
    if (!scene || !driver_start(&driver, &options, scene,
                                (ModelConfig){.compute = compute, .aspect = 2}, 10, &error)) {
        fail_msg("%s", error.message);
    }
    while (driver_is_behind(&driver)) {
        assert_true(driver_tick(&driver, &error));
    }
    PublishedFrame published = {0};
    assert_true(driver_publish(&driver, SNAPSHOT_PICTURE, &published, &error));
    Viewer viewer = {.aspect = 2};
    viewer_direct(&viewer, &published.direction, &published.snapshot);
    const View view = camera_view(&viewer.camera, &published.snapshot, 2);
    const Sphere *spheres = published.snapshot.spheres.items;
    Seen seen = {.distance = vec3f_distance(view.eye, spheres[0].center) /
                             vec3f_distance(spheres[1].center, spheres[0].center),
                 .camera = published.direction.camera};
    for (size_t i = 0; i < COUNT_OF(seen.at); i++) {
        seen.at[i] = project(&view, spheres[i].center);
    }
    published_frame_release(&published);
    driver_release(&driver);
    scene_destroy(scene);
    pool_destroy(compute.pool);
    return seen;
}

#define ON_O "target = 100, -50, 7\n"
#define FLAT ON_O "projection = orthographic\n"

/* `right` and `up` are the picture's axes in the table's coordinates. In perspective, a point that
 * is nearer by z is seen d / (d - z) times as far out. */
static void assert_axes(Seen seen, Vector right, Vector up)
{
    const Vector units[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const bool flat = seen.camera.projection == PROJECTION_ORTHOGRAPHIC;
    double wanted[4][2];
    double size = 0.0;
    double wanted_size = 0.0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double nearer = vector_dot(units[i], vector_cross(right, up));
        const double growth = flat ? 1.0 : seen.distance / (seen.distance - nearer);
        wanted[i][0] = growth * vector_dot(units[i], right);
        wanted[i][1] = growth * vector_dot(units[i], up);
        size += hypotf(seen.at[i].x, seen.at[i].y);
        wanted_size += hypot(wanted[i][0], wanted[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        assert_near(seen.at[i].x, wanted[i][0] * size / wanted_size, 2e-3);
        assert_near(seen.at[i].y, wanted[i][1] * size / wanted_size, 2e-3);
    }
    assert_between(size / wanted_size / seen.camera.zoom, 0.3, 1.5);
}

TEST(each_view_and_projection_puts_the_axes_where_the_manual_says)
{
    static const struct {
        const char *keys;
        Vector right;
        Vector up;
    } views[] = {
        {"view = z", {1, 0, 0}, {0, 1, 0}},
        {"view = x", {0, 1, 0}, {0, 0, 1}},
        {"view = y", {0, 0, 1}, {1, 0, 0}},
        {"view = -z", {-1, 0, 0}, {0, 1, 0}},
        {"view = -x", {0, -1, 0}, {0, 0, 1}},
        {"view = -y", {0, 0, -1}, {1, 0, 0}},
        {"view = x\nazimuth = 90", {-1, 0, 0}, {0, 0, 1}},
        {"view = x\nelevation = 90", {0, 1, 0}, {-1, 0, 0}},
        {"view = z\nroll = 90", {0, -1, 0}, {1, 0, 0}},
        {"view = x\nazimuth = 30\nelevation = 60", {-0.5, 0.866025, 0}, {-0.75, -0.433013, 0.5}},
    };
    for (size_t i = 0; i < 4 * COUNT_OF(views); i++) {
        char keys[256];
        snprintf(keys, sizeof keys, "%s%s", i & 1 ? FLAT : ON_O, views[i / 4].keys);
        assert_axes(see(i & 2 ? "gravity" : "replay", keys, 0), views[i / 4].right,
                    views[i / 4].up);
    }
}

TEST(zoom_magnifies_and_a_followed_body_is_in_the_middle)
{
    const float usual = see("replay", FLAT "view = z", 0).at[1].x;
    assert_near(see("replay", FLAT "view = z\nzoom = 50", 0).at[1].x / usual, 50.0, 0.01);
    const char *const follows[] = {"follow = y", "follow = 2"};
    for (size_t i = 0; i < COUNT_OF(follows); i++) {
        const vec2s followed = see("gravity", follows[i], 3).at[2];
        assert_near(hypotf(followed.x, followed.y), 0.0, 1e-5);
    }
}

TEST(the_camera_eases_through_its_keyframes)
{
    const char *const keys = FLAT "view = x\n[at 1]\ncamera.azimuth = 0\n"
                                  "[at 3]\ncamera.azimuth = 180\n[at 4]\ncamera.zoom = 4\n";
    assert_axes(see("replay", keys, 5), (Vector){0, 1, 0}, (Vector){0, 0, 1});
    assert_axes(see("replay", keys, 20), (Vector){-1, 0, 0}, (Vector){0, 0, 1});
    assert_axes(see("replay", keys, 30), (Vector){0, -1, 0}, (Vector){0, 0, 1});
    assert_near(see("replay", keys, 15).camera.azimuth, 180.0 * (3.0 / 16 - 2.0 / 64), 1e-9);
    assert_near(see("replay", keys, 20).camera.zoom, 2.0, 1e-9);
    assert_near(see("replay", keys, 40).camera.zoom, 4.0, 1e-9);
    assert_axes(see("replay", FLAT "view = x\nspin = 45", 20), (Vector){-1, 0, 0},
                (Vector){0, 0, 1});

    const char *const pans =
        "projection = orthographic\nview = z\n[at 2]\ncamera.target = 101, -50, 7\n";
    const float first = see("replay", pans, 0).at[1].x;
    assert_near(see("replay", pans, 10).at[1].x, first / 2, 1e-3);
    assert_near(see("replay", pans, 20).at[1].x, 0.0, 1e-5);
}

static Snapshot stage_of(StageShape shape)
{
    return (Snapshot){.framing = {shape, vec3f(1, 2, 0), 20.0f, .extent = {{18.0f, 9.0f}}}};
}

TEST(the_wheel_keeps_what_is_under_the_pointer_there_and_the_keys_keep_the_view)
{
    for (StageShape shape = STAGE_DISC; shape <= STAGE_TANK; shape++) {
        const Snapshot snapshot = stage_of(shape);
        Camera camera;
        camera_reset(&camera, CAMERA_ORBIT);
        camera_orbit(&camera, 0.1f, 0.1f);
        camera_advance(&camera, &snapshot, 100.0);
        View view = camera_view(&camera, &snapshot, 2);
        const Ray ray = view_ray(&view, 0.7f, 0.4f);
        const float depth =
            vec3f_dot(vec3f_subtract(snapshot.framing.center, view.eye), view.forward);
        const vec3s point =
            vec3f_along(ray.origin, ray.direction, depth / vec3f_dot(ray.direction, view.forward));
        for (int notch = 0; notch < 8; notch++) {
            camera_zoom_towards(&camera, &snapshot, 2, 1, 0.2f, -0.1f);
        }
        camera_advance(&camera, &snapshot, 100.0);
        view = camera_view(&camera, &snapshot, 2);
        assert_near(project(&view, point).x, 0.8, 0.002);
        assert_near(project(&view, point).y, 0.2, 0.002);

        const CameraSettings settings = camera_settings(&camera, &snapshot, 2);
        camera_set(&camera, &settings, (CameraCourse){0}, &snapshot, 2);
        const View kept = camera_view(&camera, &snapshot, 2);
        assert_near(project(&kept, point).x, project(&view, point).x, 1e-3);
        assert_near(project(&kept, point).y, project(&view, point).y, 1e-3);
    }
}

static int enter_folder(__attribute__((unused)) void **state)
{
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_folder(__attribute__((unused)) void **state)
{
    return remove("axes.csv") | remove("scene.ini") | rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_and_projection_puts_the_axes_where_the_manual_says),
        cmocka_unit_test(zoom_magnifies_and_a_followed_body_is_in_the_middle),
        cmocka_unit_test(the_camera_eases_through_its_keyframes),
        cmocka_unit_test(
            the_wheel_keeps_what_is_under_the_pointer_there_and_the_keys_keep_the_view),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
