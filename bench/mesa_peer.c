#include "mesa_peer.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/vector.h"
#include "bench_scene.h"
#include "mesa_shaders.h"

/* Each is the least that still gives about our picture. */
enum {
    PLANET_SLICES = 16,
    STAR_SLICES = 32,
    SHADOW_SIDE = 512,
    BLOOM_LEVELS = 5, /* From a quarter of the picture's size down. */
    GRID_LINES_EACH_SIDE = 24,
    GRID_STEPS_EACH_SIDE = 80,
    MESH_ROOM = 32768,
};

static const float NEAR = 0.5f;
static const float FAR = 100.0f;

typedef struct GlMesh {
    GLuint array;
    GLsizei index_count;
} GlMesh;

typedef struct MeshData {
    vec3s corners[MESH_ROOM];
    GLushort indices[MESH_ROOM];
    int corner_count;
    int index_count;
} MeshData;

typedef struct Target {
    GLuint texture;
    GLuint framebuffer;
    int width;
    int height;
} Target;

struct MesaPeer {
    OSMesaContext context;
    GLuint depth_program, planet_program, star_program, grid_program, blur_program, compose_program;
    GlMesh planet, star, grid;
    GLuint instances;
    GLuint shadow_map;
    GLuint shadow_faces[6];
    Target scene, glow, levels[BLOOM_LEVELS];
    MeshData scratch;
    Pixel pixels[BENCH_WIDTH * BENCH_HEIGHT];
};

static GLuint make_program(const char *vertex, const char *fragment)
{
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, stage ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program); /* Sets GL's error if any step failed. */
    return program;
}

/* Takes the data, and empties it. Instances are Spheres. */
static GlMesh make_mesh(MeshData *data, GLuint instances)
{
    GlMesh mesh = {.index_count = data->index_count};
    GLuint buffers[2];
    glGenVertexArrays(1, &mesh.array);
    glBindVertexArray(mesh.array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof data->indices, data->indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof data->corners, data->corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    if (instances) {
        glVertexAttribFormat(1, 4, GL_FLOAT, GL_FALSE, offsetof(Sphere, center));
        glVertexAttribFormat(2, 3, GL_FLOAT, GL_FALSE, offsetof(Sphere, color));
        glBindVertexBuffer(1, instances, 0, sizeof(Sphere));
        glVertexBindingDivisor(1, 1);
        glVertexAttribBinding(2, 1);
        glEnableVertexAttribArray(1);
        glEnableVertexAttribArray(2);
    }
    data->corner_count = data->index_count = 0;
    return mesh;
}

static GlMesh make_sphere(MeshData *data, int slices, GLuint instances)
{
    const int stacks = slices / 2;
    for (int stack = 0; stack <= stacks; stack++) {
        const float down = (float)(PI * stack / stacks);
        for (int slice = 0; slice < slices; slice++) {
            const float round = (float)(2 * PI * slice / slices);
            const int here = data->corner_count++;
            const int next = stack * slices + (slice + 1) % slices;
            const int quad[] = {here, here + slices, next, next, here + slices, next + slices};
            data->corners[here] =
                vec3f(sinf(down) * cosf(round), sinf(down) * sinf(round), cosf(down));
            for (int i = stack == 0 ? 3 : 0; stack < stacks && i < (stack == stacks - 1 ? 3 : 6);
                 i++) {
                data->indices[data->index_count++] = (GLushort)quad[i];
            }
        }
    }
    return make_mesh(data, instances);
}

static GlMesh make_grid(MeshData *data)
{
    for (int axis = 0; axis < 2; axis++) {
        for (int line = -GRID_LINES_EACH_SIDE; line <= GRID_LINES_EACH_SIDE; line++) {
            const float offset = STAGE_RADIUS * (float)line / (GRID_LINES_EACH_SIDE + 1);
            const float step = STAGE_RADIUS / GRID_STEPS_EACH_SIDE;
            const int reach = (int)(sqrtf(STAGE_RADIUS * STAGE_RADIUS - offset * offset) / step);
            for (int i = -reach; i <= reach; i++) {
                const float place = step * (float)i;
                if (i > -reach) {
                    data->indices[data->index_count++] = (GLushort)(data->corner_count - 1);
                    data->indices[data->index_count++] = (GLushort)data->corner_count;
                }
                data->corners[data->corner_count++] =
                    axis ? vec3f(offset, place, 0.0f) : vec3f(place, offset, 0.0f);
            }
        }
    }
    return make_mesh(data, 0);
}

static GLuint make_texture(GLenum kind, GLenum format, int width, int height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    glTexStorage2D(kind, 1, format, width, height);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static GLuint make_framebuffer(GLenum attachment, GLenum kind, GLuint texture)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return framebuffer;
}

/* Bytes are what llvmpipe samples and blends fastest. */
static Target make_target(int halvings)
{
    const int width = BENCH_WIDTH >> halvings;
    const int height = BENCH_HEIGHT >> halvings;
    const GLuint texture = make_texture(GL_TEXTURE_2D, GL_RGBA8, width, height);
    return (Target){texture, make_framebuffer(GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture), width,
                    height};
}

static void make_targets(MesaPeer *peer)
{
    peer->shadow_map =
        make_texture(GL_TEXTURE_CUBE_MAP, GL_DEPTH_COMPONENT16, SHADOW_SIDE, SHADOW_SIDE);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLenum face = 0; face < 6; face++) {
        peer->shadow_faces[face] = make_framebuffer(
            GL_DEPTH_ATTACHMENT, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, peer->shadow_map);
    }
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        peer->levels[level] = make_target(2 + level);
    }
    peer->glow = make_target(0);
    peer->scene = make_target(0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, peer->glow.texture, 0);
    glFramebufferTexture(
        GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
        make_texture(GL_TEXTURE_2D, GL_DEPTH_COMPONENT24, BENCH_WIDTH, BENCH_HEIGHT), 0);
}

