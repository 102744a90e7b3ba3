#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "pictures.h"

enum { WHOLE = 256 }; /* the weights of a pixel's rows add up to this, so that their sums fit 16 bits */

/* The weight of all that lies above `row`, in the output row `out_row`. */
static unsigned weight_above(size_t row, size_t height, size_t out_row, size_t out_height) {
    size_t top = out_row * height, edge = row * out_height;
    if (edge <= top) return 0;
    return edge - top >= height ? WHOLE : (unsigned)(((edge - top) * WHOLE + height / 2) / height);
}

static void add_row(uint16_t *restrict sums, const uint8_t *restrict row, size_t width, uint16_t weight) {
    for (size_t x = 0; x < width; x++) sums[x] = (uint16_t)(sums[x] + row[x] * weight);
}

int pv_shrink(const uint8_t *plane, size_t width, size_t height, size_t stride, int black, int white,
              uint8_t *out, size_t out_width, size_t out_height) {
    uint16_t *sums = malloc((width + 1) * sizeof *sums);
    uint32_t *before = malloc((width + 1) * sizeof *before);
    const double step = (double)width / (double)out_width, gain = 255.0 / (white - black);
    const int has_memory = sums && before;

    for (size_t y = 0; y < out_height && has_memory; y++) {
        memset(sums, 0, (width + 1) * sizeof *sums);
        unsigned done = 0;
        for (size_t row = y * height / out_height; done < WHOLE; row++) {
            unsigned above = weight_above(row + 1, height, y, out_height);
            add_row(sums, plane + row * stride, width, (uint16_t)(above - done));
            done = above;
        }
        uint32_t total = 0;
        for (size_t x = 0; x <= width; x++) {
            before[x] = total;
            total += sums[x];
        }
        double left = 0;
        for (size_t x = 0; x < out_width; x++) {
            double edge = (double)(int32_t)(x + 1) * step;
            int32_t whole = (int32_t)edge;
            double right = before[whole] + (edge - whole) * sums[whole];
            int level = (int)((right - left) * (gain / WHOLE / step) + (0.5 - black * gain));
            out[y * out_width + x] = (uint8_t)(level < 0 ? 0 : level > 255 ? 255 : level);
            left = right;
        }
    }
    free(sums);
    free(before);
    return has_memory ? 0 : -1;
}
