// Pictures in planes of luma and chroma, as video codecs leave them, and their way to RGB.
#pragma once

#include <stdbool.h>
#include <stddef.h>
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
    // Converts as libheif does to 8 bits: it drops the lower bits first, repeats chroma instead of
    // interpolating, and has gains in 256ths. That moves a mean by under a level.
    bool is_coarse;
} gb_matrix;

// Pixels come out at the depth of the planes, or in 8 bits by a coarse matrix.

// A row of squares within the planes. The last may be narrower.
typedef struct {
    int left, right, top, bottom;
    int side;
} gb_squares;

// Writes the pixels from `left` to `right` of one row: RGB, or RGBA if there is `alpha`,
// whose size and depth must be the same.
void gb_convert_row(const gb_planes *planes, const gb_planes *alpha, gb_matrix matrix, int y, int left,
                    int right, void *output);

// libavcodec does not report an HEVC slice that ends early, and leaves the rest of the picture as it found
// it. So it is given memory that is zero, at least at a probe in every block, and a hole is a probe that
// stayed so. No RGB color has zero in all three planes. A gray picture may, and so is never said to have a
// hole.
bool gb_planes_have_hole(const gb_planes *planes);
void gb_clear_probes(const gb_planes *planes);

// Writes one RGB pixel of each square, from a place that only `seed` and the
// square decide. Unlike shrinking before the conversion, that sees how single pixels clip.
void gb_draw_pixels(const gb_planes *planes, gb_matrix matrix, gb_squares squares, uint64_t seed,
                    void *output);

typedef struct {
    int x, y;
} gb_point;

// Writes the RGB pixel at each of the points, which must lie within the planes.
void gb_pick_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                    void *output);

// The same for a WebP's planes, rounded as libwebp does. One level in a few pixels can tip the accent's vote.
void gb_pick_webp_pixels(const gb_planes *planes, gb_matrix matrix, const gb_point *points, size_t count,
                         void *output);
