#include "kernels.h"

void pv_move_bits(const uint8_t *hashes, size_t count, const uint64_t *moves, uint64_t *planes) {
    for (size_t row = 0; row < count; row++) {
        uint64_t hash[4] = {0};
        for (size_t byte = 0; byte < 32; byte++) {
            const uint64_t *moved = moves + (byte * 256 + hashes[row * 32 + byte]) * 4;
            for (size_t word = 0; word < 4; word++) hash[word] |= moved[word];
        }
        for (size_t word = 0; word < 4; word++) planes[word * count + row] = hash[word];
    }
}
