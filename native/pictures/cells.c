#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "pictures.h"
#include "widest.h"

enum { CELL = 4, FINE = 256, LANES = 8 };

/* Four times the most that `squared` gives still fits 32 bits, and so does the sum of two such. */
enum { COARSER = 2, PER_SQUARED_LEVEL = (FINE >> COARSER) * (FINE >> COARSER) };

PV_INLINE int32_t squared(uint16_t one, uint16_t other) {
    const int16_t gap = (int16_t)((one >> COARSER) - (other >> COARSER));
    return gap * gap;
}

/* From the sums down a row of cells, one for each column of pixels. */
PV_INLINE void cell_means(const int32_t *restrict sums, size_t columns, float unit, float *restrict means) {
    for (size_t x = 0; x < columns; x++) {
        const int32_t *four = sums + CELL * x;
        means[x] = (((float)four[0] + (float)four[1]) + ((float)four[2] + (float)four[3])) * (1 / unit / CELL / CELL);
    }
}

PV_INLINE int32_t squares_down(const uint16_t *one, const uint16_t *other, size_t width) {
    int32_t sum = 0;
    for (size_t y = 0; y < CELL; y++) sum += squared(one[y * width], other[y * width]);
    return sum;
}

PV_INLINE int pv_cells_loops(const uint16_t *fine, size_t rows, size_t columns, float *planes) {
    const size_t width = columns * CELL;
    int32_t *restrict sums = malloc(width * sizeof *sums);
    if (!sums) return -1;
    for (size_t row = 0; row < rows; row++) {
        const uint16_t *a = fine + row * CELL * width, *b = a + width, *c = b + width, *d = c + width;
        const uint16_t *above = row ? a - width : a;
        for (size_t x = 0; x < width; x++) sums[x] = a[x] + b[x] + c[x] + d[x];
        cell_means(sums, columns, FINE, planes + row * columns);
        for (size_t x = 0; x < width; x++)
            sums[x] = squared(a[x], above[x]) + squared(b[x], a[x]) + squared(c[x], b[x]) + squared(d[x], c[x]);
        for (size_t x = 1; x < width; x++) sums[x] += squares_down(a + x, a + x - 1, width);
        cell_means(sums, columns, PER_SQUARED_LEVEL, planes + (rows + row) * columns);
    }
    free(sums);
    return 0;
}

PV_WIDEST(pv_cells, (const uint16_t *fine, size_t rows, size_t columns, float *planes), (fine, rows, columns, planes))

PV_INLINE void add_gaps(const float *one, const float *other, const float *weights, size_t count,
                        float *restrict plain, float *restrict fourth) {
    PV_AS_VECTOR
    for (size_t i = 0; i < count; i++) {
        const float gap = fabsf(one[i] - other[i]) * weights[i];
        plain[i] += gap;
        fourth[i] += (gap * gap) * (gap * gap);
    }
}

PV_INLINE int pv_gaps_loops(const float *cells, const float *const *others, size_t count, const float *weights,
                            size_t size, float *sums) {
    for (size_t n = 0; n < count; n++) {
        float plain[LANES] = {0}, fourth[LANES] = {0};
        size_t i = 0;
        for (; i + LANES <= size; i += LANES) add_gaps(cells + i, others[n] + i, weights + i, LANES, plain, fourth);
        sums[n] = sums[count + n] = 0;
        for (size_t lane = 0; lane < LANES; lane++) sums[n] += plain[lane], sums[count + n] += fourth[lane];
        for (; i < size; i++) add_gaps(cells + i, others[n] + i, weights + i, 1, sums + n, sums + count + n);
    }
    return 0;
}

PV_WIDEST(pv_gaps,
          (const float *cells, const float *const *others, size_t count, const float *weights, size_t size,
           float *sums),
          (cells, others, count, weights, size, sums))

/* How many of `count` places lie within `reach` of this one. */
PV_INLINE size_t near_count(size_t place, size_t count, size_t reach) {
    return (place < reach ? place : reach) + 1 + (count - 1 - place < reach ? count - 1 - place : reach);
}

