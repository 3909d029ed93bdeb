/* A packet holds the rays of a small tile of pixels as a structure of arrays, a ray to a lane. Where one ray would
 * branch, the packet masks, and it skips work only when no lane needs it. Neighbours mostly go the same way. */
#include "lanes.h"

#include <string.h>

enum { TILE_WIDTH = LANES > 4 ? 4 : 2, TILE_HEIGHT = LANES / TILE_WIDTH };

typedef struct {
    Triples origin, direction;
} Rays;

/* A lane that met nothing holds finite figures that count for nothing. */
typedef struct {
    Ints met;
    Floats distance, mirror;
    Triples point, normal, colour;
} Hits;

static Ints is_on_dark_square(Triples point) {
    Ints x = __builtin_convertvector(point.x, Ints), z = __builtin_convertvector(point.z, Ints);
    return ((x ^ z ^ (point.x < 0) ^ (point.z < 0)) & 1) != 0;
}

static void find_hits(const Scene *scene, const Rays *rays, Ints alive, Hits *hits) {
    Floats to_floor = -rays->origin.y / rays->direction.y;
    Ints on_floor = alive & (rays->direction.y < 0) & (to_floor < scene->reach);
    Floats nearest = pick(on_floor, to_floor, each(scene->reach));
    Ints dark = is_on_dark_square(add(rays->origin, scale(rays->direction, nearest)));
    hits->colour = pick_triples(dark, spread(scene->squares[1].colour), spread(scene->squares[0].colour));
    hits->mirror = pick(dark, each(scene->squares[1].mirror), each(scene->squares[0].mirror));
    hits->normal = spread((Triple){0, 1, 0});
    hits->met = on_floor;

    for (const Sphere *sphere = scene->spheres; sphere < scene->spheres + scene->sphere_count; sphere++) {
        Triples to_centre = subtract(spread(sphere->centre), rays->origin);
        Floats along = dot(to_centre, rays->direction);
        Floats depth = along * along - dot(to_centre, to_centre) + sphere->radius * sphere->radius;
        Ints meets = alive & (along > 0) & (depth > 0);
        if (!any(meets)) continue;
        Floats distance = along - root(only(meets, depth));
        meets &= distance < nearest;
        Triples normal = scale(subtract(scale(rays->direction, distance), to_centre), each(1 / sphere->radius));
        nearest = pick(meets, distance, nearest);
        hits->normal = pick_triples(meets, normal, hits->normal);
        hits->colour = pick_triples(meets, spread(sphere->surface.colour), hits->colour);
        hits->mirror = pick(meets, each(sphere->surface.mirror), hits->mirror);
        hits->met |= meets;
    }
    hits->distance = nearest;
    hits->point = add(rays->origin, scale(rays->direction, nearest));
}

/* Both ends are outside every sphere, so no root is needed. */
static Ints in_shadow(const Scene *scene, const Rays *rays, Floats distance) {
    Ints shadowed = {0};
    for (int i = 0; i < scene->sphere_count; i++) {
        Triples to_centre = subtract(spread(scene->spheres[i].centre), rays->origin);
        Floats along = dot(to_centre, rays->direction);
        float radius = scene->spheres[i].radius;
        Floats depth = along * along - dot(to_centre, to_centre) + radius * radius;
        if (any(depth > 0)) shadowed |= (along > 0) & (along < distance) & (depth > 0);
    }
    return shadowed;
}

