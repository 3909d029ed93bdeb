#ifndef SHOWCASE_H
#define SHOWCASE_H

#include "tracer.h"

enum { SHOWCASE_SIZE = 248 };

static const Scene showcase = {
    .camera = {.eye = {0.3f, 2.2f, -6},
               .forward = {0, -0.225f, 0.974f},
               .right = {0.42f, 0, 0},
               .up = {0, 0.409f, 0.0945f}},
    .spheres = {{{0.2f, 1.1f, 0.9f}, 1.1f, {{0.55f, 0.57f, 0.6f}, 0.75f}},
                {{-1.15f, 0.6f, -0.7f}, 0.6f, {{0.85f, 0.06f, 0.04f}, 0.15f}},
                {{1.55f, 0.55f, -0.6f}, 0.55f, {{0.04f, 0.2f, 0.85f}, 0.2f}},
                {{0.3f, 0.35f, -1.7f}, 0.35f, {{0.95f, 0.6f, 0.05f}, 0.3f}},
                {{2.6f, 0.8f, 3.2f}, 0.8f, {{0.06f, 0.6f, 0.2f}, 0.15f}}},
    .sphere_count = 5,
    .lights = {{{-5, 6, -4}, {0.7f, 0.62f, 0.5f}}, {{5, 4, -3}, {0.2f, 0.25f, 0.35f}}, {{1, 8, 4}, {0.2f, 0.2f, 0.2f}}},
    .light_count = 3,
    .squares = {{{0.9f, 0.88f, 0.82f}, 0.12f}, {{0.05f, 0.05f, 0.07f}, 0.25f}},
    .horizon = {0.7f, 0.8f, 0.92f},
    .zenith = {0.02f, 0.12f, 0.55f},
    .ambient = 0.08f,
    .reach = 36,
    .bounces = 5};

#endif
