// The compiler turns the plain loops into vector code.
#include "gb_shrink.h"

#include <string.h>

#include "fixed.h"

typedef int32_t products __attribute__((vector_size(64)));
typedef int32_t totals __attribute__((vector_size(32)));

enum { LINE_BITS = 6, SUM_BITS = 5, WEIGHT_BITS = 14, GAIN_BITS = 16, WHITE = 255 };

GB_INLINE int16_t widened(int32_t sample, gb_levels levels) {
    enum { SHIFT = GAIN_BITS - LINE_BITS };
    int32_t level = (sample * levels.gain + levels.offset + (1 << (SHIFT - 1))) >> SHIFT;
    return (int16_t)gb_clamped(level, 0, GB_LINE_WHITE);
}

GB_INLINE void widen_samples(const void *samples, size_t count, gb_levels levels, int16_t *restrict line) {
    const uint8_t *bytes = samples;
    if (levels.is_deep)
        for (size_t i = 0; i < count; i++) line[i] = widened(((const int16_t *)samples)[i], levels);
    else if (levels.gain != GB_WHOLE_GAIN || levels.offset != 0)
        for (size_t i = 0; i < count; i++) line[i] = widened(bytes[i], levels);
    else
        for (size_t i = 0; i < count; i++) line[i] = (int16_t)(bytes[i] << LINE_BITS);
}

// Multiplies by alpha and by 257/1024, which is 64/255 to within rounding, and exact for an opaque pixel.
GB_INLINE int16_t premultiplied(uint8_t level, uint8_t alpha) {
    uint16_t product = level * alpha;
    return (int16_t)((uint16_t)(product + (product >> 8) + 2) >> 2);
}

GB_INLINE uint8_t widen_as(const uint8_t *restrict pixels, size_t count, size_t channels, size_t step,
                           int16_t *restrict lines, size_t stride) {
    const size_t spacing = channels > 1;
    uint8_t least = WHITE;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = pixels + channels * i;
        uint8_t alpha = channels == 4 ? pixel[3] : WHITE;
        least = alpha < least ? alpha : least;
        for (size_t color = 0; color < 3; color++)
            lines[color * stride + step * i] = premultiplied(pixel[color * spacing], alpha);
        lines[3 * stride + step * i] = (int16_t)(alpha << LINE_BITS);
    }
    return least;
}

GB_INLINE uint8_t widen_pixels(const uint8_t *pixels, size_t count, size_t channels, size_t step,
                               int16_t *lines, size_t stride) {
    if (step > 1) return widen_as(pixels, count, channels, step, lines, stride);
    switch (channels) {
    case 1: return widen_as(pixels, count, 1, 1, lines, stride);
    case 3: return widen_as(pixels, count, 3, 1, lines, stride);
    default: return widen_as(pixels, count, 4, 1, lines, stride);
    }
}

// Within each half of a vector, FOLDED makes two partial sums of each of two vectors, and FOLDED_AGAIN one
// sum of each of four. Adding neighbors would become an instruction that is twice as slow on AMD processors.
#define FOLDED(a, b) (PICK(a, b, 0, 8, 1, 9, 4, 12, 5, 13) + PICK(a, b, 2, 10, 3, 11, 6, 14, 7, 15))
#define FOLDED_AGAIN(a, b) (PICK(a, b, 0, 1, 8, 9, 4, 5, 12, 13) + PICK(a, b, 2, 3, 10, 11, 6, 7, 14, 15))

GB_INLINE half_numbers eight(const int16_t *start) { return *(const half_numbers *)start; }

// Makes eight samples. Each half of a vector works on one of them, a group of taps at a time.
GB_INLINE half_numbers filter_eight(const int16_t *line, const int32_t *starts, const int16_t *weights,
                                    size_t taps) {
    totals pairs[4] = {0};
    for (size_t tap = 0; tap < taps; tap += GB_TAP_GROUP) {
#pragma clang loop unroll(full)
        for (size_t i = 0; i < 4; i++) {
            numbers samples = JOINED(eight(line + starts[i] + tap), eight(line + starts[i + 4] + tap));
            numbers shares = JOINED(eight(weights + i * taps + tap), eight(weights + (i + 4) * taps + tap));
            products each =
                __builtin_convertvector(samples, products) * __builtin_convertvector(shares, products);
            pairs[i] +=
                PICK(each, each, 0, 2, 4, 6, 8, 10, 12, 14) + PICK(each, each, 1, 3, 5, 7, 9, 11, 13, 15);
        }
    }
    totals low = FOLDED(pairs[0], pairs[1]), high = FOLDED(pairs[2], pairs[3]);
    enum { SHIFT = WEIGHT_BITS + SUM_BITS - LINE_BITS };
    totals sums = (FOLDED_AGAIN(low, high) + (1 << (SHIFT - 1))) >> SHIFT;
    return __builtin_convertvector(CLAMPED(sums, INT16_MIN, INT16_MAX), half_numbers);
}

