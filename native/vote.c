#include <math.h>
#include <stdlib.h>

#include "kernels.h"

int pv_vote(const pv_kernel *kernel, const pv_rows *a, size_t first, size_t end, const pv_rows *b,
            unsigned radius, int flips, double lowest, double step, int slack, pv_tally *board, size_t cells) {
    uint16_t *distances = malloc((b->count + 1) * sizeof *distances);
    if (!distances) return -1;
    for (size_t cell = 0; cell < cells; cell++) board[cell] = (pv_tally){0, 0, 0, UINT16_MAX, 0, -INFINITY};

    for (size_t i = first; i < end; i++) {
        uint64_t hash[4];
        pv_read_row(a, i, hash);
        kernel->distances(b->planes, b->count, hash, flips, distances);
        for (size_t j = 0; j < b->count; j++) {
            uint16_t distance = distances[j] >> 2;
            if (distance > radius) continue;
            double position = floor(((double)b->times[j] - a->times[i] - lowest) / step + 0.5);
            if (!(position >= 0 && position < (double)cells)) continue;
            size_t centre = (size_t)position, reach = (size_t)slack;
            pv_tally *tally = board + centre;
            if (distance < tally->distance) {
                tally->distance = distance;
                tally->flip = distances[j] & 3;
                tally->a_row = (uint32_t)i;
                tally->b_row = (uint32_t)j;
            }
            for (size_t cell = centre > reach ? centre - reach : 0; cell <= centre + reach && cell < cells; cell++) {
                board[cell].votes += board[cell].last_voter != a->times[i];
                board[cell].last_voter = a->times[i];
            }
        }
    }
    free(distances);
    return 0;
}

void pv_nearest(const pv_rows *a, const pv_rows *b, double shift, double reach, size_t most, uint32_t *nearest,
                uint16_t *distances) {
    size_t first = 0;
    for (size_t i = 0; i < a->count; i++) {
        const float time = a->times[i] + (float)shift;
        const float from = a->times[i] + (float)(shift - reach), to = a->times[i] + (float)(shift + reach);
        float least = INFINITY;
        uint64_t hash[4];
        pv_read_row(a, i, hash);
        nearest[i] = 0;
        distances[i] = UINT16_MAX;
        while (first < b->count && b->times[first] < from) first++;
        for (size_t j = first; j < b->count && j - first < most && b->times[j] < to; j++) {
            uint16_t distance = pv_row_distance(b->planes, b->count, j, hash, 1) >> 2;
            float cost = distance + fabsf(b->times[j] - time) / 2;
            if (cost >= least) continue;
            least = cost;
            nearest[i] = (uint32_t)j;
            distances[i] = distance;
        }
    }
}
