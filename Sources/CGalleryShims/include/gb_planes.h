// Pictures in planes of luma and chroma, as video codecs leave them, and their way to RGB.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint8_t *samples[3];           // Luma, blue and red. A gray picture has only luma.
    int strides[3];                      // In bytes.
    int width, height;                   // Of luma.
    int bits;                            // 8, or up to 12 in a native-endian uint16_t.
    int chroma_shift_x, chroma_shift_y;  // 1 where chroma has half of the samples.
} gb_planes;

// How much of red and blue luma holds, and whether the samples use their whole range.
typedef struct {
    double red_share, blue_share;
    bool is_full_range;
} gb_matrix;

// A row of squares within the planes. The last may be narrower.
typedef struct {
    int left, right, top, bottom;
    int side;
} gb_squares;

// Writes one RGB pixel of each square, at the depth of the planes, from a place that only `seed` and the
// square decide. Unlike shrinking before the conversion, that sees how single pixels clip.
void gb_draw_pixels(const gb_planes *planes, gb_matrix matrix, gb_squares squares, uint64_t seed,
                    void *output);
