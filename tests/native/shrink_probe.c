/* Shrinks a grey plane of every small size to every smaller one, with no byte to spare on either side. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "pictures/shrink.h"

int main(void) {
    for (size_t width = 1; width < 40; width++)
        for (size_t height = 1; height < 20; height++)
            for (size_t across = 1; across <= width; across++)
                for (size_t down = 1; down <= height; down++) {
                    uint8_t *plane = malloc(width * height), *out = malloc(across * down);
                    if (!plane || !out) return 2;
                    memset(plane, 200, width * height);
                    if (pv_shrink(plane, width, height, width, 0, 255, out, across, down)) return 2;
                    for (size_t i = 0; i < across * down; i++)
                        if (out[i] != 200) return 1;
                    free(plane);
                    free(out);
                }
    return 0;
}
