/* Gives the picture kernels a grey plane of many small sizes, with no byte to spare on either side. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "pictures/pictures.h"

static void *filled(size_t bytes, int value) {
    void *memory = malloc(bytes);
    if (!memory) exit(2);
    return memset(memory, value, bytes);
}

static pv_filter even_filter(size_t pixels, size_t count, size_t taps, unsigned total) {
    taps = taps < pixels ? taps : pixels;
    uint32_t *firsts = filled(count * sizeof *firsts, 0);
    uint16_t *weights = filled(count * taps * sizeof *weights, 0);
    for (size_t i = 0; i < count; i++) {
        firsts[i] = (uint32_t)((i + 1) * (pixels - taps) / count);
        for (size_t tap = 0; tap < taps; tap++)
            weights[i * taps + tap] = (uint16_t)((tap + 1) * total / taps - tap * total / taps);
    }
    return (pv_filter){count, taps, firsts, weights};
}

static int resamples(size_t width, size_t height, size_t columns, size_t rows, size_t taps) {
    pv_filter down = even_filter(height, rows, taps, 256), across = even_filter(width, columns, taps, 65535);
    uint8_t *plane = filled(width * height, 200), *levels = filled(rows * columns, 0);
    uint16_t *fine = filled(rows * columns * sizeof *fine, 0);
    int is_right = !pv_resample(plane, width, width, &down, &across, 16, 235, levels, NULL) &&
                   !pv_resample(plane, width, width, &down, &across, 0, 0, NULL, fine);
    for (size_t i = 0; i < rows * columns; i++) is_right &= levels[i] == 214 && (fine[i] + 128) >> 8 == 200;
    const void *all[] = {plane, levels, fine, down.firsts, down.weights, across.firsts, across.weights};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) free((void *)all[i]);
    return is_right;
}

/* A chequer of the least and the most, against its opposite, gives the largest sums that there can be. */
static int measures(size_t rows, size_t columns) {
    const size_t size = rows * columns, width = 4 * columns;
    uint16_t *one = filled(32 * size, 0), *other = filled(32 * size, 0);
    float *cells = filled(8 * size, 0), *colours = filled(12 * size, 0), *weights = filled(4 * size, 0);
    float *planes = filled(24 * size, 0), sums[2];
    for (size_t i = 0; i < 16 * size; i++) ((i + i / width) % 2 ? one : other)[i] = UINT16_MAX;
    for (size_t i = 0; i < size; i++) weights[i] = 1;
    const pv_picture a = {one, cells, colours}, b = {other, cells, colours};
    int is_right = !pv_cells(one, rows, columns, cells) && !pv_gaps(cells, &b.cells, 1, weights, size, sums) &&
                   !pv_contrast(&a, &b, weights, rows, columns, planes) && sums[0] == 0;
    for (size_t i = 0; i < size; i++) is_right &= (int)cells[i] == 127 && planes[i] > 255 * 255;
    void *all[] = {one, other, cells, colours, weights, planes};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) free(all[i]);
    return is_right;
}

int main(void) {
    for (size_t width = 1; width < 140; width++)
        for (size_t rows = 1; rows < 40; rows += 3)
            if (!resamples(width, 1 + width * rows % 50, 1 + width / 3, rows, 1 + (width + rows) % 9)) return 1;
    for (size_t rows = 1; rows < 8; rows++)
        for (size_t columns = 1; columns < 20; columns++)
            if (!measures(rows, columns)) return 1;
    for (size_t width = 1; width < 40; width++)
        for (size_t height = 1; height < 20; height++)
            for (size_t across = 1; across <= width; across++)
                for (size_t down = 1; down <= height; down++) {
                    uint8_t *plane = malloc(width * height), *out = malloc(across * down);
                    if (!plane || !out) return 2;
                    memset(plane, 200, width * height);
                    if (pv_shrink(plane, width, height, width, 0, 255, out, across, down)) return 2;
                    for (size_t i = 0; i < across * down; i++)
                        if (out[i] != 200) return 1;
                    free(plane);
                    free(out);
                }
    return 0;
}
