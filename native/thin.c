#include "kernels.h"

void pv_thin(const pv_rows *rows, const uint8_t *views, unsigned radius, float gap, uint8_t *kept) {
    size_t last_kept[256] = {0};
    for (size_t row = 0; row < rows->count; row++) {
        size_t last = last_kept[views[row]];
        uint64_t hash[4];
        pv_read_row(rows, row, hash);
        kept[row] = last == row || views[last] != views[row] || rows->owners[last] != rows->owners[row] ||
                    rows->times[row] < gap || rows->times[row] - rows->times[last] >= gap ||
                    pv_row_distance(rows->planes, rows->count, last, hash, 1) / 4u > radius;
        if (kept[row]) last_kept[views[row]] = row;
    }
}
