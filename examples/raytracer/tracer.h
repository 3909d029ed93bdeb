/* A Whitted ray tracer: spheres over a checkered floor, with point lights, shadows and reflections.
 * packets.c and scalar.c each define trace_image, by the same arithmetic. */
#ifndef TRACER_H
#define TRACER_H

#include <stdint.h>

enum { MOST_SPHERES = 64, MOST_LIGHTS = 8 };

/* A highlight is a cosine squared this many times. */
enum { HIGHLIGHT_SQUARINGS = 6 };

/* A ray that can add less than this to its pixel is not followed. */
#define LEAST_WEIGHT (1.0f / 256)

/* A point, a direction, or red, green and blue. y is up. */
typedef struct {
    float x, y, z;
} Triple;

typedef struct {
    Triple colour;
    float mirror; /* the share of light that is reflected */
} Surface;

typedef struct {
    Triple centre;
    float radius;
    Surface surface;
} Sphere;

typedef struct {
    Triple position, colour;
} Light;

/* `right` and `up` reach from the middle of the image to its edges, at `forward` from the eye. */
typedef struct {
    Triple eye, forward, right, up;
} Camera;

/* The floor is the plane y = 0. The eye and the lights are above it, and outside every sphere. */
typedef struct {
    Camera camera;
    Sphere spheres[MOST_SPHERES];
    Light lights[MOST_LIGHTS];
    int sphere_count, light_count;
    Surface squares[2];
    Triple horizon, zenith;
    float ambient;
    float reach; /* the floor fades into the horizon by this distance */
    int bounces;
} Scene;

/* Fills `size` rows of `size` pixels, each 0xRRGGBB, from the top left. */
void trace_image(uint32_t *pixels, int size, const Scene *scene);

#endif
