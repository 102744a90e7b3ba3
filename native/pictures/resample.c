#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "shrink.h"
#include "widest.h"

/* Vectors add whole rows quickly, but not neighbours in a row. So a band of rows is filtered down, a strip at a time,
 * and is turned on its side to be filtered across. */
enum { BAND = 16, STRIP = 64, CACHE_LINE = 64 };

PV_INLINE void filter_down(const uint8_t *restrict pixels, size_t stride, const uint16_t *restrict weights, size_t taps,
                           size_t width, uint16_t *restrict out) {
    uint16_t sums[STRIP] = {0};
    for (size_t tap = 0; tap < taps; tap++, pixels += stride) {
        const uint16_t weight = weights[tap];
        for (size_t x = 0; x < width; x++) sums[x] = (uint16_t)(sums[x] + pixels[x] * weight);
    }
    for (size_t x = 0; x < STRIP; x++) out[x] = sums[x];
}

PV_INLINE void turn(const uint16_t *restrict strip, uint16_t *restrict columns) {
    for (size_t x = 0; x < STRIP; x++)
        for (size_t y = 0; y < BAND; y++) columns[x * BAND + y] = strip[y * STRIP + x];
}

PV_INLINE void filter_across(const uint16_t *restrict columns, const uint16_t *restrict weights, size_t taps,
                             uint16_t *restrict out) {
    uint16_t sums[BAND] = {0};
    for (size_t tap = 0; tap < taps; tap++, columns += BAND) {
        const uint16_t weight = weights[tap];
        PV_AS_VECTOR
        for (size_t y = 0; y < BAND; y++) sums[y] = (uint16_t)(sums[y] + ((uint32_t)columns[y] * weight >> 16));
    }
    for (size_t y = 0; y < BAND; y++) out[y] = sums[y];
}

PV_INLINE void to_levels(const uint16_t *restrict fine, size_t count, int black, int white, uint8_t *restrict levels) {
    const uint16_t low = (uint16_t)(black << 8), high = (uint16_t)(white << 8);
    const uint16_t gain = (uint16_t)(255 * 32768 / (white - black));
    for (size_t i = 0; i < count; i++) {
        const uint16_t capped = fine[i] < high ? fine[i] : high;
        const uint16_t above = (uint16_t)((capped > low ? capped : low) - low);
        levels[i] = (uint8_t)((uint16_t)(((uint32_t)above * gain >> 16) + 64) >> 7);
    }
}

PV_INLINE void spread(const uint8_t *restrict band, size_t size, size_t rows, size_t count, size_t out_rows,
                      uint8_t *restrict out) {
    for (size_t x = 0; x < count; x++) memcpy(out + x * out_rows * size, band + x * BAND * size, rows * size);
}

PV_INLINE int pv_resample_loops(const uint8_t *plane, size_t width, size_t stride, const pv_filter *down,
                                const pv_filter *across, int black, int white, uint8_t *levels, uint16_t *fine) {
    const size_t count = across->count, rows = down->count < BAND ? down->count : BAND;
    uint16_t *const columns = malloc((width + STRIP + 2 * count) * BAND * sizeof *columns);
    if (!columns) return -1;
    uint16_t *const band = columns + (width + STRIP) * BAND, strip[BAND * STRIP] = {0};
    uint8_t *const band_levels = (uint8_t *)(band + count * BAND);

    for (size_t next = 0; next < down->count; next += BAND) {
        /* The last band and the last strip overlap the ones before, so that they are whole too. */
        const size_t top = next + rows < down->count ? next : down->count - rows;
        /* A processor foresees no reads down a strip, so the next band's bytes are fetched along the way. */
        const size_t last = top + 2 * BAND < down->count ? top + 2 * BAND - 1 : down->count - 1;
        size_t fetched = (down->firsts[top + rows - 1] + down->taps) * stride;
        const size_t wanted = (down->firsts[last] + down->taps - 1) * stride + width;
        const size_t at_once = (down->firsts[last] - down->firsts[top + rows - 1]) * stride / BAND * STRIP / width;
        for (size_t x = 0; x < width; x += STRIP) {
            const size_t left = x + STRIP < width || width < STRIP ? x : width - STRIP;
            for (size_t y = 0; y < rows; y++) {
                const uint8_t *pixels = plane + down->firsts[top + y] * stride + left;
                const uint16_t *weights = down->weights + (top + y) * down->taps;
                for (size_t done = 0; done < at_once && fetched < wanted; done += CACHE_LINE, fetched += CACHE_LINE)
                    PV_FETCH(plane + fetched);
                if (width < STRIP) filter_down(pixels, stride, weights, down->taps, width, strip + y * STRIP);
                else filter_down(pixels, stride, weights, down->taps, STRIP, strip + y * STRIP);
            }
            turn(strip, columns + left * BAND);
        }
        for (size_t x = 0; x < count; x++)
            filter_across(columns + across->firsts[x] * BAND, across->weights + x * across->taps, across->taps,
                          band + x * BAND);
        if (!fine) to_levels(band, count * BAND, black, white, band_levels);
        if (rows < BAND) {
            if (fine) spread((uint8_t *)band, 2, rows, count, rows, (uint8_t *)fine);
            else spread(band_levels, 1, rows, count, rows, levels);
        } else if (fine) spread((uint8_t *)band, 2, BAND, count, down->count, (uint8_t *)(fine + top));
        else spread(band_levels, 1, BAND, count, down->count, levels + top);
    }
    free(columns);
    return 0;
}

PV_WIDEST(pv_resample,
          (const uint8_t *plane, size_t width, size_t stride, const pv_filter *down, const pv_filter *across, int black,
           int white, uint8_t *levels, uint16_t *fine),
          (plane, width, stride, down, across, black, white, levels, fine))
