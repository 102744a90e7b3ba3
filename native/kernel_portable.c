#include "kernels.h"

static size_t screen(const uint64_t *words, size_t count, const uint64_t *queries, size_t asked, unsigned limit,
                     uint32_t *found) {
    size_t kept = 0;
    for (size_t query = 0; query < asked; query++)
        kept += pv_screen_from(0, words, count, queries, query, limit, found + kept);
    return kept;
}

static void distances(const uint64_t *planes, size_t count, const uint64_t *query, int flips, uint16_t *out) {
    for (size_t i = 0; i < count; i++) out[i] = pv_row_distance(planes, count, i, query, flips);
}

const pv_kernel pv_portable = {"portable", screen, distances};