/* The mean of each cell and those within `reach` of it. `line` has room for two rows, and for `reach` twice over. */
PV_INLINE void local_means(const float *restrict cells, size_t rows, size_t columns, size_t reach,
                           float *restrict line, float *restrict means) {
    float *restrict shares = line + columns + 2 * reach;
    for (size_t x = 0; x < columns; x++) shares[x] = 1 / (float)near_count(x, columns, reach);
    for (size_t x = 0; x < reach; x++) line[x] = line[reach + columns + x] = 0;
    for (size_t row = 0; row < rows; row++, means += columns) {
        const size_t count = near_count(row, rows, reach);
        const float *first = cells + (row < reach ? 0 : row - reach) * columns, share = 1 / (float)count;
        for (size_t x = 0; x < columns; x++) {
            float sum = first[x];
            for (size_t y = 1; y <= 2 * reach; y++) sum += first[(y < count ? y : 0) * columns + x] * (y < count);
            line[reach + x] = sum;
        }
        for (size_t x = 0; x < columns; x++) {
            float sum = line[x];
            for (size_t step = 1; step <= 2 * reach; step++) sum += line[x + step];
            means[x] = sum * (share * shares[x]);
        }
    }
}

/* Cells on each side over which slope, colour and level are averaged. Higher values dilute noise, and small edits. */
enum { BROAD = 2 };

PV_INLINE int pv_contrast_loops(const pv_picture *one, const pv_picture *other, const float *weights, size_t rows,
                                size_t columns, float *planes) {
    const size_t size = rows * columns, width = columns * CELL;
    float *const marks = planes, *const texture = marks + size, *const slopes = texture + size;
    float *const colour = slopes + 2 * size, *const light = colour + size;
    float *restrict values = malloc((size + 2 * (columns + BROAD)) * sizeof *values), *const line = values + size;
    int32_t *restrict sums = malloc(width * sizeof *sums);
    const int has_memory = values && sums;

    if (has_memory) {
        for (size_t row = 0; row < rows; row++) {
            const uint16_t *a = one->fine + row * CELL * width, *b = other->fine + row * CELL * width;
            for (size_t x = 0; x < width; x++) sums[x] = squares_down(a + x, b + x, width);
            cell_means(sums, columns, PER_SQUARED_LEVEL, marks + row * columns);
        }
        for (size_t i = 0; i < size; i++) marks[i] *= weights[i];

        local_means(one->cells + size, rows, columns, 1, line, texture);
        local_means(other->cells + size, rows, columns, 1, line, values);
        for (size_t i = 0; i < size; i++) texture[i] = values[i] < texture[i] ? values[i] : texture[i];

        for (size_t side = 0; side < 2; side++) {
            const float *own = (side ? other : one)->cells + size;
            for (size_t i = 0; i < size; i++) values[i] = own[i] * weights[i];
            local_means(values, rows, columns, BROAD, line, slopes + side * size);
        }

        /* Red less green, and blue less their mean, are at right angles to each other and to grey. */
        const float *a = one->colours, *b = other->colours;
        for (size_t i = 0; i < size; i++) values[i] = ((a[i] - b[i]) - (a[size + i] - b[size + i])) * weights[i];
        local_means(values, rows, columns, BROAD, line, colour);
        for (size_t i = 0; i < size; i++) {
            const float yellow = (a[i] - b[i]) + (a[size + i] - b[size + i]);
            values[i] = (2 * (a[2 * size + i] - b[2 * size + i]) - yellow) * weights[i];
        }
        local_means(values, rows, columns, BROAD, line, light);
        for (size_t i = 0; i < size; i++)
            colour[i] = (colour[i] * colour[i] * (1.0f / 2) + light[i] * light[i] * (1.0f / 6)) * weights[i];

        for (size_t i = 0; i < size; i++) values[i] = (one->cells[i] - other->cells[i]) * weights[i];
        local_means(values, rows, columns, BROAD, line, light);
        for (size_t i = 0; i < size; i++) light[i] *= light[i] * weights[i];
    }
    free(values);
    free(sums);
    return has_memory ? 0 : -1;
}

PV_WIDEST(pv_contrast,
          (const pv_picture *one, const pv_picture *other, const float *weights, size_t rows, size_t columns,
           float *planes),
          (one, other, weights, rows, columns, planes))
