// The inner loops of shrinking a plane of samples. They give the same bytes on every processor.
//
// A line of samples counts in 64ths of a level, which leaves room for filter overshoot, and a sum in 32nds.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "gb_bitmap.h"

enum {
    GB_COLUMN_GROUP = 64,       // Columns of a band that are added at a time.
    GB_SAMPLE_GROUP = 8,        // Samples that a filter makes at a time.
    GB_TAP_GROUP = 8,           // A filter's taps are a multiple of this.
    GB_WHOLE_WEIGHT = 1 << 14,  // The sum of a filter's weights.
    GB_LINE_WHITE = 255 * 64,
    GB_WHOLE_GAIN = 1 << 16,
};

// A sample times the gain, plus the offset, is its level times GB_WHOLE_GAIN.
typedef struct {
    int32_t gain, offset;
    bool is_deep;  // Whether a sample is an int16_t, and not a byte.
} gb_levels;

// Converts one plane's samples to a line.
void gb_widen_samples(const void *samples, size_t count, gb_levels levels, int16_t *line);

// Converts gray, RGB or straight RGBA pixels to four lines, `stride` apart: premultiplied red, green and
// blue, and alpha. It writes every `step`th sample, and returns the least alpha.
uint8_t gb_widen_pixels(const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *lines,
                        size_t stride);

// What one row of sums takes from a band of lines: `count` of them from the `first`, each times its weight.
typedef struct {
    int16_t *sums;
    const int16_t *weights;
    size_t first, count;
} gb_band_use;

// Adds `width` columns of lines that start `stride` apart to the sums of each use, from `offset` on. The
// portable version gives the same without the processor's extensions.
void gb_add_band(const int16_t *band, size_t stride, size_t width, const gb_band_use *uses, size_t use_count,
                 size_t offset, bool is_portable);

// Filters a row of sums horizontally into a line of `count` samples. Each sample is a weighted sum of `taps`
// inputs, with its own entry in `starts` and its own weights.
void gb_filter_line(const int16_t *sums, const int32_t *starts, const int16_t *weights, size_t taps,
                    size_t count, int16_t *output);

// Rounds a line to levels.
void gb_round_line(const int16_t *line, size_t count, uint8_t *levels);

// Rounds four lines of premultiplied color and alpha to levels. Each color is scaled to the rounded and
// clipped alpha, so that a flat color stays flat up to its edge.
void gb_round_pixels(const int16_t *lines, size_t stride, size_t count, gb_channels levels);
