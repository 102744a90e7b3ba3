#ifndef PROVENA_KERNELS_H
#define PROVENA_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "provena.h"

/* The x86 kernels need per-function targets and __builtin_cpu_supports, which MSVC lacks. */
#if defined(__x86_64__) && defined(__GNUC__)
#define PV_X86 1
extern const pv_kernel pv_avx2, pv_avx512;
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define PV_NEON 1
extern const pv_kernel pv_neon;
#endif
extern const pv_kernel pv_portable;

/* The most words, and the most queries, that `screen` takes at once. */
enum { PV_TILE = 64, PV_ASKED = 256 };

static inline unsigned pv_popcount(uint64_t x) {
    x -= (x >> 1) & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + ((x >> 2) & 0x3333333333333333u);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu;
    return (unsigned)((x * 0x0101010101010101u) >> 56);
}

static inline unsigned pv_lower(unsigned x, unsigned y) { return x < y ? x : y; }

/* A mirror (flip 1) inverts words 0 and 2; a vertical flip (2) inverts 0 and 1; both (3) invert 1 and 2. */
static inline uint16_t pv_nearest_flip(unsigned d0, unsigned d1, unsigned d2, unsigned d3, int flips) {
    unsigned best = (d0 + d1 + d2 + d3) * 4;
    if (flips > 1) {
        best = pv_lower(best, (128 - d0 + d1 - d2 + d3) * 4 + 1);
        best = pv_lower(best, (128 - d0 - d1 + d2 + d3) * 4 + 2);
        best = pv_lower(best, (128 + d0 - d1 - d2 + d3) * 4 + 3);
    }
    return (uint16_t)best;
}

static inline uint16_t pv_row_distance(const uint64_t *planes, size_t count, size_t row, const uint64_t *query,
                                       int flips) {
    return pv_nearest_flip(pv_popcount(planes[row] ^ query[0]), pv_popcount(planes[count + row] ^ query[1]),
                           pv_popcount(planes[2 * count + row] ^ query[2]),
                           pv_popcount(planes[3 * count + row] ^ query[3]), flips);
}

static inline void pv_read_row(const pv_rows *rows, size_t row, uint64_t *hash) {
    for (size_t word = 0; word < 4; word++) hash[word] = rows->planes[word * rows->count + row];
}

/* Screens words first..count against one query: the portable loop, and the tail of each vector loop. */
static inline size_t pv_screen_from(size_t first, const uint64_t *words, size_t count, const uint64_t *queries,
                                    size_t query, unsigned limit, uint32_t *found) {
    size_t kept = 0;
    for (size_t i = first; i < count; i++)
        if (pv_popcount(words[i] ^ queries[query]) <= limit) found[kept++] = (uint32_t)(query * PV_TILE + i);
    return kept;
}

#endif
