#include "kernels.h"

#ifdef PV_X86
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512vpopcntdq,popcnt")))

TARGET static inline __m512i differing_bits(const uint64_t *words, uint64_t query) {
    return _mm512_popcnt_epi64(_mm512_loadu_si512(words) ^ _mm512_set1_epi64((long long)query));
}

TARGET static size_t screen(const uint64_t *words, size_t count, const uint64_t *queries, size_t asked, unsigned limit,
                            uint32_t *found) {
    const __m512i most = _mm512_set1_epi64(limit);
    uint64_t tile[PV_TILE] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) tile[i] = words[i];
    for (size_t query = 0; query < asked; query++) {
        /* Hardly any word passes, so they all share one test. */
        __m512i least = differing_bits(tile, queries[query]);
        for (size_t i = 8; i < PV_TILE; i += 8)
            least = _mm512_min_epu64(least, differing_bits(tile + i, queries[query]));
        if (!_mm512_cmple_epu64_mask(least, most)) continue;
        for (size_t i = 0; i < count; i += 8)
            if (_mm512_cmple_epu64_mask(differing_bits(tile + i, queries[query]), most))
                kept += pv_screen_from(i, words, i + 8 < count ? i + 8 : count, queries, query, limit, found + kept);
    }
    return kept;
}

TARGET static void distances(const uint64_t *planes, size_t count, const uint64_t *query, int flips, uint16_t *out) {
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        __m512i d0 = differing_bits(planes + i, query[0]), d1 = differing_bits(planes + count + i, query[1]);
        __m512i d2 = differing_bits(planes + 2 * count + i, query[2]);
        __m512i d3 = differing_bits(planes + 3 * count + i, query[3]);
        __m512i best = (d0 + d1 + d2 + d3) << 2;
        if (flips > 1) {
            best = _mm512_min_epu64(best, ((128 - d0 + d1 - d2 + d3) << 2) + 1);
            best = _mm512_min_epu64(best, ((128 - d0 - d1 + d2 + d3) << 2) + 2);
            best = _mm512_min_epu64(best, ((128 + d0 - d1 - d2 + d3) << 2) + 3);
        }
        _mm_storeu_si128((__m128i *)(out + i), _mm512_cvtepi64_epi16(best));
    }
    for (; i < count; i++) out[i] = pv_row_distance(planes, count, i, query, flips);
}

const pv_kernel pv_avx512 = {"avx512", screen, distances};
#endif
