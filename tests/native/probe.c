/* Runs the whole library on rows from standard input, with every kernel, and prints the results.
 * Each array has a block of exactly its size, so that a sanitizer sees any step outside it. */

#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

enum { SCREEN_LIMIT = 20, RADIUS = 31, CROWD = 50, KEY = 5, CELLS = 40, SLACK = 2 };

static void *allocate(size_t count, size_t size) {
    void *block = malloc(count * size);
    if (count && !block) abort();
    return block;
}

static void *read_array(size_t count, size_t size) {
    void *array = allocate(count, size);
    if (count && fread(array, size, count, stdin) != count) abort();
    return array;
}

#define PRINT(label, count, value)                                             \
    do {                                                                       \
        printf("%s %s", kernel->name, label);                                  \
        for (size_t i = 0; i < (count); i++) printf(" %u", (unsigned)(value)); \
        puts("");                                                              \
    } while (0)

static void probe(const pv_kernel *kernel, const pv_rows *rows, const uint8_t *views, const uint64_t *query) {
    size_t count = rows->count;
    uint32_t *numbers = allocate(count, sizeof *numbers);
    size_t tile = count < PV_TILE ? count : PV_TILE, asked = count < PV_ASKED ? count : PV_ASKED;
    uint32_t *passed = allocate(tile * asked, sizeof *passed);
    const uint64_t *last_words = rows->planes + 4 * count - tile, *last_queries = rows->planes + 4 * count - asked;
    size_t screened = kernel->screen(last_words, tile, last_queries, asked, SCREEN_LIMIT, passed);
    PRINT("screen", screened, passed[i]);

    uint16_t *distances = allocate(count, sizeof *distances);
    kernel->distances(rows->planes, count, query, 1, distances);
    PRINT("distances", count, distances[i]);
    kernel->distances(rows->planes, count, query, 4, distances);
    PRINT("flips", count, distances[i]);

    pv_candidate *found;
    if (pv_sort_by_key(rows, KEY, numbers)) abort();
    int64_t joined = pv_join(kernel, rows, numbers, rows, numbers, KEY, RADIUS, CROWD, &found);
    if (joined < 0) abort();
    PRINT("join", (size_t)joined, found[i].query << 16 | found[i].target);
    pv_free(found);
    if ((joined = pv_sweep(kernel, rows, rows, RADIUS, &found)) < 0) abort();
    PRINT("sweep", (size_t)joined, found[i].query << 16 | found[i].target);

    size_t voters = 0; /* the start of the first video */
    while (voters < count && voters < 30 && rows->owners[voters] == rows->owners[0]) voters++;
    pv_tally *board = allocate(CELLS, sizeof *board);
    if (pv_vote(kernel, rows, 0, voters, rows, RADIUS, 4, -2.0, 0.25, SLACK, board, CELLS)) abort();
    PRINT("vote", (size_t)CELLS, board[i].votes);

    pv_rows first_video = {voters, rows->planes, rows->times, rows->owners}; /* its hashes are the first words */
    pv_nearest(&first_video, &first_video, 0.5, 0.6, 4, numbers, distances);
    PRINT("nearest", voters, numbers[i] << 16 | distances[i]);

    uint64_t *moves = allocate(32 * 256 * 4, sizeof *moves), *moved = allocate(4 * count, sizeof *moved);
    for (size_t i = 0; i < 32 * 256 * 4; i++) moves[i] = (uint64_t)1 << i % 31;
    pv_move_bits((const uint8_t *)rows->planes, count, moves, moved);
    PRINT("move", 4 * count, moved[i]);

    uint8_t *kept = allocate(count, sizeof *kept);
    pv_thin(rows, views, RADIUS, 1.0f, kept);
    PRINT("thin", count, kept[i]);

    pv_free(found);
    free(numbers), free(distances), free(board), free(kept), free(passed), free(moves), free(moved);
}

int main(void) {
    uint64_t header[5]; /* the number of rows, then the query */
    while (fread(header, sizeof header, 1, stdin)) {
        size_t count = (size_t)header[0];
        uint64_t *planes = read_array(4 * count, sizeof *planes);
        float *times = read_array(count, sizeof *times);
        uint32_t *owners = read_array(count, sizeof *owners);
        uint8_t *views = read_array(count, sizeof *views);
        pv_rows rows = {count, planes, times, owners};
        for (int position = 0; pv_kernel_at(position); position++)
            probe(pv_kernel_at(position), &rows, views, header + 1);
        free(planes), free(times), free(owners), free(views);
    }
    return 0;
}
