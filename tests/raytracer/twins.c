/* Each tracer must give pixels that can be worked out by hand, and each packet width must match the scalar twin. */
#include "showcase.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, RANDOM_SCENES = 60, GUARD = 0x5a5a5a5a };

typedef void Tracer(uint32_t *pixels, int size, const Scene *scene);
Tracer trace_scalar, trace_baseline, trace_avx2, trace_avx512;

static bool sees(Tracer *trace, const Scene *scene, uint32_t expected, const char *what) {
    uint32_t pixel;
    trace(&pixel, 1, scene);
    if (pixel != expected) printf("%s: %06x, not %06x\n", what, pixel, expected);
    return pixel == expected;
}

/* One ray, straight down. A byte is 255 times the root of the light. */
static bool gives_known_answers(Tracer *trace) {
    Scene scene = {.camera = {.eye = {0.5f, 1, 0.5f}, .forward = {0, -1, 0}},
                   .lights = {{{4.5f, 3, 0.5f}, {1, 1, 1}}},
                   .light_count = 1,
                   .squares = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}},
                   .zenith = {0, 0, 1},
                   .ambient = 0.04f,
                   .reach = 1e4f,
                   .bounces = 2};
    bool right = sees(trace, &scene, 204 << 16, "ambient light, and a cosine of 0.6");
    scene.spheres[scene.sphere_count++] = (Sphere){{2.5f, 1.5f, 0.5f}, 0.25f, {{1, 1, 1}, 0}};
    right &= sees(trace, &scene, 51 << 16, "a shadow");
    scene.spheres[0].centre = (Triple){8.5f, 6, 0.5f};
    right &= sees(trace, &scene, 204 << 16, "a sphere beyond the light");
    scene.light_count = 0;
    scene.camera.eye.x = -0.5f;
    right &= sees(trace, &scene, 51 << 8, "the next square");
    scene.squares[1].mirror = 0.36f;
    right &= sees(trace, &scene, 41 << 8 | 153, "the sky in the floor");
    scene.spheres[0].centre = (Triple){-0.5f, 0.5f, 0.5f};
    return sees(trace, &scene, 0x333333, "a sphere before the floor") && right;
}

static bool matches_twin(Tracer *trace, const Scene *scene, int size) {
    static uint32_t ours[SHOWCASE_SIZE * SHOWCASE_SIZE + 1], twins[SHOWCASE_SIZE * SHOWCASE_SIZE + 1];
    for (int i = 0; i <= size * size; i++) ours[i] = twins[i] = GUARD;
    trace(ours, size, scene);
    trace_scalar(twins, size, scene);
    for (int i = 0; i <= size * size; i++) {
        if (ours[i] == twins[i]) continue;
        printf("size %d, pixel %d: %06x, but the twin has %06x\n", size, i, ours[i], twins[i]);
        return false;
    }
    return true;
}

static float between(uint32_t *state, float low, float high) {
    *state = *state * 1664525 + 1013904223;
    return low + (high - low) * (float)(*state >> 8) / (1 << 24);
}

/* Spheres overlap each other and the floor, and the sizes leave every part of a tile over. */
static bool matches_on_random_scenes(Tracer *trace) {
    uint32_t state = 1;
    for (int size = 0; size < RANDOM_SCENES; size++) {
        Scene scene = showcase;
        scene.sphere_count = size * MOST_SPHERES / (RANDOM_SCENES - 1);
        scene.light_count = size % 4;
        scene.bounces = size % 7;
        for (int i = 0; i < scene.sphere_count; i++) {
            float *figures[] = {&scene.spheres[i].centre.x, &scene.spheres[i].centre.z};
            for (size_t j = 0; j < 2; j++) *figures[j] = between(&state, -3, 3);
            scene.spheres[i].centre.y = between(&state, 0, 2.5f);
            scene.spheres[i].radius = between(&state, 0.05f, 0.8f);
            scene.spheres[i].surface = (Surface){showcase.spheres[i % 5].surface.colour, between(&state, 0, 1)};
        }
        if (!matches_twin(trace, &scene, size)) return false;
    }
    return true;
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        Tracer *trace;
        bool runs_here;
    } tracers[] = {
        {"scalar", trace_scalar, true},
        {"baseline", trace_baseline, true},
#if defined __x86_64__ || defined __i386__
        {"avx2", trace_avx2, __builtin_cpu_supports("avx2")},
        {"avx512", trace_avx512, __builtin_cpu_supports("avx512f")},
#endif
    };
    for (size_t i = 0; argc == 2 && i < sizeof tracers / sizeof *tracers; i++) {
        if (strcmp(argv[1], tracers[i].name) != 0) continue;
        if (!tracers[i].runs_here) {
            printf("skipped: this CPU has no %s\n", argv[1]);
            return SKIPPED;
        }
        Tracer *trace = tracers[i].trace;
        bool right = gives_known_answers(trace);
        if (trace != trace_scalar)
            right &= matches_twin(trace, &showcase, SHOWCASE_SIZE) && matches_on_random_scenes(trace);
        return right ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return EXIT_FAILURE;
}
