// The inner loops of shrinking a plane of samples. They give the same bytes on every processor.
//
// A line counts in 64ths of a level, which leaves room for a filter's overshoot, and a sum in 32nds.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GB_SAMPLE_GROUP = 16,       // A filter makes samples, and adds them up, in groups of so many.
    GB_TAP_GROUP = 8,           // A filter's taps are a multiple of this.
    GB_WHOLE_WEIGHT = 1 << 14,  // What its weights add up to.
    GB_WHOLE_GAIN = 1 << 16,
};

// A sample times the gain, plus the offset, is its level times GB_WHOLE_GAIN.
typedef struct {
    int32_t gain, offset;
    bool is_deep;  // Whether a sample is an int16_t, and not a byte.
} gb_levels;

// Makes a line of one plane's samples.
void gb_widen_samples(const void *samples, size_t count, gb_levels levels, int16_t *line);

// Makes four lines, `stride` apart, of gray, RGB or straight RGBA: red, green and blue times alpha, and
// alpha. It writes every `step`th sample, and returns the least alpha.
uint8_t gb_widen_pixels(const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *lines,
                        size_t stride);

// Where a sample's weight for a tap is kept. Two samples take turns, so that one vector serves both.
static inline size_t gb_weight_index(size_t sample, size_t tap, size_t taps) {
    return sample / 2 * 2 * taps + (tap / GB_TAP_GROUP * 2 + sample % 2) * GB_TAP_GROUP + tap % GB_TAP_GROUP;
}

// Makes `count` samples. Each is the sum of `taps` in `line`, from its own start on, times its own weights.
void gb_filter_line(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                    size_t count, int16_t *output);

// Adds such a line, times a weight, to as many sums. The portable version gives the same without the
// processor's extensions.
void gb_add_line(const int16_t *line, int16_t weight, size_t count, int16_t *sums, bool is_portable);

// Rounds sums to levels.
void gb_round_sums(const int16_t *sums, size_t count, uint8_t *levels);
