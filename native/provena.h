/* The interface that cffi binds. It is parsed without a preprocessor, so it holds declarations only.
 *
 * A hash is four 64-bit words, one for each parity of DCT row and column, so that flipping a
 * picture keeps or inverts whole words. Hashes lie in planes: word w of row r is at [w * count + r]. */

typedef struct {
    size_t count;
    const uint64_t *planes;
    const float *times;     /* seconds; rising within one content */
    const uint32_t *owners; /* the content of each row; rising */
} pv_rows;

/* Lays out `count` hashes of 32 bytes as planes. `moves` gives the four words for each value of each byte. */
void pv_move_bits(const uint8_t *hashes, size_t count, const uint64_t *moves, uint64_t *planes);

/* ---- Kernels: one pair of loops for each instruction set ---- */

typedef struct {
    const char *name;
    /* Takes up to 64 words and 256 queries. Lists 64 * query + word, in rising order, for each pair that lies within
     * `limit` bits, and returns their number. */
    size_t (*screen)(const uint64_t *words, size_t count, const uint64_t *queries, size_t asked, unsigned limit,
                     uint32_t *found);
    /* Writes distance * 4 + flip for each row, for the nearest of the first `flips` (1 or 4) flips. */
    void (*distances)(const uint64_t *planes, size_t count, const uint64_t *query, int flips, uint16_t *out);
} pv_kernel;

/* The kernels that this processor can run, fastest first, then NULL. */
const pv_kernel *pv_kernel_at(int position);

/* ---- Index: which contents have a hash in common ---- */

typedef struct {
    uint32_t query;
    uint32_t target;
    uint64_t slices; /* bit t is set if a query row of time t, or t + 64, agrees with the target */
} pv_candidate;

/* Fills `order` with the row numbers, sorted by one of the sixteen keys. Returns 0, or -1 without memory. */
int pv_sort_by_key(const pv_rows *rows, int key, uint32_t *order);

/* Finds pairs of contents with hashes that share `key` and lie within `radius` bits.
 * For a query row with a time of 64 or more, the radius is halved.
 * Only targets with a lower owner than the query's count, and at most `crowd` for each query row.
 * Returns the number of candidates in `*found`, which the caller passes to pv_free, or -1 without memory. */
int64_t pv_join(const pv_kernel *kernel, const pv_rows *queries, const uint32_t *query_order,
                const pv_rows *targets, const uint32_t *target_order, int key, unsigned radius,
                unsigned crowd, pv_candidate **found);

/* The same by comparing every row with every other, with no limit: the reference for the index. */
int64_t pv_sweep(const pv_kernel *kernel, const pv_rows *queries, const pv_rows *targets, unsigned radius,
                 pv_candidate **found);

void pv_free(void *memory);

/* ---- Vote: at which time shifts two contents agree ---- */

typedef struct {
    uint32_t votes;
    uint32_t a_row; /* the closest pair of rows at exactly this shift */
    uint32_t b_row;
    uint16_t distance;
    uint16_t flip;
    float last_voter;
} pv_tally;

/* Lets rows first..end of `a`, all of one content, vote on `board`, whose cell i stands for the shift lowest + i * step.
 * An agreement votes for every cell within `slack` cells, and one moment votes once for a cell.
 * Returns 0, or -1 without memory. */
int pv_vote(const pv_kernel *kernel, const pv_rows *a, size_t first, size_t end, const pv_rows *b,
            unsigned radius, int flips, double lowest, double step, int slack, pv_tally *board, size_t cells);

/* For each row of `a`, the closest of the first `most` rows of `b` that lie within `reach` seconds of its time plus
 * `shift`, and their distance, which is UINT16_MAX if there is none. A second from that time counts as half a bit. */
void pv_nearest(const pv_rows *a, const pv_rows *b, double shift, double reach, size_t most, uint32_t *nearest,
                uint16_t *distances);

/* ---- Thinning: a still camera need not be compared four times a second ---- */

/* Clears `kept` for each row that lies within `radius` bits and `gap` seconds of the last kept row of its
 * owner and view. A content's rows from before `gap` seconds all stay. Views are below 256. */
void pv_thin(const pv_rows *rows, const uint8_t *views, unsigned radius, float gap, uint8_t *kept);
