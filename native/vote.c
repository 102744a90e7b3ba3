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
