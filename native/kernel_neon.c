#include "kernels.h"

#ifdef PV_NEON
#include <arm_neon.h>

/* The differing bits of eight words, one count to a byte. */
static inline uint8x8_t differing_bits(const uint64_t *words, uint64_t query) {
    uint8x16_t counts[4];
    for (size_t i = 0; i < 4; i++)
        counts[i] = vcntq_u8(vreinterpretq_u8_u64(veorq_u64(vld1q_u64(words + 2 * i), vdupq_n_u64(query))));
    uint8x16_t halves = vpaddq_u8(vpaddq_u8(counts[0], counts[1]), vpaddq_u8(counts[2], counts[3]));
    return vget_low_u8(vpaddq_u8(halves, halves));
}

static size_t screen(const uint64_t *words, size_t count, const uint64_t *queries, size_t asked, unsigned limit,
                     uint32_t *found) {
    size_t kept = 0;
    for (size_t query = 0; query < asked; query++) {
        size_t i = 0;
        for (; i + 8 <= count; i += 8)
            if (vminv_u8(differing_bits(words + i, queries[query])) <= limit)
                kept += pv_screen_from(i, words, i + 8, queries, query, limit, found + kept);
        kept += pv_screen_from(i, words, count, queries, query, limit, found + kept);
    }
    return kept;
}

static inline uint16x8_t flipped(uint16x8_t kept, uint16x8_t inverted, uint16_t flip) {
    return vaddq_u16(vshlq_n_u16(vsubq_u16(kept, inverted), 2), vdupq_n_u16((uint16_t)(128 * 4 + flip)));
}

static void distances(const uint64_t *planes, size_t count, const uint64_t *query, int flips, uint16_t *out) {
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        uint8x8_t d[4];
        for (size_t word = 0; word < 4; word++) d[word] = differing_bits(planes + word * count + i, query[word]);
        uint16x8_t best = vshlq_n_u16(vaddq_u16(vaddl_u8(d[0], d[1]), vaddl_u8(d[2], d[3])), 2);
        if (flips > 1) {
            best = vminq_u16(best, flipped(vaddl_u8(d[1], d[3]), vaddl_u8(d[0], d[2]), 1));
            best = vminq_u16(best, flipped(vaddl_u8(d[2], d[3]), vaddl_u8(d[0], d[1]), 2));
            best = vminq_u16(best, flipped(vaddl_u8(d[0], d[3]), vaddl_u8(d[1], d[2]), 3));
        }
        vst1q_u16(out + i, best);
    }
    for (; i < count; i++) out[i] = pv_row_distance(planes, count, i, query, flips);
}

const pv_kernel pv_neon = {"neon", screen, distances};
#endif
