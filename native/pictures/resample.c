#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "pictures.h"
#include "widest.h"

/* Vectors add whole rows quickly, but not neighbours in a row. So a band of rows is filtered down, a strip at a time,
 * and is turned on its side to be filtered across. */
enum { BAND = 16, STRIP = 64, PAIRS = STRIP / 2, CACHE_LINE = 64 };

PV_INLINE size_t is_big_endian(void) { return *(const uint8_t *)&(const uint16_t){1} == 0; }

/* Two pixels are read as one number, which spares widening them: the products of the upper ones are summed by
 * themselves as well, and taken off again. `out` gets the lower pixels' sums, and then the upper ones'. */
PV_INLINE void filter_down(const uint8_t *restrict pixels, size_t stride, const uint16_t *restrict weights, size_t taps,
                           uint16_t *restrict out) {
    uint16_t both[PAIRS] = {0}, upper[PAIRS] = {0};
    for (size_t tap = 0; tap < taps; tap++, pixels += stride) {
        const uint16_t weight = weights[tap];
        for (size_t x = 0; x < PAIRS; x++) {
            uint16_t pair;
            memcpy(&pair, pixels + 2 * x, sizeof pair);
            both[x] = (uint16_t)(both[x] + pair * weight);
            upper[x] = (uint16_t)(upper[x] + (pair >> 8) * weight);
        }
    }
    for (size_t x = 0; x < PAIRS; x++) out[x] = (uint16_t)(both[x] - (upper[x] << 8)), out[PAIRS + x] = upper[x];
}

/* The same for a plane that is narrower than a strip. */
PV_INLINE void filter_down_narrow(const uint8_t *pixels, size_t stride, const uint16_t *weights, size_t taps,
                                  size_t width, uint16_t *out) {
    for (size_t x = 0; x < width; x++) {
        unsigned sum = 0;
        for (size_t tap = 0; tap < taps; tap++) sum += pixels[tap * stride + x] * (unsigned)weights[tap];
        out[(x % 2 ^ is_big_endian()) * PAIRS + x / 2] = (uint16_t)sum;
    }
}

PV_INLINE void turn(const uint16_t *restrict strip, uint16_t *restrict columns) {
    const uint16_t *even = strip + is_big_endian() * PAIRS, *odd = strip + !is_big_endian() * PAIRS;
    for (size_t x = 0; x < PAIRS; x++)
        for (size_t y = 0; y < BAND; y++) {
            columns[2 * x * BAND + y] = even[y * STRIP + x];
            columns[(2 * x + 1) * BAND + y] = odd[y * STRIP + x];
        }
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

/* Runs a statement with `taps` as a constant where it is small, since loops that short are far quicker unrolled. */
#define WITH_TAPS(count, statement)                          \
    switch (count) {                                         \
        case 2: { const size_t taps = 2; statement; } break; \
        case 3: { const size_t taps = 3; statement; } break; \
        case 4: { const size_t taps = 4; statement; } break; \
        case 5: { const size_t taps = 5; statement; } break; \
        case 6: { const size_t taps = 6; statement; } break; \
        default: { const size_t taps = count; statement; }   \
    }

/* Fills `columns` with the band that starts at row `top` of the result. */
PV_INLINE void band_down(const uint8_t *plane, size_t width, size_t stride, const pv_filter *down, size_t top,
                         size_t rows, uint16_t *columns) {
    uint16_t strip[BAND * STRIP] = {0};
    /* A processor foresees no reads down a strip, so the next band's bytes are fetched along the way. */
    const size_t own = down->firsts[top + rows - 1];
    const size_t next = down->firsts[top + 2 * BAND < down->count ? top + 2 * BAND - 1 : down->count - 1];
    const size_t wanted = (next + down->taps - 1) * stride + width, at_once = (next - own) * stride * STRIP / width;
    size_t fetched = (own + down->taps) * stride;

    for (size_t x = 0; x < width; x += STRIP) {
        const size_t left = x + STRIP < width || width < STRIP ? x : width - STRIP;
        for (size_t y = 0; y < rows; y++) {
            const uint8_t *pixels = plane + down->firsts[top + y] * stride + left;
            const uint16_t *weights = down->weights + (top + y) * down->taps;
            for (size_t done = 0; done < at_once / BAND && fetched < wanted; done += CACHE_LINE, fetched += CACHE_LINE)
                PV_FETCH(plane + fetched);
            if (width < STRIP) filter_down_narrow(pixels, stride, weights, down->taps, width, strip + y * STRIP);
            else WITH_TAPS(down->taps, filter_down(pixels, stride, weights, taps, strip + y * STRIP))
        }
        turn(strip, columns + left * BAND);
    }
}

PV_INLINE void band_across(const uint16_t *columns, const pv_filter *across, size_t taps, uint16_t *restrict band) {
    for (size_t x = 0; x < across->count; x++)
        filter_across(columns + across->firsts[x] * BAND, across->weights + x * taps, taps, band + x * BAND);
}

/* Copies a band of values of `size` bytes into a result that has `count` rows of `length` values. */
PV_INLINE void copy_out(const void *band, size_t size, size_t count, size_t length, void *out) {
    for (size_t x = 0; x < count; x++) {
        const char *from = (const char *)band + x * BAND * size;
        if (length < BAND) memcpy((char *)out + x * length * size, from, length * size);
        else memcpy((char *)out + x * length * size, from, BAND * size);
    }
}

PV_INLINE int pv_resample_loops(const uint8_t *plane, size_t width, size_t stride, const pv_filter *down,
                                const pv_filter *across, int black, int white, uint8_t *levels, uint16_t *fine) {
    const size_t count = across->count, rows = down->count < BAND ? down->count : BAND;
    uint16_t *const columns = malloc((width + STRIP + 2 * count) * BAND * sizeof *columns);
    if (!columns) return -1;
    uint16_t *const band = columns + (width + STRIP) * BAND;
    uint8_t *const band_levels = (uint8_t *)(band + count * BAND);

    for (size_t next = 0; next < down->count; next += BAND) {
        /* The last band overlaps the one before, so that it is whole too. So does the last strip. */
        const size_t top = next + rows < down->count ? next : down->count - rows;
        band_down(plane, width, stride, down, top, rows, columns);
        WITH_TAPS(across->taps, band_across(columns, across, taps, band))
        if (fine) {
            copy_out(band, sizeof *fine, count, down->count, fine + top);
        } else {
            to_levels(band, count * BAND, black, white, band_levels);
            copy_out(band_levels, sizeof *levels, count, down->count, levels + top);
        }
    }
    free(columns);
    return 0;
}

PV_WIDEST(pv_resample,
          (const uint8_t *plane, size_t width, size_t stride, const pv_filter *down, const pv_filter *across, int black,
           int white, uint8_t *levels, uint16_t *fine),
          (plane, width, stride, down, across, black, white, levels, fine))
