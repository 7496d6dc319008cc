// The inner loops of shrinking a picture. They give the same bytes on every processor.
//
// A working pixel is four numbers: red, green and blue times alpha, and alpha. They start in 128ths of a
// level, and each of the two filters halves them, which leaves room for its overshoot.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    // The loops take this many pixels at a time. A filter's taps are a multiple of it, and a line has room
    // for as many pixels beyond its end.
    GB_PIXEL_GROUP = 4,
    // What a filter's weights add up to.
    GB_WHOLE_WEIGHT = 1 << 14,
};

// Widens gray, RGB or straight RGBA to every `step`th working pixel of `line`. Returns whether all are
// opaque.
bool gb_widen_pixels(const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *line,
                     bool is_portable);

// Makes `count` working pixels, and a group of zeros after them. Each is the sum of `taps` in `line`, from
// its own start on, times its own weights.
void gb_filter_line(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                    size_t count, int16_t *output, bool is_portable);

// Adds such a line, times a weight, to as many sums.
void gb_add_line(const int16_t *line, int16_t weight, size_t count, int16_t *sums, bool is_portable);

// Rounds sums to straight RGBA, and leaves zeros in their place.
void gb_round_pixels(int16_t *sums, size_t count, bool is_opaque, uint8_t *pixels, bool is_portable);