static Triples shade(const Scene *scene, const Hits *hits, Triples reflected) {
    Triples matte = scale(hits->colour, 1 - hits->mirror), colour = scale(matte, each(scene->ambient));
    for (const Light *light = scene->lights; light < scene->lights + scene->light_count; light++) {
        Triples to_light = subtract(spread(light->position), hits->point);
        Floats facing = dot(to_light, hits->normal);
        Ints lit = hits->met & (facing > 0);
        if (!any(lit)) continue;
        Floats distance = root(dot(to_light, to_light)), inverse = 1 / distance;
        Rays feelers = {hits->point, scale(to_light, inverse)};
        lit &= ~in_shadow(scene, &feelers, distance);

        /* A faint highlight is dropped before its powers become subnormal, and slow. */
        Floats highlight = dot(feelers.direction, reflected);
        highlight = only(lit & (highlight > 0.75f), highlight);
        for (int i = 0; i < HIGHLIGHT_SQUARINGS; i++) highlight *= highlight;
        Triples share = add(scale(matte, only(lit, facing * inverse)), (Triples){highlight, highlight, highlight});
        colour = add(colour, multiply(share, spread(light->colour)));
    }
    return colour;
}

static Triples sky(const Scene *scene, Floats height) {
    Floats rise = only(height > 0, height);
    return add(spread(scene->horizon),
               scale(subtract(spread(scene->zenith), spread(scene->horizon)), rise * (2 - rise)));
}

static Triples trace(const Scene *scene, Rays rays) {
    Triples colour = spread((Triple){0, 0, 0});
    Floats weight = each(1);
    for (int bounce = 0; bounce <= scene->bounces && any(weight > 0); bounce++) {
        Hits hits;
        find_hits(scene, &rays, weight > 0, &hits);
        Floats far = hits.distance * (1 / scene->reach), haze = pick(hits.met, far * far, each(1));
        colour = add(colour, scale(sky(scene, rays.direction.y), weight * haze));
        if (!any(hits.met)) break;

        weight *= 1 - haze;
        rays = (Rays){hits.point, subtract(rays.direction, scale(hits.normal, 2 * dot(rays.direction, hits.normal)))};
        colour = add(colour, scale(shade(scene, &hits, rays.direction), weight));
        weight *= hits.mirror;
        weight = only(weight >= LEAST_WEIGHT, weight);
    }
    return colour;
}

static Rays rays_through(const Camera *camera, Floats column, Floats row, float pitch) {
    Triples across = scale(spread(camera->right), (column + 0.5f) * pitch - 1);
    Triples direction = add(add(spread(camera->forward), across), scale(spread(camera->up), 1 - (row + 0.5f) * pitch));
    return (Rays){spread(camera->eye), scale(direction, 1 / root(dot(direction, direction)))};
}

/* With a gamma of 2. */
static Ints to_bytes(Floats light) {
    return __builtin_convertvector(root(pick(light < 1, light, each(1))) * 255 + 0.5f, Ints);
}

static void store_tile(uint32_t *corner, int size, Ints tile, int columns, int rows) {
    if (columns >= TILE_WIDTH && rows >= TILE_HEIGHT) {
        for (int row = 0; row < TILE_HEIGHT; row++)
            memcpy(corner + (size_t)row * size, (const int32_t *)&tile + row * TILE_WIDTH, TILE_WIDTH * sizeof *corner);
        return;
    }
    for (int lane = 0; lane < LANES; lane++)
        if (lane % TILE_WIDTH < columns && lane / TILE_WIDTH < rows)
            corner[(size_t)(lane / TILE_WIDTH) * size + lane % TILE_WIDTH] = (uint32_t)tile[lane];
}

void trace_image(uint32_t *pixels, int size, const Scene *scene) {
    Ints lanes = {0};
    for (int lane = 0; lane < LANES; lane++) lanes[lane] = lane;
    Floats columns = __builtin_convertvector(lanes % (int)TILE_WIDTH, Floats);
    Floats rows = __builtin_convertvector(lanes / (int)TILE_WIDTH, Floats);
    float pitch = 2.0f / (float)size;
    for (int y = 0; y < size; y += TILE_HEIGHT) {
        for (int x = 0; x < size; x += TILE_WIDTH) {
            Triples colour = trace(scene, rays_through(&scene->camera, columns + (float)x, rows + (float)y, pitch));
            Ints tile = to_bytes(colour.x) << 16 | to_bytes(colour.y) << 8 | to_bytes(colour.z);
            store_tile(pixels + (size_t)y * size + x, size, tile, size - x, size - y);
        }
    }
}
