#include <stdlib.h>

#include "kernels.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

enum {
    BUCKETS = 1 << 15,
    SCREEN_WORD = 3,  /* the word that no flip changes */
    /* Screened pairs that wait while their rows are fetched. With more, a crowded bucket is left later. */
    WAITING = 256,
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

/* A query row, while it is compared with the targets of its bucket. */
typedef struct {
    uint32_t row;
    uint32_t end;      /* the targets from this place in the bucket on are of no use to it */
    uint32_t previous; /* the last content that it proposed */
    unsigned proposed;
} asker;

typedef struct {
    uint32_t asker, target_row;
} screened_pair;

typedef struct {
    const pv_kernel *kernel;
    const pv_rows *queries, *targets;
    unsigned limit, radius, crowd;
    candidate_set set;
    /* The target rows of one bucket, in order of their owners, and their screening words. */
    const uint32_t *rows;
    uint64_t *words;
    size_t room;
    /* Some of the bucket's queries, and their screening words. */
    asker askers[PV_ASKED];
    uint64_t asking[PV_ASKED];
    size_t asked;
    uint32_t passed[PV_ASKED * PV_TILE];
    screened_pair pairs[WAITING + PV_ASKED * PV_TILE];
    size_t waiting;
} join_state;

/* In a loop of their own, the cache misses overlap. */
static void gather(uint64_t *words, const pv_rows *rows, const uint32_t *order, size_t count) {
    const uint64_t *plane = rows->planes + SCREEN_WORD * rows->count;
    for (size_t i = 0; i < count; i++) words[i] = plane[order[i]];
}

static inline void prefetch_row(const pv_rows *rows, size_t row) {
    for (size_t word = 0; word < 4; word++) PREFETCH(rows->planes + word * rows->count + row);
}

/* Compares the waiting pairs in full, and ends each asker that has proposed enough. Returns 0, or -1 without memory. */
static int settle(join_state *in) {
    for (size_t k = 0; k < in->waiting; k++) {
        asker *query = in->askers + in->pairs[k].asker;
        if (!query->end) continue;
        uint32_t target_row = in->pairs[k].target_row;
        uint64_t hash[4];
        pv_read_row(in->queries, query->row, hash);
        unsigned distance = pv_row_distance(in->targets->planes, in->targets->count, target_row, hash, 4) / 4u;
        if (distance > in->radius || distance > radius_for(in->queries, query->row, in->radius)) continue;
        uint32_t owner = in->targets->owners[target_row];
        if (owner == query->previous) continue;
        if (remember(&in->set, in->queries->owners[query->row], owner, in->queries->times[query->row])) return -1;
        query->previous = owner;
        if (++query->proposed >= in->crowd) query->end = 0;
    }
    in->waiting = 0;
    return 0;
}

/* Leaves the askers that have a use for the targets from `first` on. */
static void shed_askers(join_state *in, size_t first) {
    size_t kept = 0;
    for (size_t i = 0; i < in->asked; i++)
        if (in->askers[i].end > first) {
            in->askers[kept] = in->askers[i];
            in->asking[kept++] = in->asking[i];
        }
    in->asked = kept;
}

/* Compares the askers, whose ends rise, with the bucket's targets. Returns 0, or -1 without memory. */
static int search(join_state *in) {
    size_t finished = 0;
    for (size_t first = 0;; first += PV_TILE) {
        while (finished < in->asked && in->askers[finished].end <= first) finished++;
        if (finished == in->asked) return settle(in);
        size_t count = pv_lower(in->askers[in->asked - 1].end - (uint32_t)first, PV_TILE);
        size_t kept = in->kernel->screen(in->words + first, count, in->asking + finished, in->asked - finished,
                                         in->limit, in->passed);
        for (size_t k = 0; k < kept; k++) {
            size_t query = finished + in->passed[k] / PV_TILE, place = first + in->passed[k] % PV_TILE;
            if (place >= in->askers[query].end) continue;
            prefetch_row(in->queries, in->askers[query].row);
            prefetch_row(in->targets, in->rows[place]);
            in->pairs[in->waiting++] = (screened_pair){(uint32_t)query, in->rows[place]};
        }
        if (in->waiting < WAITING) continue;
        if (settle(in)) return -1;
        shed_askers(in, first + PV_TILE);
        finished = 0;
    }
}

/* Joins `asked` query rows with the `count` target rows of their bucket. Returns 0, or -1 without memory. */
static int join_bucket(join_state *in, const uint32_t *rows, size_t asked, size_t count) {
    const pv_rows *queries = in->queries, *targets = in->targets;
    if (count > in->room) {
        free(in->words);
        if (!(in->words = malloc((in->room = count * 2) * sizeof *in->words))) return -1;
    }
    gather(in->words, targets, in->rows, count);
    /* A row's closest neighbours are its own content's. Stopping short of those spares most full comparisons. */
    size_t end = targets->owners[targets->count - 1] < queries->owners[0] ? count : 0;
    for (size_t i = end; i < count; i++) PREFETCH(targets->owners + in->rows[i]);
    for (size_t first = 0; first < asked; first += PV_ASKED) {
        in->asked = asked - first < PV_ASKED ? asked - first : PV_ASKED;
        gather(in->asking, queries, rows + first, in->asked);
        for (size_t i = 0; i < in->asked; i++) {
            uint32_t row = rows[first + i];
            while (end < count && targets->owners[in->rows[end]] < queries->owners[row]) end++;
            in->askers[i] = (asker){row, (uint32_t)end, UINT32_MAX, 0};
        }
        if (search(in)) return -1;
    }
    return 0;
}

int64_t pv_join(const pv_kernel *kernel, const pv_rows *queries, const uint32_t *query_order,
                const pv_rows *targets, const uint32_t *target_order, int key, unsigned radius,
                unsigned crowd, pv_candidate **found) {
    join_state *in = calloc(1, sizeof *in);
    if (!in) return -1;
    in->kernel = kernel, in->queries = queries, in->targets = targets, in->radius = radius, in->crowd = crowd;
    in->limit = key / 4 == SCREEN_WORD ? SCREEN_LIMIT_OWN_KEY : SCREEN_LIMIT;
    const int with_itself = queries->planes == targets->planes && queries->count == targets->count;
    /* One pass over the targets is cheaper than bisecting for most buckets. A look-up needs few. */
    uint32_t *query_starts = count_buckets(queries, key);
    uint32_t *starts = with_itself ? query_starts : queries->count > BUCKETS / 4 ? count_buckets(targets, key) : NULL;
    int failed = !query_starts;
    size_t target_end = 0;

    for (uint32_t bucket = 0; bucket < BUCKETS && !failed; bucket++) {
        size_t asked = query_starts[bucket + 1] - query_starts[bucket];
        if (!asked) continue;
        size_t target = starts ? starts[bucket] : bucket_start(targets, target_order, key, bucket, target_end);
        target_end = starts ? starts[bucket + 1] : bucket_start(targets, target_order, key, bucket + 1, target);
        if (target == target_end) continue;
        in->rows = target_order + target;
        failed = join_bucket(in, query_order + query_starts[bucket], asked, target_end - target);
    }

    candidate_set set = in->set;
    if (!with_itself) free(starts);
    free(query_starts);
    free(in->words);
    free(in);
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
