/* The twin: a ray at a time, with every early exit that a single ray allows. */
#include "tracer.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static Triple plus(Triple a, Triple b) { return (Triple){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Triple minus(Triple a, Triple b) { return (Triple){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Triple times(Triple a, float k) { return (Triple){a.x * k, a.y * k, a.z * k}; }
static float inner(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

typedef struct {
    Triple origin, direction;
} Ray;

typedef struct {
    const Surface *surface; /* NULL for the sky */
    float distance;
    Triple point, normal;
} Hit;

/* Half the chord that the ray cuts from the sphere, squared; not above 0 when it misses.
 * `along` is the distance to the chord's middle. */
static float half_chord_squared(const Sphere *sphere, Ray ray, float *along) {
    Triple to_centre = minus(sphere->centre, ray.origin);
    *along = inner(to_centre, ray.direction);
    return *along > 0 ? *along * *along - inner(to_centre, to_centre) + sphere->radius * sphere->radius : 0;
}

static Hit first_hit(const Scene *scene, Ray ray) {
    Hit hit = {.distance = scene->reach, .normal = {0, 1, 0}};
    if (ray.direction.y < 0 && -ray.origin.y / ray.direction.y < scene->reach)
        hit.distance = -ray.origin.y / ray.direction.y;
    const Sphere *nearest = NULL;
    for (int i = 0; i < scene->sphere_count; i++) {
        float along, squared = half_chord_squared(&scene->spheres[i], ray, &along);
        if (squared <= 0) continue;
        float distance = along - sqrtf(squared);
        if (distance >= hit.distance) continue;
        hit.distance = distance;
        nearest = &scene->spheres[i];
    }
    Triple path = times(ray.direction, hit.distance);
    hit.point = plus(ray.origin, path);
    if (nearest) {
        hit.surface = &nearest->surface;
        hit.normal = times(minus(path, minus(nearest->centre, ray.origin)), 1 / nearest->radius);
    } else if (hit.distance < scene->reach) {
        int x = (int)hit.point.x - (hit.point.x < 0), z = (int)hit.point.z - (hit.point.z < 0);
        hit.surface = &scene->squares[(x + z) & 1];
    }
    return hit;
}

static bool is_blocked(const Scene *scene, Ray ray, float distance) {
    for (int i = 0; i < scene->sphere_count; i++) {
        float along;
        if (half_chord_squared(&scene->spheres[i], ray, &along) > 0 && along < distance) return true;
    }
    return false;
}

static Triple light_at(const Scene *scene, const Hit *hit, Triple reflected) {
    Triple matte = times(hit->surface->colour, 1 - hit->surface->mirror), sum = times(matte, scene->ambient);
    for (int i = 0; i < scene->light_count; i++) {
        const Light *light = &scene->lights[i];
        Triple way = minus(light->position, hit->point);
        float facing = inner(way, hit->normal);
        if (facing <= 0) continue;
        float distance = sqrtf(inner(way, way)), inverse = 1 / distance;
        way = times(way, inverse);
        if (is_blocked(scene, (Ray){hit->point, way}, distance)) continue;

        Triple share = times(matte, facing * inverse);
        float shine = inner(way, reflected);
        if (shine > 0.75f) {
            for (int j = 0; j < HIGHLIGHT_SQUARINGS; j++) shine *= shine;
            share = plus(share, (Triple){shine, shine, shine});
        }
        sum = plus(sum, (Triple){share.x * light->colour.x, share.y * light->colour.y, share.z * light->colour.z});
    }
    return sum;
}

static Triple follow(const Scene *scene, Ray ray) {
    Triple sum = {0, 0, 0};
    float weight = 1;
    for (int bounce = 0; bounce <= scene->bounces && weight >= LEAST_WEIGHT; bounce++) {
        Hit hit = first_hit(scene, ray);
        float far = hit.distance * (1 / scene->reach), haze = hit.surface ? far * far : 1, up = ray.direction.y;
        Triple sky = scene->horizon;
        if (up > 0) sky = plus(sky, times(minus(scene->zenith, sky), up * (2 - up)));
        sum = plus(sum, times(sky, weight * haze));
        if (!hit.surface) break;

        weight *= 1 - haze;
        ray.origin = hit.point;
        ray.direction = minus(ray.direction, times(hit.normal, 2 * inner(ray.direction, hit.normal)));
        sum = plus(sum, times(light_at(scene, &hit, ray.direction), weight));
        weight *= hit.surface->mirror;
    }
    return sum;
}

static uint32_t to_byte(float light) {
    float level = sqrtf(light < 1 ? light : 1) * 255 + 0.5f;
    return (uint32_t)level;
}

void trace_image(uint32_t *pixels, int size, const Scene *scene) {
    const Camera *camera = &scene->camera;
    float pitch = 2.0f / (float)size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            Triple aim = plus(camera->forward, times(camera->right, ((float)x + 0.5f) * pitch - 1));
            aim = plus(aim, times(camera->up, 1 - ((float)y + 0.5f) * pitch));
            Triple light = follow(scene, (Ray){camera->eye, times(aim, 1 / sqrtf(inner(aim, aim)))});
            *pixels++ = to_byte(light.x) << 16 | to_byte(light.y) << 8 | to_byte(light.z);
        }
    }
}
