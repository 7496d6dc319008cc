// Converts JPEG's YCbCr to RGB with libjpeg's arithmetic, so that a flat block gets exactly the same levels.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One component's values, centered on zero. A value times `step` is in eighths of a level, like a DC value.
typedef struct {
    const int16_t *values;  // Within ±2048.
    int32_t step;           // Under 65536.
} gb_component;

// Each writes `count` pixels. The portable version gives the same bytes without the processor's extensions.
void gb_paint_gray(gb_component luma, size_t count, uint8_t *output);
void gb_paint_rgb(gb_component luma, gb_component blue, gb_component red, size_t count, uint8_t *output,
                  bool is_portable);

// Upsamples an 8×8 chroma block to an MCU of `across` × `down` blocks. If `across` is 2, or if `blends_down`,
// the neighboring sample has a weight of 1/4, so the samples around the block are read too.
void gb_upsample_chroma(const int16_t *block, ptrdiff_t stride, size_t across, size_t down, bool blends_down,
                        int16_t *output);
