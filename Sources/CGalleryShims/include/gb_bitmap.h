// Rearranges and converts the planes of a small picture. A plane is packed rows of bytes.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Three planes of color, and alpha or NULL.
typedef struct {
    uint8_t *colors[3];
    uint8_t *alpha;
} gb_channels;

// Writes a plane whose sample at (x, y) is `first[x * step_x + y * step_y]`. One of the steps is 1 or -1.
void gb_turn_plane(const uint8_t *first, ptrdiff_t step_x, ptrdiff_t step_y, size_t width, size_t height,
                   uint8_t *output);

// Writes the mean of each square of four samples, weighted by `alpha` unless that is NULL. An odd side rounds
// up.
void gb_halve_plane(const uint8_t *plane, const uint8_t *alpha, size_t width, size_t height, uint8_t *output);

// Makes `count` pixels, from the `first` on, of `size` bytes: 1 for the first plane alone or 3 for all, and
// one more for alpha.
void gb_interleave(gb_channels channels, size_t first, size_t count, size_t size, uint8_t *pixels);
// The reverse, for RGB.
void gb_separate(const uint8_t *pixels, size_t first, size_t count, gb_channels channels);

// Each new channel is a sum of the three old ones times their gains, and an offset. All count in 2¹⁴ths.
typedef struct {
    int32_t gains[3], offset;
} gb_blend;
enum { GB_BLEND_BITS = 14 };
void gb_blend_channels(gb_channels channels, size_t count, const gb_blend blends[3]);

// These two convert the colors of YCbCr with halved chroma, at a quarter of the cost. The first writes one
// RGB pixel for each square of four in the `row`th row of squares, by the blends that lead to RGB.
void gb_sample_squares(gb_channels channels, size_t width, size_t height, size_t row,
                       const gb_blend blends[3], uint8_t *pixels);
// The second moves each square as far as its pixel has moved, by the blends that lead back.
void gb_move_squares(gb_channels channels, size_t width, size_t height, size_t row, const gb_blend blends[3],
                     const uint8_t *before, const uint8_t *after);
