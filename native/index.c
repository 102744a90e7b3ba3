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

/* Where each bucket starts in the sorted order, and where the last one ends. NULL without memory. */
static uint32_t *count_buckets(const pv_rows *rows, int key) {
    uint32_t *starts = calloc(BUCKETS + 1, sizeof *starts);
    if (!starts) return NULL;
    for (size_t row = 0; row < rows->count; row++) starts[bucket_of(rows, row, key) + 1]++;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) starts[bucket + 1] += starts[bucket];
    return starts;
}

int pv_sort_by_key(const pv_rows *rows, int key, uint32_t *order) {
    uint32_t *next = count_buckets(rows, key);
    if (!next) return -1;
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

static inline unsigned radius_for(const pv_rows *queries, size_t row, unsigned radius) {
    return queries->times[row] < 64 ? radius : radius / 2;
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

typedef struct {
    uint64_t *words;
    size_t room;
} word_buffer;

/* The target rows of one bucket, in order of their owners, with their screening words side by side. */
typedef struct {
    const pv_kernel *kernel;
    const pv_rows *targets;
    const uint32_t *rows;
    word_buffer screened;
    unsigned limit, radius, crowd;
} bucket_search;

/* In a loop of their own, the cache misses overlap. Returns 0, or -1 without memory. */
static int gather(word_buffer *into, const pv_rows *rows, const uint32_t *order, size_t count) {
    if (count > into->room) {
        free(into->words);
        into->words = malloc((into->room = count * 2) * sizeof *into->words);
        if (!into->words) return -1;
    }
    const uint64_t *plane = rows->planes + SCREEN_WORD * rows->count;
    uint64_t *words = into->words;
    for (size_t i = 0; i < count; i++) words[i] = plane[order[i]];
    return 0;
}

static int search(const bucket_search *in, size_t count, const pv_rows *queries, size_t row, uint64_t word,
                  candidate_set *set) {
    uint32_t passed[SCREEN_BLOCK], previous = UINT32_MAX;
    unsigned videos = 0, radius = radius_for(queries, row, in->radius);
    for (size_t first = 0; first < count; first += SCREEN_BLOCK) {
        size_t block = count - first < SCREEN_BLOCK ? count - first : SCREEN_BLOCK;
        size_t kept = in->kernel->screen(in->screened.words + first, block, word, in->limit, passed);
        for (size_t k = 0; k < kept; k++) {
            uint32_t target_row = in->rows[first + passed[k]];
            uint64_t hash[4];
            pv_read_row(queries, row, hash);
            if (pv_row_distance(in->targets->planes, in->targets->count, target_row, hash, 4) / 4u > radius) continue;
            uint32_t owner = in->targets->owners[target_row];
            if (owner >= queries->owners[row]) return 0;
            if (owner == previous) continue;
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
    bucket_search in = {kernel, targets, NULL, {NULL, 0}, key / 4 == SCREEN_WORD ? SCREEN_LIMIT_OWN_KEY : SCREEN_LIMIT,
                        radius, crowd};
    word_buffer asking = {NULL, 0};
    candidate_set set = {NULL, 0, 0};
    const int with_itself = queries->planes == targets->planes;
    /* One pass over the targets is cheaper than bisecting for most buckets. A look-up needs few. */
    uint32_t *query_starts = count_buckets(queries, key);
    uint32_t *target_starts = queries->count > BUCKETS / 4 ? count_buckets(targets, key) : NULL;
    int failed = !query_starts;
    size_t target_end = 0;

    for (uint32_t bucket = 0; bucket < BUCKETS && !failed; bucket++) {
        const uint32_t *rows = query_order + query_starts[bucket];
        size_t asked = query_starts[bucket + 1] - query_starts[bucket];
        if (!asked) continue;
        size_t target = target_starts ? target_starts[bucket] : bucket_start(targets, target_order, key, bucket, target_end);
        target_end = target_starts ? target_starts[bucket + 1] : bucket_start(targets, target_order, key, bucket + 1, target);
        size_t count = target_end - target;
        in.rows = target_order + target;
        failed = gather(&in.screened, targets, in.rows, count) || gather(&asking, queries, rows, asked);
        for (size_t i = 0; count && i < asked && !failed; i++)
            failed = search(&in, with_itself ? i : count, queries, rows[i], asking.words[i], &set);
    }

    free(query_starts);
    free(target_starts);
    free(asking.words);
    free(in.screened.words);
    if (!failed) return hand_over(&set, found);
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
            if (distances[i] / 4u <= radius_for(queries, row, radius))
                failed = remember(&set, queries->owners[row], targets->owners[i], queries->times[row]);
    }
    free(distances);
    if (!failed) return hand_over(&set, found);
    free(set.slots);
    return -1;
}

void pv_free(void *memory) { free(memory); }
