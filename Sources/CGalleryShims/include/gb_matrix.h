// Converts pixels of a color space that is three curves and a matrix, through tables.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GB_WHITE_STEP = 16383,  // White in steps of linear light, each at most a fifth of an sRGB level.
    GB_STEP_FRACTION_BITS = 8,
};

typedef struct {
    // For each channel in turn and each sample value: red, green, blue and 0, in 32-bit fixed-point steps.
    const void *contributions;
    const uint8_t *levels;  // The 8-bit sRGB level of each step.
    size_t channels;        // Gray or RGB, and then alpha if the count is even.
    bool is_deep;           // Whether a sample has 16 bits.
} gb_color_tables;

// Writes RGB, or RGBA if there is alpha. The output may be the input, where their layouts are the same.
void gb_convert_pixels(const gb_color_tables *tables, const void *pixels, size_t count, uint8_t *output);