GB_INLINE void filter_by(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                         size_t count, int16_t *output) {
    for (size_t i = 0; i < count; i += 8)
        *(half_numbers *)(output + i) = filter_eight(line, starts + i, weights + i * taps, taps);
}

// The inner loop unrolls for the usual lengths.
GB_INLINE void filter(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                      size_t count, int16_t *output) {
    switch (taps) {
    case 8: return filter_by(line, starts, weights, 8, count, output);
    case 16: return filter_by(line, starts, weights, 16, count, output);
    case 24: return filter_by(line, starts, weights, 24, count, output);
    default: return filter_by(line, starts, weights, taps, count, output);
    }
}

// Each group of columns is added to every row of sums while it is still in the L1 cache.
GB_INLINE void add(product_adder add_product, const int16_t *band, size_t stride, size_t width,
                   const gb_band_use *uses, size_t use_count, size_t offset) {
    enum { VECTORS = GB_COLUMN_GROUP * sizeof(int16_t) / sizeof(numbers) };
    for (size_t x = 0; x < width; x += GB_COLUMN_GROUP) {
        for (const gb_band_use *use = uses; use < uses + use_count; use++) {
            numbers *sums = (numbers *)(use->sums + offset + x), group[VECTORS];
            memcpy(group, sums, sizeof group);
            const int16_t *line = band + use->first * stride + x;
#pragma clang loop unroll(disable)
            for (size_t tap = 0; tap < use->count; tap++, line += stride) {
                numbers weight = (numbers){0} + use->weights[tap];
                for (size_t i = 0; i < VECTORS; i++)
                    add_product(&group[i], (const numbers *)line + i, &weight);
            }
            memcpy(sums, group, sizeof group);
        }
    }
}

GB_INLINE void round_line(const int16_t *line, size_t count, uint8_t *restrict levels) {
    for (size_t i = 0; i < count; i++) {
        int16_t level = (int16_t)((line[i] >> (LINE_BITS - 1)) + 1) >> 1;
        levels[i] = (uint8_t)gb_clamped(level, 0, WHITE);
    }
}

GB_INLINE void round_pixels(const int16_t *lines, size_t stride, size_t count, gb_channels levels) {
    const int16_t *alphas = lines + 3 * stride;
    round_line(alphas, count, levels.alpha);
    // Rounding errors leave an opaque line within half a level of white.
    uint16_t spread = 0;
    for (size_t i = 0; i < count; i++)
        spread |= (uint16_t)(alphas[i] - GB_LINE_WHITE + (1 << (LINE_BITS - 1)));
    for (size_t color = 0; color < 3; color++, lines += stride) {
        uint8_t *restrict output = levels.colors[color];
        if (spread >> LINE_BITS == 0) {
            round_line(lines, count, output);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            float level = (float)(lines[i] * levels.alpha[i]) / (float)(alphas[i] > 0 ? alphas[i] : 1);
            output[i] = (uint8_t)gb_clamped((int32_t)(level + 0.5f), 0, levels.alpha[i]);
        }
    }
}

KERNEL(void, gb_round_pixels, (const int16_t *lines, size_t stride, size_t count, gb_channels levels),
       round_pixels, lines, stride, count, levels)
KERNEL(void, gb_widen_samples, (const void *samples, size_t count, gb_levels levels, int16_t *line),
       widen_samples, samples, count, levels, line)
KERNEL(uint8_t, gb_widen_pixels,
       (const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *lines, size_t stride),
       widen_pixels, pixels, count, channels, step, lines, stride)
KERNEL(void, gb_filter_line,
       (const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps, size_t count,
        int16_t *output),
       filter, line, starts, weights, taps, count, output)
KERNEL(void, gb_round_line, (const int16_t *line, size_t count, uint8_t *levels), round_line, line, count,
       levels)
VERSIONS(void, add,
         (const int16_t *band, size_t stride, size_t width, const gb_band_use *uses, size_t use_count,
          size_t offset),
         band, stride, width, uses, use_count, offset)

void gb_add_band(const int16_t *band, size_t stride, size_t width, const gb_band_use *uses, size_t use_count,
                 size_t offset, bool is_portable) {
    RUN(add, band, stride, width, uses, use_count, offset);
}