MesaPeer *mesa_peer_create(Error *error)
{
    static const int attributes[] = {OSMESA_FORMAT,
                                     OSMESA_RGBA,
                                     OSMESA_DEPTH_BITS,
                                     0,
                                     OSMESA_PROFILE,
                                     OSMESA_CORE_PROFILE,
                                     OSMESA_CONTEXT_MAJOR_VERSION,
                                     4,
                                     OSMESA_CONTEXT_MINOR_VERSION,
                                     3,
                                     0};
    MesaPeer *peer = NEW_ARRAY(MesaPeer, 1);
    if (!peer) {
        error_no_memory(error);
        return NULL;
    }
    peer->context = OSMesaCreateContextAttribs(attributes, NULL);
    if (!peer->context ||
        !OSMesaMakeCurrent(peer->context, peer->pixels, GL_UNSIGNED_BYTE, BENCH_WIDTH,
                           BENCH_HEIGHT) ||
        !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
        error_runtime(error, "OSMesa gave no llvmpipe context with OpenGL 4.3");
        mesa_peer_destroy(peer);
        return NULL;
    }
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    peer->depth_program = make_program(sphere_vertex, depth_fragment);
    peer->planet_program = make_program(sphere_vertex, planet_fragment);
    peer->star_program = make_program(sphere_vertex, star_fragment);
    peer->grid_program = make_program(grid_vertex, grid_fragment);
    peer->blur_program = make_program(screen_vertex, blur_fragment);
    peer->compose_program = make_program(screen_vertex, compose_fragment);
    glUniform1i(glGetUniformLocation(peer->compose_program, "scene"), 1);
    glGenBuffers(1, &peer->instances);
    glBindBuffer(GL_ARRAY_BUFFER, peer->instances);
    peer->planet = make_sphere(&peer->scratch, PLANET_SLICES, peer->instances);
    peer->star = make_sphere(&peer->scratch, STAR_SLICES, peer->instances);
    peer->grid = make_grid(&peer->scratch);
    make_targets(peer);
    glEnable(GL_LINE_SMOOTH);
    if (glGetError() != GL_NO_ERROR) {
        error_runtime(error, "OSMesa refused the scene's shaders or buffers");
        mesa_peer_destroy(peer);
        return NULL;
    }
    return peer;
}

void mesa_peer_destroy(MesaPeer *peer)
{
    OSMesaDestroyContext(peer->context);
    free(peer);
}

static void use_camera(GLuint program, const View *view)
{
    const float stretch = (FAR + NEAR) / (FAR - NEAR);
    const vec3s axes[] = {vec3f_scale(view->right, 1.0f / view->half_width),
                          vec3f_scale(view->up, 1.0f / view->half_height),
                          vec3f_scale(view->forward, stretch), view->forward};
    float rows[4][4];
    for (int row = 0; row < 4; row++) {
        memcpy(rows[row], axes[row].raw, sizeof axes[row].raw);
        rows[row][3] = -vec3f_dot(axes[row], view->eye);
    }
    rows[2][3] -= 2.0f * FAR * NEAR / (FAR - NEAR);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_TRUE, rows[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, view->eye.raw);
}

