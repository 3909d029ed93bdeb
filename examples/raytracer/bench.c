#include "showcase.h"

#include <lanelab/bench.h>

LANE_BENCH(frame, b, LANE_INTS("bounces", 0, 5)) {
    static uint32_t pixels[SHOWCASE_SIZE * SHOWCASE_SIZE];
    Scene scene = showcase;
    scene.bounces = (int)lane_bench_int(b, "bounces");
    while (lane_bench_next(b)) {
        trace_image(pixels, SHOWCASE_SIZE, &scene);
        lane_keep(&pixels[0]);
    }
    lane_bench_items(b, sizeof pixels / sizeof *pixels);
    lane_bench_output(b, pixels, sizeof pixels);
}
