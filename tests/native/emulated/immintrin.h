/* The AVX-512 instructions that the kernel uses, in plain C, so that its logic is tested on any processor. */

#include <string.h>

#define target(features) unused

typedef long long __m512i __attribute__((vector_size(64)));
typedef uint16_t __m128i __attribute__((vector_size(16)));

#define EACH_LANE(type, statement)                  \
    type result = {0};                              \
    for (int lane = 0; lane < 8; lane++) statement; \
    return result

static inline __m512i _mm512_loadu_si512(const void *from) {
    __m512i result;
    memcpy(&result, from, sizeof result);
    return result;
}
static inline void _mm_storeu_si128(void *to, __m128i x) { memcpy(to, &x, sizeof x); }
static inline __m512i _mm512_set1_epi64(long long x) { EACH_LANE(__m512i, result[lane] = x); }
static inline __m128i _mm512_cvtepi64_epi16(__m512i x) { EACH_LANE(__m128i, result[lane] = (uint16_t)x[lane]); }
static inline __m512i _mm512_popcnt_epi64(__m512i x) {
    EACH_LANE(__m512i, result[lane] = __builtin_popcountll((uint64_t)x[lane]));
}
static inline __m512i _mm512_min_epu64(__m512i x, __m512i y) {
    EACH_LANE(__m512i, result[lane] = (uint64_t)x[lane] < (uint64_t)y[lane] ? x[lane] : y[lane]);
}
static inline unsigned _mm512_cmple_epu64_mask(__m512i x, __m512i y) {
    EACH_LANE(unsigned, result |= (unsigned)((uint64_t)x[lane] <= (uint64_t)y[lane]) << lane);
}