/* Sends only the spheres that reach into the view. */
static void draw_spheres(const MesaPeer *peer, GlMesh mesh, const View *view, const Sphere *spheres,
                         size_t count)
{
    Sphere seen[BENCH_PLANETS];
    GLsizei seen_count = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = vec3f_subtract(spheres[i].center, view->eye);
        const float depth = vec3f_dot(offset, view->forward);
        const float margin = 1.5f * spheres[i].radius;
        if (fabsf(vec3f_dot(offset, view->right)) < depth * view->half_width + margin &&
            fabsf(vec3f_dot(offset, view->up)) < depth * view->half_height + margin) {
            seen[seen_count++] = spheres[i];
        }
    }
    glBindBuffer(GL_ARRAY_BUFFER, peer->instances);
    glBufferData(GL_ARRAY_BUFFER, sizeof seen, seen, GL_STREAM_DRAW);
    glBindVertexArray(mesh.array);
    glDrawElementsInstanced(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_SHORT, NULL, seen_count);
}

static void draw_shadow_map(const MesaPeer *peer, const Sphere *planets)
{
    /* Right, up and forward for each face, as OpenGL lays a cube map out. */
    static const vec3s faces[6][3] = {
        {{{0, 0, -1}}, {{0, -1, 0}}, {{1, 0, 0}}}, {{{0, 0, 1}}, {{0, -1, 0}}, {{-1, 0, 0}}},
        {{{1, 0, 0}}, {{0, 0, 1}}, {{0, 1, 0}}},   {{{1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}},
        {{{1, 0, 0}}, {{0, -1, 0}}, {{0, 0, 1}}},  {{{-1, 0, 0}}, {{0, -1, 0}}, {{0, 0, -1}}},
    };
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    for (int face = 0; face < 6; face++) {
        const View view = {{{0}}, faces[face][0], faces[face][1], faces[face][2], 1.0f, 1.0f};
        glBindFramebuffer(GL_FRAMEBUFFER, peer->shadow_faces[face]);
        glClear(GL_DEPTH_BUFFER_BIT);
        use_camera(peer->depth_program, &view);
        draw_spheres(peer, peer->planet, &view, planets, BENCH_PLANETS);
    }
}

static void draw_into(Target target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.width, target.height);
}

/* One pass over the geometry gives both the picture and the glow. */
static void draw_scene(const MesaPeer *peer, const Snapshot *snapshot, const View *view)
{
    static const GLenum both[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    draw_into(peer->scene);
    glDrawBuffers(2, both);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    use_camera(peer->planet_program, view);
    glUniform2f(glGetUniformLocation(peer->planet_program, "shadow_depth"), FAR / (FAR - NEAR),
                -FAR * NEAR / (FAR - NEAR));
    draw_spheres(peer, peer->planet, view, snapshot->spheres.items + 1, BENCH_PLANETS);
    use_camera(peer->star_program, view);
    glUniform1f(glGetUniformLocation(peer->star_program, "drift"), (float)snapshot->tick / 150.0f);
    draw_spheres(peer, peer->star, view, snapshot->spheres.items, 1);

    glDrawBuffers(1, both);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    use_camera(peer->grid_program, view);
    glUniform4fv(glGetUniformLocation(peer->grid_program, "wells"), BENCH_PLANETS + 1,
                 snapshot->wells.items->position.raw);
    glBindVertexArray(peer->grid.array);
    glDrawElements(GL_LINES, peer->grid.index_count, GL_UNSIGNED_SHORT, NULL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void blur(const MesaPeer *peer, Target from, Target to, float reach)
{
    draw_into(to);
    glBindTexture(GL_TEXTURE_2D, from.texture);
    glUniform2f(glGetUniformLocation(peer->blur_program, "reach"), reach / (float)from.width,
                reach / (float)from.height);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_bloom(const MesaPeer *peer)
{
    glUseProgram(peer->blur_program);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        blur(peer, level ? peer->levels[level - 1] : peer->glow, peer->levels[level], 1.0f);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        blur(peer, peer->levels[level], peer->levels[level - 1], 0.5f);
    }
    glDisable(GL_BLEND);

    draw_into((Target){.width = BENCH_WIDTH, .height = BENCH_HEIGHT});
    glUseProgram(peer->compose_program);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, peer->scene.texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, peer->levels[0].texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

const Pixel *mesa_peer_draw(MesaPeer *peer, const RenderRequest *request)
{
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    draw_shadow_map(peer, request->snapshot->spheres.items + 1);
    draw_scene(peer, request->snapshot, &request->view);
    glDisable(GL_DEPTH_TEST);
    draw_bloom(peer);
    glFinish();
    return peer->pixels;
}
