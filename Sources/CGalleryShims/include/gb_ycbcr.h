// JPEG's YCbCr, with libjpeg's arithmetic so that a flat block comes out to the level.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One component's values, centered on zero. A value times the step is in eighths of a level, as a DC value
// is.
typedef struct {
    const int16_t *values;  // Within ±2048.
    int32_t step;           // Under 65536.
} gb_component;

// Each writes `count` pixels. The portable version gives the same bytes without the processor's extensions.
void gb_paint_gray(gb_component luma, size_t count, uint8_t *output);
void gb_paint_rgb(gb_component luma, gb_component blue, gb_component red, size_t count, uint8_t *output,
                  bool is_portable);
