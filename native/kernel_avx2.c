#include "kernels.h"

#ifdef PV_X86
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,popcnt")))

/* AVX2 has no popcount: look each nibble up in a table, then add the bytes of each word. */
TARGET static inline __m256i differing_bits(const uint64_t *words, uint64_t query) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i x = _mm256_loadu_si256((const __m256i *)words) ^ _mm256_set1_epi64x((long long)query);
    __m256i low = _mm256_shuffle_epi8(table, x & nibble);
    __m256i high = _mm256_shuffle_epi8(table, _mm256_srli_epi16(x, 4) & nibble);
    return _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}

TARGET static size_t screen(const uint64_t *words, size_t count, uint64_t query, unsigned limit, uint32_t *found) {
    const __m256i beyond = _mm256_set1_epi64x((long long)limit + 1);
    size_t kept = 0;
    /* Hardly any word passes, so sixteen share one test. The last sixteen may overlap those before. */
    for (size_t first = 0; first < count; first += 16) {
        size_t end = first + 16 < count ? first + 16 : count;
        if (end >= 16) {
            const uint64_t *at = words + end - 16;
            __m256i least = _mm256_min_epu32(_mm256_min_epu32(differing_bits(at, query), differing_bits(at + 4, query)),
                                             _mm256_min_epu32(differing_bits(at + 8, query), differing_bits(at + 12, query)));
            if (!_mm256_movemask_epi8(_mm256_cmpgt_epi64(beyond, least))) continue;
        }
        for (size_t i = first; i < end; i++) {
            found[kept] = (uint32_t)i;
            kept += (unsigned)__builtin_popcountll(words[i] ^ query) <= limit;
        }
    }
    return kept;
}

TARGET static void distances(const uint64_t *planes, size_t count, const uint64_t *query, int flips, uint16_t *out) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        __m256i d0 = differing_bits(planes + i, query[0]), d1 = differing_bits(planes + count + i, query[1]);
        __m256i d2 = differing_bits(planes + 2 * count + i, query[2]);
        __m256i d3 = differing_bits(planes + 3 * count + i, query[3]);
        __m256i best = (d0 + d1 + d2 + d3) << 2;
        if (flips > 1) {
            best = _mm256_min_epu32(best, ((128 - d0 + d1 - d2 + d3) << 2) + 1);
            best = _mm256_min_epu32(best, ((128 - d0 - d1 + d2 + d3) << 2) + 2);
            best = _mm256_min_epu32(best, ((128 + d0 - d1 - d2 + d3) << 2) + 3);
        }
        for (size_t lane = 0; lane < 4; lane++) out[i + lane] = (uint16_t)best[lane];
    }
    for (; i < count; i++) out[i] = pv_row_distance(planes, count, i, query, flips);
}

const pv_kernel pv_avx2 = {"avx2", screen, distances};
#endif
