/* The GLSL of mesa_peer.c. It follows the formulas of src/render/, with the star at the origin. */
#ifndef GRAVITTY_BENCH_MESA_SHADERS_H
#define GRAVITTY_BENCH_MESA_SHADERS_H

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

/* clang-format off */
static const char sphere_vertex[] = GLSL(
    uniform mat4 camera;
    layout(location = 0) in vec3 corner;
    layout(location = 1) in vec4 ball;
    layout(location = 2) in vec3 color;
    out vec3 position;
    out vec3 normal;
    flat out vec3 albedo;
    void main() {
        position = ball.xyz + ball.w * corner;
        normal = corner;
        albedo = color;
        gl_Position = camera * vec4(position, 1.0);
    });

static const char depth_fragment[] = GLSL(void main() {});

static const char planet_fragment[] = GLSL(
    uniform vec3 eye;
    uniform vec2 shadow_depth;
    uniform samplerCubeShadow source;
    in vec3 position;
    in vec3 normal;
    flat in vec3 albedo;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec4 glow;
    void main() {
        vec3 n = normalize(normal);
        vec3 sight = normalize(position - eye);
        vec3 ray = normalize(position);
        vec3 probe = position + 0.05 * n;
        float major = max(abs(probe.x), max(abs(probe.y), abs(probe.z)));
        float seen = texture(source, vec4(probe, shadow_depth.x + shadow_depth.y / major));
        float facing = -dot(n, sight);
        float lit = seen * clamp((0.12 - dot(n, ray)) / 1.12, 0.0, 1.0);
        float rim = seen * (1.0 - facing) * (1.0 - facing) * max(-dot(sight, ray), 0.0);
        float glint = pow(max(-dot(reflect(ray, n), sight), 0.0), 16.0);
        vec3 lamp = vec3(1.5, 1.06, 0.95);
        vec3 light = albedo * (vec3(0.07, 0.08, 0.115) + lamp * (lit + rim)) + 0.3 * lamp * glint * lit;
        color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
        glow = vec4(0.0);
    });

static const char star_fragment[] = GLSL(
    uniform vec3 eye;
    uniform float drift;
    in vec3 position;
    in vec3 normal;
    flat in vec3 albedo;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec4 glow;
    float corner(ivec3 cell) {
        uint hash = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(cell.z) * 0xc2b2ae3du;
        return float(int((hash ^ hash >> 15) * 0x2c1b3c6du)) / 2147483648.0;
    }
    float face(ivec3 cell, vec2 t) {
        return mix(mix(corner(cell), corner(cell + ivec3(1, 0, 0)), t.x),
                   mix(corner(cell + ivec3(0, 1, 0)), corner(cell + ivec3(1, 1, 0)), t.x), t.y);
    }
    float value_noise(vec3 point) {
        ivec3 cell = ivec3(floor(point));
        vec3 t = smoothstep(0.0, 1.0, fract(point));
        return mix(face(cell, t.xy), face(cell + ivec3(0, 0, 1), t.xy), t.z);
    }
    void main() {
        vec3 n = normalize(normal);
        vec3 point = 2.6 * n;
        float swirl = value_noise(point + vec3(31.0, -drift, 0.0));
        float twist = value_noise(point + vec3(0.0, 57.0, drift));
        point += 0.9 * vec3(swirl, twist, swirl * twist);
        float heat = 0.55;
        float amplitude = 0.465;
        for (int octave = 0; octave < 5; octave++) {
            heat += amplitude * value_noise(point + vec3(drift, 0.0, 0.0));
            point = mat3(0.0, -1.6, -1.2, 1.6, 0.72, -0.96, 1.2, -0.96, 1.28) * point;
            amplitude *= 0.66;
        }
        float limb = 1.0 + dot(n, normalize(position - eye));
        heat = mix(clamp(heat, 0.0, 1.0), 0.95, limb * limb);
        vec3 hue = albedo / albedo.r;
        float hot = heat * heat * heat;
        vec3 light = hue * hue * (0.16 + 0.9 * heat) + hue * hot * (1.2 + 2.0 * hot);
        color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
        glow = vec4(hue * (0.4 + 0.6 * heat), 1.0);
    });

static const char grid_vertex[] = GLSL(
    uniform mat4 camera;
    uniform vec4 wells[201];
    layout(location = 0) in vec3 corner;
    out float opacity;
    void main() {
        float potential = 0.0;
        for (int i = 0; i < 201; i++) {
            vec3 offset = wells[i].xyz - corner;
            potential += wells[i].w / (1.0 + dot(offset, offset));
        }
        float outward = dot(corner, corner) / 400.0;
        opacity = 0.6 * (1.0 - outward * outward);
        gl_Position = camera * vec4(corner.xy, -9.0 * sqrt(potential), 1.0);
    });

static const char grid_fragment[] = GLSL(
    in float opacity;
    out vec4 color;
    void main() {
        color = vec4(0.255, 0.482, 0.427, opacity);
    });

static const char screen_vertex[] = GLSL(
    out vec2 place;
    void main() {
        place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    });

/* Four bilinear taps, for going both down and up the chain. */
static const char blur_fragment[] = GLSL(
    uniform sampler2D source;
    uniform vec2 reach;
    in vec2 place;
    out vec4 color;
    void main() {
        vec2 other = vec2(reach.x, -reach.y);
        color = 0.25 * (texture(source, place + reach) + texture(source, place - reach) +
                        texture(source, place + other) + texture(source, place - other));
    });

static const char compose_fragment[] = GLSL(
    uniform sampler2D source;
    uniform sampler2D scene;
    in vec2 place;
    out vec4 color;
    void main() {
        vec4 under = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
        vec3 halo = max(sqrt(0.5 * texture(source, place).rgb) - 0.045, 0.0) * (1.0 - 0.8 * under.a);
        color = under + vec4(halo, halo.r) * (1.0 - under);
    });
/* clang-format on */

#endif
