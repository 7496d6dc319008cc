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

// Writes the mean of each 2×2 square, weighted by `alpha` unless that is NULL. An odd side rounds up.
void gb_halve_plane(const uint8_t *plane, const uint8_t *alpha, size_t width, size_t height, uint8_t *output);

// Interleaves `count` pixels from index `first`. `size` is the bytes per pixel: 1 for the first plane alone
// or 3 for all, and one more for alpha.
void gb_interleave(gb_channels channels, size_t first, size_t count, size_t size, uint8_t *pixels);
// Splits RGB pixels into planes, the reverse of gb_interleave.
void gb_separate(const uint8_t *pixels, size_t first, size_t count, gb_channels channels);

// One output channel: the three input channels times `gains`, plus `offset`. All have 14 fractional bits.
typedef struct {
    int32_t gains[3], offset;
} gb_blend;
enum { GB_BLEND_BITS = 14 };
void gb_blend_channels(gb_channels channels, size_t count, const gb_blend blends[3]);

// The next two functions convert the colors of YCbCr with halved chroma, at a quarter of the cost. This one
// writes an RGB pixel for each 2×2 square in row `row` of the squares. `blends` convert YCbCr to RGB.
void gb_sample_squares(gb_channels channels, size_t width, size_t height, size_t row,
                       const gb_blend blends[3], uint8_t *pixels);
// Adds to each square the change of its pixel from `before` to `after`. `blends` convert RGB to YCbCr.
void gb_move_squares(gb_channels channels, size_t width, size_t height, size_t row, const gb_blend blends[3],
                     const uint8_t *before, const uint8_t *after);
