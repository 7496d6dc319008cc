// The compiler turns the plain loops into vector code.
#include "gb_bitmap.h"

#include <string.h>

#include "fixed.h"

typedef uint8_t bytes __attribute__((vector_size(16), aligned(1)));

enum { TILE = 16, PIECE = 256, WHITE = 255, HALF = 1 << (GB_BLEND_BITS - 1) };

// Transposes a 16×16 tile, by interleaving its upper rows with its lower ones four times.
GB_INLINE void transpose_tile(const uint8_t *first, ptrdiff_t stride, uint8_t *output, ptrdiff_t new_stride) {
    bytes rows[TILE];
    for (ptrdiff_t i = 0; i < TILE; i++) rows[i] = *(const bytes *)(first + i * stride);
#pragma clang loop unroll(full)
    for (int round = 0; round < 4; round++) {
        bytes mixed[TILE];
        for (size_t i = 0; i < TILE / 2; i++) {
            bytes a = rows[i], b = rows[i + TILE / 2];
            mixed[2 * i] = PICK(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            mixed[2 * i + 1] = PICK(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
        memcpy(rows, mixed, sizeof rows);
    }
    for (ptrdiff_t i = 0; i < TILE; i++) *(bytes *)(output + i * new_stride) = rows[i];
}

GB_INLINE void turn(const uint8_t *first, ptrdiff_t step_x, ptrdiff_t step_y, ptrdiff_t width,
                    ptrdiff_t height, uint8_t *restrict output) {
    const bool swaps_axes = step_x != 1 && step_x != -1;
    const ptrdiff_t tiled_width = swaps_axes ? width - width % TILE : 0,
                    tiled_height = height - height % TILE;
    for (ptrdiff_t top = 0; top < tiled_height; top += TILE) {
        // A tile is read from its lowest address on, which may be its last row.
        ptrdiff_t y = step_y > 0 ? top : top + TILE - 1;
        for (ptrdiff_t x = 0; x < tiled_width; x += TILE)
            transpose_tile(first + x * step_x + y * step_y, step_x, output + y * width + x, step_y * width);
    }
    for (ptrdiff_t y = 0; y < height; y++, first += step_y, output += width) {
        if (step_x == 1)
            memcpy(output, first, (size_t)width);
        else if (step_x == -1)
            for (ptrdiff_t x = 0; x < width; x++) output[x] = first[-x];
        else
            for (ptrdiff_t x = y < tiled_height ? tiled_width : 0; x < width; x++)
                output[x] = first[x * step_x];
    }
}

// Sums `count` 2×2 squares of a row, from the `first`. A square that the edge cuts counts its samples twice.
GB_INLINE void add_squares(const uint8_t *plane, size_t width, size_t height, size_t row, size_t first,
                           size_t count, uint16_t *restrict sums) {
    const uint8_t *upper = plane + 2 * row * width + 2 * first;
    const uint8_t *lower = 2 * row + 1 < height ? upper + width : upper;
    const size_t whole = 2 * (first + count) > width ? count - 1 : count;
    for (size_t i = 0; i < whole; i++)
        sums[i] = upper[2 * i] + upper[2 * i + 1] + lower[2 * i] + lower[2 * i + 1];
    if (whole < count) sums[whole] = 2 * (upper[2 * whole] + lower[2 * whole]);
}

// Loops over a row of squares in pieces. In the body, a piece is `count` squares from the `first`.
#define EACH_PIECE(squares) \
    for (size_t first = 0, count; (count = gb_least((squares)-first, PIECE)) > 0; first += count)

// The alpha-weighted mean of a 2×2 square. Transparent pixels must not pale their neighbors' color.
static uint8_t weighted_mean(const uint8_t *plane, const uint8_t *alpha, size_t width, size_t height,
                             size_t left, size_t top) {
    unsigned sum = 0, weight = 0;
    for (size_t y = top; y < gb_least(top + 2, height); y++) {
        for (size_t x = left; x < gb_least(left + 2, width); x++) {
            // Adding 1 keeps a fully transparent square from having no weight.
            unsigned share = 4u * alpha[y * width + x] + 1;
            sum += share * plane[y * width + x];
            weight += share;
        }
    }
    return (uint8_t)((sum + weight / 2) / weight);
}

GB_INLINE void halve(const uint8_t *plane, const uint8_t *alpha, size_t width, size_t height,
                     uint8_t *restrict output) {
    const size_t squares = (width + 1) / 2;
    for (size_t row = 0; 2 * row < height; row++, output += squares) {
        if (alpha) {
            for (size_t i = 0; i < squares; i++)
                output[i] = weighted_mean(plane, alpha, width, height, 2 * i, 2 * row);
            continue;
        }
        EACH_PIECE(squares) {
            uint16_t sums[PIECE];
            add_squares(plane, width, height, row, first, count, sums);
            // Rounding a half to the even side has no bias.
            for (size_t i = 0; i < count; i++)
                output[first + i] = (uint8_t)((uint16_t)(sums[i] + 1 + (sums[i] >> 2 & 1)) >> 2);
        }
    }
}

GB_INLINE void interleave_as(gb_channels channels, size_t first, size_t count, size_t size,
                             uint8_t *restrict pixels) {
    const size_t colors = size < 3 ? 1 : 3;
    for (size_t i = 0; i < count; i++) {
        for (size_t color = 0; color < colors; color++)
            pixels[size * i + color] = channels.colors[color][first + i];
        if (size > colors) pixels[size * i + colors] = channels.alpha[first + i];
    }
}

GB_INLINE void interleave(gb_channels channels, size_t first, size_t count, size_t size, uint8_t *pixels) {
    switch (size) {
    case 1: return interleave_as(channels, first, count, 1, pixels);
    case 2: return interleave_as(channels, first, count, 2, pixels);
    case 3: return interleave_as(channels, first, count, 3, pixels);
    default: return interleave_as(channels, first, count, 4, pixels);
    }
}

GB_INLINE void separate(const uint8_t *restrict pixels, size_t first, size_t count, gb_channels channels) {
    for (size_t i = 0; i < count; i++)
        for (size_t color = 0; color < 3; color++) channels.colors[color][first + i] = pixels[3 * i + color];
}

GB_INLINE int32_t weighed(gb_blend blend, int32_t first, int32_t second, int32_t third) {
    return blend.gains[0] * first + blend.gains[1] * second + blend.gains[2] * third;
}

GB_INLINE uint8_t level(int32_t value) { return (uint8_t)gb_clamped(value, 0, WHITE); }

GB_INLINE void blend_channels(gb_channels channels, size_t count, const gb_blend *restrict blends) {
    for (size_t i = 0; i < count; i++) {
        int32_t first = channels.colors[0][i], second = channels.colors[1][i], third = channels.colors[2][i];
        for (size_t color = 0; color < 3; color++) {
            int32_t sum = weighed(blends[color], first, second, third) + blends[color].offset;
            channels.colors[color][i] = level((sum + HALF) >> GB_BLEND_BITS);
        }
    }
}

GB_INLINE void sample_squares(gb_channels channels, size_t width, size_t height, size_t row,
                              const gb_blend *restrict blends, uint8_t *restrict pixels) {
    const size_t squares = (width + 1) / 2;
    const uint8_t *blues = channels.colors[1] + row * squares, *reds = channels.colors[2] + row * squares;
    EACH_PIECE(squares) {
        uint16_t sums[PIECE];
        add_squares(channels.colors[0], width, height, row, first, count, sums);
        for (size_t i = 0, at = first; i < count; i++, at++) {
            for (size_t color = 0; color < 3; color++) {
                int32_t sum = weighed(blends[color], (sums[i] + 2) >> 2, blues[at], reds[at]);
                pixels[3 * at + color] = level((sum + blends[color].offset + HALF) >> GB_BLEND_BITS);
            }
        }
    }
}

GB_INLINE void move_squares(gb_channels channels, size_t width, size_t height, size_t row,
                            const gb_blend *restrict blends, const uint8_t *restrict before,
                            const uint8_t *restrict after) {
    const size_t squares = (width + 1) / 2;
    uint8_t *blues = channels.colors[1] + row * squares, *reds = channels.colors[2] + row * squares;
    EACH_PIECE(squares) {
        int16_t luma_moves[2 * PIECE];
        for (size_t i = 0, at = first; i < count; i++, at++) {
            int32_t apart[3], moves[3];
            for (size_t color = 0; color < 3; color++)
                apart[color] = after[3 * at + color] - before[3 * at + color];
            for (size_t color = 0; color < 3; color++)
                moves[color] = (weighed(blends[color], apart[0], apart[1], apart[2]) + HALF) >> GB_BLEND_BITS;
            luma_moves[2 * i] = luma_moves[2 * i + 1] = (int16_t)moves[0];
            blues[at] = level(blues[at] + moves[1]);
            reds[at] = level(reds[at] + moves[2]);
        }
        for (size_t y = 2 * row; y < gb_least(2 * row + 2, height); y++) {
            uint8_t *lumas = channels.colors[0] + y * width + 2 * first;
            for (size_t x = 0, end = gb_least(2 * count, width - 2 * first); x < end; x++)
                lumas[x] = level((int16_t)(lumas[x] + luma_moves[x]));
        }
    }
}

KERNEL(void, gb_turn_plane,
       (const uint8_t *first, ptrdiff_t step_x, ptrdiff_t step_y, size_t width, size_t height,
        uint8_t *output),
       turn, first, step_x, step_y, width, height, output)
KERNEL(void, gb_halve_plane,
       (const uint8_t *plane, const uint8_t *alpha, size_t width, size_t height, uint8_t *output), halve,
       plane, alpha, width, height, output)
KERNEL(void, gb_interleave, (gb_channels channels, size_t first, size_t count, size_t size, uint8_t *pixels),
       interleave, channels, first, count, size, pixels)
KERNEL(void, gb_separate, (const uint8_t *pixels, size_t first, size_t count, gb_channels channels), separate,
       pixels, first, count, channels)
KERNEL(void, gb_blend_channels, (gb_channels channels, size_t count, const gb_blend blends[3]),
       blend_channels, channels, count, blends)
KERNEL(void, gb_sample_squares,
       (gb_channels channels, size_t width, size_t height, size_t row, const gb_blend blends[3],
        uint8_t *pixels),
       sample_squares, channels, width, height, row, blends, pixels)
KERNEL(void, gb_move_squares,
       (gb_channels channels, size_t width, size_t height, size_t row, const gb_blend blends[3],
        const uint8_t *before, const uint8_t *after),
       move_squares, channels, width, height, row, blends, before, after)
