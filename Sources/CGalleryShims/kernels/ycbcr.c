// The compiler turns the conversion loops into vector code.
#include "gb_ycbcr.h"

#include "fixed.h"

GB_INLINE int32_t level(gb_component component, size_t i) {
    return gb_clamped((component.values[i] * component.step + 4) >> 3, -128, 127);
}

GB_INLINE uint8_t channel(int32_t luma, int32_t offset) {
    return (uint8_t)gb_clamped(luma + 128 + ((offset + (1 << 15)) >> 16), 0, 255);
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

// Eight samples times 3, plus the samples that are `apart` from them.
GB_INLINE half_numbers blended(const int16_t *samples, ptrdiff_t apart) {
    return 3 * *(const half_numbers *)samples + *(const half_numbers *)(samples + apart);
}

void gb_upsample_chroma(const int16_t *block, ptrdiff_t stride, size_t across, size_t down, bool blends_down,
                        int16_t *output) {
    for (size_t y = 0; y < 8 * down; y++, output += 8 * across) {
        const int16_t *near = block + (ptrdiff_t)(y >> down / 2) * stride;
        const ptrdiff_t far = !blends_down ? 0 : y % 2 ? stride : -stride;
        half_numbers middle = blended(near, far);
        // libjpeg rounds up and down by turns, so that rounding has no bias.
        if (across == 2) {
            half_numbers left = (3 * middle + blended(near - 1, far) + (int16_t)(blends_down ? 8 : 4)) >> 4;
            half_numbers right = (3 * middle + blended(near + 1, far) + (int16_t)(blends_down ? 7 : 8)) >> 4;
            *(numbers *)output = PICK(left, right, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
        } else {
            half_numbers levels = (middle + (int16_t)(1 + y % 2)) >> 2;
            for (size_t x = 0; x < 8 * across; x++) output[x] = levels[x >> across / 2];
        }
    }
}
