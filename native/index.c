#include <stdlib.h>

#include "kernels.h"

enum {
    BUCKETS = 1 << 15,
    SCREEN_WORD = 3,  /* the word that no flip changes */
    SCREEN_BLOCK = 1024, /* rows screened at once, so that a crowded bucket can be left early */
    /* Either limit passes about one unrelated row in 3,000. The second is for keys that are part of the word. */
    SCREEN_LIMIT = 18,
    SCREEN_LIMIT_OWN_KEY = 12,
};

/* A flip keeps or inverts a whole key, so a key and its inverse share a bucket. */
static inline uint32_t bucket_of(const pv_rows *rows, size_t row, int key) {
    uint32_t bits = (uint16_t)(rows->planes[(size_t)(key / 4) * rows->count + row] >> (key % 4 * 16));
    return bits & BUCKETS ? bits ^ 0xffff : bits;
}

int pv_sort_by_key(const pv_rows *rows, int key, uint32_t *order) {
    uint32_t *next = calloc(BUCKETS + 1, sizeof *next);
    if (!next) return -1;
    for (size_t row = 0; row < rows->count; row++) next[bucket_of(rows, row, key) + 1]++;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) next[bucket + 1] += next[bucket];
    for (size_t row = 0; row < rows->count; row++) order[next[bucket_of(rows, row, key)]++] = (uint32_t)row;
    free(next);
    return 0;
}

/* The first place in `order`, from `low` on, whose bucket is not below `bucket`. */
static size_t bucket_start(const pv_rows *rows, const uint32_t *order, int key, uint32_t bucket, size_t low) {
    size_t high = rows->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (bucket_of(rows, order[middle], key) < bucket) low = middle + 1;
        else high = middle;
    }
    return low;
}

/* An open-addressed set of candidates. A target's owner is below its query's, so query 0 marks a free slot. */
typedef struct {
    pv_candidate *slots;
    size_t capacity, count;
} candidate_set;

static pv_candidate *slot_for(const candidate_set *set, uint32_t query, uint32_t target) {
    size_t at = (size_t)((((uint64_t)query << 32 | target) * 0x9e3779b97f4a7c15u) >> 32);
    for (;; at++) {
        pv_candidate *slot = set->slots + (at & (set->capacity - 1));
        if (!slot->query || (slot->query == query && slot->target == target)) return slot;
    }
}

static int grow(candidate_set *set) {
    size_t capacity = set->capacity ? set->capacity * 2 : 256;
    candidate_set larger = {calloc(capacity, sizeof(pv_candidate)), capacity, set->count};
    if (!larger.slots) return -1;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].query) *slot_for(&larger, set->slots[i].query, set->slots[i].target) = set->slots[i];
    free(set->slots);
    *set = larger;
    return 0;
}

static int remember(candidate_set *set, uint32_t query, uint32_t target, float time) {
    if (set->count * 2 >= set->capacity && grow(set)) return -1;
    pv_candidate *slot = slot_for(set, query, target);
    if (!slot->query) {
        *slot = (pv_candidate){query, target, 0};
        set->count++;
    }
    slot->slices |= (uint64_t)1 << ((unsigned)time & 63);
    return 0;
}

static int64_t hand_over(candidate_set *set, pv_candidate **found) {
    size_t kept = 0;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].query) set->slots[kept++] = set->slots[i];
    *found = set->slots;
    return (int64_t)kept;
}

/* The target rows of one bucket, in order of their owners, with their screening words side by side. */
typedef struct {
    const pv_kernel *kernel;
    const pv_rows *targets;
    const uint32_t *rows;
    uint64_t *words;
    unsigned limit, radius, crowd;
} bucket_search;

static int search(const bucket_search *in, size_t count, const pv_rows *queries, size_t row, candidate_set *set) {
    uint32_t passed[SCREEN_BLOCK], previous = UINT32_MAX;
    uint64_t word = queries->planes[SCREEN_WORD * queries->count + row];
    unsigned videos = 0;
    for (size_t first = 0; first < count; first += SCREEN_BLOCK) {
        size_t block = count - first < SCREEN_BLOCK ? count - first : SCREEN_BLOCK;
        size_t kept = in->kernel->screen(in->words + first, block, word, in->limit, passed);
        for (size_t k = 0; k < kept; k++) {
            uint32_t target_row = in->rows[first + passed[k]], owner = in->targets->owners[target_row];
            if (owner >= queries->owners[row]) return 0;
            if (owner == previous) continue;
            uint64_t hash[4];
            pv_read_row(queries, row, hash);
            if (pv_row_distance(in->targets->planes, in->targets->count, target_row, hash, 4) / 4u > in->radius) continue;
            if (remember(set, queries->owners[row], owner, queries->times[row])) return -1;
            previous = owner;
            if (++videos >= in->crowd) return 0;
        }
    }
    return 0;
}

int64_t pv_join(const pv_kernel *kernel, const pv_rows *queries, const uint32_t *query_order,
                const pv_rows *targets, const uint32_t *target_order, int key, unsigned radius,
                unsigned crowd, pv_candidate **found) {
    bucket_search in = {kernel, targets, NULL, NULL, key / 4 == SCREEN_WORD ? SCREEN_LIMIT_OWN_KEY : SCREEN_LIMIT,
                        radius, crowd};
    candidate_set set = {NULL, 0, 0};
    const uint64_t *screen_plane = targets->planes + SCREEN_WORD * targets->count;
    const int with_itself = queries->planes == targets->planes;
    size_t room = 0, target_end = 0;

    for (size_t query = 0; query < queries->count;) {
        uint32_t bucket = bucket_of(queries, query_order[query], key);
        size_t query_end = bucket_start(queries, query_order, key, bucket + 1, query);
        size_t target = bucket_start(targets, target_order, key, bucket, target_end);
        target_end = bucket_start(targets, target_order, key, bucket + 1, target);
        size_t count = target_end - target;
        if (count > room) {
            free(in.words);
            in.words = malloc((room = count * 2) * sizeof *in.words);
            if (!in.words) goto no_memory;
        }
        in.rows = target_order + target;
        for (size_t i = 0; i < count; i++) in.words[i] = screen_plane[in.rows[i]];
        for (size_t i = query; count && i < query_end; i++)
            if (search(&in, with_itself ? i - query : count, queries, query_order[i], &set)) goto no_memory;
        query = query_end;
    }

    free(in.words);
    return hand_over(&set, found);

no_memory:
    free(in.words);
    free(set.slots);
    return -1;
}

int64_t pv_sweep(const pv_kernel *kernel, const pv_rows *queries, const pv_rows *targets, unsigned radius,
                 pv_candidate **found) {
    candidate_set set = {NULL, 0, 0};
    uint16_t *distances = malloc((targets->count + 1) * sizeof *distances);
    int failed = !distances;
    for (size_t row = 0; row < queries->count && !failed; row++) {
        uint64_t hash[4];
        pv_read_row(queries, row, hash);
        kernel->distances(targets->planes, targets->count, hash, 4, distances);
        for (size_t i = 0; i < targets->count && targets->owners[i] < queries->owners[row] && !failed; i++)
            if (distances[i] / 4u <= radius)
                failed = remember(&set, queries->owners[row], targets->owners[i], queries->times[row]);
    }
    free(distances);
    if (!failed) return hand_over(&set, found);
    free(set.slots);
    return -1;
}

void pv_free(void *memory) { free(memory); }
