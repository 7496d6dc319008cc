// Pictures in planes of luma and chroma, as video codecs leave them, and their conversion to RGB.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *samples[3];           // Y, Cb and Cr. A gray picture has only Y (luma).
    int strides[3];                      // In bytes.
    int width, height;                   // The size of the luma plane.
    int bits;                            // 8, or up to 12 in a native-endian uint16_t.
    int chroma_shift_x, chroma_shift_y;  // 1 where chroma has half of the samples.
} gb_planes;

// A YCbCr matrix: the weights of red and blue in luma, and whether the samples use their full range.
typedef struct {
    double red_share, blue_share;
    bool is_full_range;
    // Converts as libheif does to 8 bits: it drops the lower bits first, repeats chroma instead of
    // interpolating, and has gains in 256ths. That moves a mean by under a level.
    bool is_coarse;
} gb_matrix;

// Pixels come out at the depth of the planes, or in 8 bits by a coarse matrix.

// A row of squares within the planes, each `side` pixels wide. The last may be narrower.
typedef struct {
    int left, right, top, bottom;
    int side;
} gb_squares;

// Writes the pixels from `left` to `right` of one row: RGB, or RGBA if there is `alpha`, whose size and depth
// must match those of `planes`.
void gb_convert_row(const gb_planes *planes, const gb_planes *alpha, gb_matrix matrix, int y, int left,
                    int right, void *output);

// libavcodec does not report an HEVC slice that ends early, and leaves the rest of the picture untouched. So
// one sample of every block, its probe, is zeroed before decoding, and a hole is a probe that is still zero.
// No RGB color has zero in all three planes. A gray picture may, so it is never said to have a hole.
bool gb_planes_have_hole(const gb_planes *planes);
void gb_clear_probes(const gb_planes *planes);

// Writes one RGB pixel from each square, at a pseudo-random position that depends only on `seed` and the
// square. Unlike shrinking before the conversion, this captures how single pixels clip.
void gb_draw_pixels(const gb_planes *planes, gb_matrix matrix, gb_squares squares, uint64_t seed,
                    void *output);

typedef struct {
    int x, y;
} gb_point;

// Writes the RGB pixel at each of the points, which must lie within the planes.
void gb_pick_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                    void *output);

// gb_pick_pixels for a WebP, with libwebp's rounding. One level in a few pixels can change the accent color.
void gb_pick_webp_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                         void *output);
