// The compiler turns these loops into vector code.
#include "gb_ycbcr.h"

#include "processor.h"

GB_INLINE int32_t clamped(int32_t value, int32_t lowest, int32_t highest) {
    value = value < lowest ? lowest : value;
    return value > highest ? highest : value;
}

GB_INLINE int32_t level(gb_component component, size_t i) {
    return clamped((component.values[i] * component.step + 4) >> 3, -128, 127);
}

GB_INLINE uint8_t channel(int32_t luma, int32_t offset) {
    return (uint8_t)clamped(luma + 128 + ((offset + (1 << 15)) >> 16), 0, 255);
}

GB_INLINE void paint(gb_component luma, gb_component blue, gb_component red, size_t count,
                     uint8_t *restrict output) {
    for (size_t i = 0; i < count; i++) {
        int32_t y = level(luma, i), cb = level(blue, i), cr = level(red, i);
        output[3 * i] = channel(y, 91881 * cr);
        output[3 * i + 1] = channel(y, -22554 * cb - 46802 * cr);
        output[3 * i + 2] = channel(y, 116130 * cb);
    }
}

GB_EXTENDED static void paint_extended(gb_component luma, gb_component blue, gb_component red, size_t count,
                                       uint8_t *output) {
    paint(luma, blue, red, count, output);
}

void gb_paint_gray(gb_component luma, size_t count, uint8_t *output) {
    for (size_t i = 0; i < count; i++) output[i] = (uint8_t)(level(luma, i) + 128);
}

void gb_paint_rgb(gb_component luma, gb_component blue, gb_component red, size_t count, uint8_t *output,
                  bool is_portable) {
    if (!is_portable && gb_has_extensions())
        paint_extended(luma, blue, red, count, output);
    else
        paint(luma, blue, red, count, output);
}
