/* The interface that cffi binds. It is parsed without a preprocessor, so it holds declarations only. */

/* Fills `out`, which is no larger than the plane, with the mean of the area that each of its pixels covers.
 * `stride` is the bytes from one row to the next, and the levels from `black` to `white` are spread over 0 to 255.
 * Returns 0, or -1 without memory. */
int pv_shrink(const uint8_t *plane, size_t width, size_t height, size_t stride, int black, int white,
              uint8_t *out, size_t out_width, size_t out_height);
