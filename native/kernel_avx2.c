#include "kernels.h"

#ifdef PV_X86
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,popcnt")))

/* Pairs of a query and a word that take as long one by one as `tabulate` does. It changes only the speed. */
enum { PAIRS_WORTH_A_TABLE = 384 };

/* AVX2 has no popcount: look each nibble up in a table, then add the bytes of each word. */
TARGET static inline __m256i differing_bits(const uint64_t *words, uint64_t query) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i x = _mm256_loadu_si256((const __m256i *)words) ^ _mm256_set1_epi64x((long long)query);
    __m256i low = _mm256_shuffle_epi8(table, x & nibble);
    __m256i high = _mm256_shuffle_epi8(table, _mm256_srli_epi16(x, 4) & nibble);
    return _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}

/* Sorts 32 words by byte: vector b gets byte b of each. */
TARGET static inline void split_bytes(const uint64_t *words, __m256i *bytes) {
    for (size_t i = 0; i < 8; i++) {
        const __m128i *pair = (const __m128i *)words + i;
        bytes[i] = _mm256_set_m128i(_mm_loadu_si128(pair + 8), _mm_loadu_si128(pair));
    }
    for (int round = 0; round < 4; round++) {
        __m256i mixed[8];
        for (size_t i = 0; i < 4; i++) {
            mixed[2 * i] = _mm256_unpacklo_epi8(bytes[i], bytes[i + 4]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi8(bytes[i], bytes[i + 4]);
        }
        for (size_t i = 0; i < 8; i++) bytes[i] = mixed[i];
    }
}

/* For each of a word's 16 nibbles and each value that a query can have there, the bits in which 64 words differ from
 * it. Words i and i + 32 share byte i. The last four nibbles count to 3 only, so that sums of four fit half a byte. */
TARGET static void tabulate(const uint64_t *words, __m256i table[16][16]) {
    const __m256i ones = _mm256_set1_epi8(0x11);
    __m256i low[8], high[8];
    split_bytes(words, low);
    split_bytes(words + 32, high);
    for (int nibble = 0; nibble < 16; nibble++) {
        const __m256i half = _mm256_set1_epi8(15);
        __m256i both = (_mm256_srli_epi16(low[nibble / 2], nibble % 2 * 4) & half) |
                       (_mm256_srli_epi16(high[nibble / 2], nibble % 2 * 4) & half) << 4;
        __m256i bits[4], rows[16];
        for (int bit = 0; bit < 4; bit++) bits[bit] = _mm256_srli_epi16(both, bit) & ones;
        rows[0] = _mm256_add_epi8(_mm256_add_epi8(bits[0], bits[1]), _mm256_add_epi8(bits[2], bits[3]));
        for (int bit = 0; bit < 4; bit++) {
            __m256i change = _mm256_sub_epi8(bits[bit] ^ ones, bits[bit]);
            for (int value = 0; value < 1 << bit; value++)
                rows[value + (1 << bit)] = _mm256_add_epi8(rows[value], change);
        }
        for (int value = 0; value < 16; value++)
            table[nibble][value] =
                nibble < 12 ? rows[value] : _mm256_sub_epi8(rows[value], _mm256_srli_epi16(rows[value], 2) & ones);
    }
}

/* A bit for each tabulated word that lies within the limit, and for a few just beyond. `places` are the query's low
 * nibbles and then its high ones, times four. */
TARGET static inline uint64_t look_up(const char *table, const uint8_t *places, __m256i beyond) {
    const __m256i half = _mm256_set1_epi8(15);
    __m256i low = _mm256_setzero_si256(), high = low;
    for (size_t group = 0; group < 4; group++) {
        __m256i sum = _mm256_setzero_si256();
        for (size_t nibble = group; nibble < 16; nibble += 4) {
            size_t place = places[nibble % 2 * 8 + nibble / 2];
            sum = _mm256_add_epi8(sum, *(const __m256i *)(table + nibble * 512 + place * 8));
        }
        low = _mm256_add_epi8(low, sum & half);
        high = _mm256_add_epi8(high, _mm256_srli_epi16(sum, 4) & half);
    }
    if (!_mm256_movemask_epi8(_mm256_cmpgt_epi8(beyond, _mm256_min_epu8(low, high)))) return 0;
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(beyond, low)) |
           (uint64_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(beyond, high)) << 32;
}

TARGET static size_t screen(const uint64_t *words, size_t count, const uint64_t *queries, size_t asked, unsigned limit,
                            uint32_t *found) {
    size_t kept = 0;
    if (count * asked < PAIRS_WORTH_A_TABLE) {
        for (size_t query = 0; query < asked; query++)
            kept += pv_screen_from(0, words, count, queries, query, limit, found + kept);
        return kept;
    }
    const __m256i beyond = _mm256_set1_epi8((char)(limit + 1));
    const uint64_t nibbles = 0x3c3c3c3c3c3c3c3cu, present = ~(uint64_t)0 >> (PV_TILE - count);
    uint64_t tile[PV_TILE] = {0}, places[PV_ASKED][2];
    __m256i table[16][16];
    for (size_t i = 0; i < count; i++) tile[i] = words[i];
    tabulate(tile, table);
    for (size_t query = 0; query < asked; query++) {
        places[query][0] = queries[query] << 2 & nibbles;
        places[query][1] = queries[query] >> 2 & nibbles;
    }
    for (size_t query = 0; query < asked; query++)
        for (uint64_t near = look_up((const char *)table, (const uint8_t *)places[query], beyond) & present; near;
             near &= near - 1) {
            size_t i = (size_t)__builtin_ctzll(near);
            kept += pv_screen_from(i, words, i + 1, queries, query, limit, found + kept);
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
