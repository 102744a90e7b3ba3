/* The interface that cffi binds. It is parsed without a preprocessor, so it holds declarations only. */

/* Fills `out`, which is no larger than the plane, with the mean of the area that each of its pixels covers.
 * `stride` is the bytes from one row to the next, and the levels from `black` to `white` are spread over 0 to 255.
 * Returns 0, or -1 without memory. */
int pv_shrink(const uint8_t *plane, size_t width, size_t height, size_t stride, int black, int white,
              uint8_t *out, size_t out_width, size_t out_height);

/* Fine levels are in 256ths of a level. A cell is a square of 4 by 4 of them. */

/* Makes `count` values out of a line of pixels. Each draws on `taps` pixels in a row, which all lie in the line. */
typedef struct {
    size_t count, taps;
    const uint32_t *firsts;  /* for each value, its first pixel */
    const uint16_t *weights; /* for each value, `taps` of them */
} pv_filter;

/* Filters a plane both ways. The weights of a value add up to 256 in `down`, and to 65535 in `across`.
 * The result is transposed, with a row for each value of `across`. It goes to `fine` if that is given, and otherwise to
 * `levels`, with `black` to `white` spread over 0 to 255. Returns 0, or -1 without memory. */
int pv_resample(const uint8_t *plane, size_t width, size_t stride, const pv_filter *down, const pv_filter *across,
                int black, int white, uint8_t *levels, uint16_t *fine);

/* Fills two planes of `rows` by `columns` cells: their mean level, and their mean squared slope.
 * Returns 0, or -1 without memory. */
int pv_cells(const uint16_t *fine, size_t rows, size_t columns, float *planes);

/* For each of the `others`, the weighted sum of its gaps from `cells`, and then that of their fourth powers.
 * Returns 0. */
int pv_gaps(const float *cells, const float *const *others, size_t count, const float *weights, size_t size,
            float *sums);

/* One picture: its fine levels, what `pv_cells` makes of them, and its cells' red, green and blue planes. */
typedef struct {
    const uint16_t *fine;
    const float *cells, *colours;
} pv_picture;

/* Fills six planes of cells, each with the square of a measure of two pictures. `weights` are 1, or 0 to hide a cell.
 *   0     their difference, pixel by pixel
 *   1     the lesser of their slopes, over 3 by 3 cells, hidden or not
 *   2, 3  the slope of each, over 5 by 5 cells
 *   4, 5  their difference in colour and in level, over the same
 * Returns 0, or -1 without memory. */
int pv_contrast(const pv_picture *one, const pv_picture *other, const float *weights, size_t rows, size_t columns,
                float *planes);
