/* Writes the showcase to stdout as a PPM image. */
#include "showcase.h"

#include <stdio.h>

int main(void) {
    static uint32_t pixels[SHOWCASE_SIZE * SHOWCASE_SIZE];
    trace_image(pixels, SHOWCASE_SIZE, &showcase);
    printf("P6\n%d %d\n255\n", SHOWCASE_SIZE, SHOWCASE_SIZE);
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        for (int shift = 16; shift >= 0; shift -= 8) putchar((int)(pixels[i] >> shift & 255));
    if (fflush(stdout) == 0 && !ferror(stdout)) return 0;
    perror("draw");
    return 1;
}
