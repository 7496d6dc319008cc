#include "gb_shrink.h"

#include <string.h>

#include "fixed.h"

typedef int16_t pixel __attribute__((vector_size(8), aligned(2)));
typedef uint16_t products __attribute__((vector_size(32)));
typedef uint8_t bytes __attribute__((vector_size(16), aligned(1)));
typedef float floats __attribute__((vector_size(64)));
typedef int32_t integers __attribute__((vector_size(64)));

enum { SOURCE_BITS = 7, SUM_BITS = 5, OPAQUE = 255 };

#define ALPHAS(v) PICK(v, v, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15)
// The colors of one group of pixels, with the alphas of another.
#define WITH_ALPHAS(v, other) PICK(v, other, 0, 1, 2, 19, 4, 5, 6, 23, 8, 9, 10, 27, 12, 13, 14, 31)

// Stores a group of RGBA pixels times their alphas.
GB_INLINE void premultiply(bytes group, int16_t *output) {
    const bytes opaque = ~(bytes){0};
    products product = __builtin_convertvector(WITH_ALPHAS(group, opaque), products) *
                       __builtin_convertvector(ALPHAS(group), products);
    // Times 257/256 and halved, which is 128/255 to within rounding, and exact for an opaque pixel.
    *(numbers *)output = (numbers)((product + (product >> 8) + 1) >> 1);
}

GB_INLINE bool widen(product_adder unused, const uint8_t *pixels, size_t count, size_t channels, size_t step,
                     int16_t *line) {
    (void)unused;
    bytes all = ~(bytes){0};
    size_t index = 0;
    // A load of 16 bytes reaches into the sixth pixel of RGB.
    for (; channels == 3 && step == 1 && index + 6 <= count; index += GB_PIXEL_GROUP) {
        bytes group = *(const bytes *)(pixels + 3 * index);
        group = PICK(group, ~(bytes){0}, 0, 1, 2, 16, 3, 4, 5, 16, 6, 7, 8, 16, 9, 10, 11, 16);
        *(numbers *)(line + 4 * index) = __builtin_convertvector(group, numbers) << SOURCE_BITS;
    }
    for (; channels == 4 && step == 1 && index + GB_PIXEL_GROUP <= count; index += GB_PIXEL_GROUP) {
        bytes group = *(const bytes *)(pixels + 4 * index);
        all &= group;
        premultiply(group, line + 4 * index);
    }
    for (size_t green = channels > 1; index < count; index++) {
        const uint8_t *own = pixels + channels * index;
        uint8_t alpha = channels == 4 ? own[3] : OPAQUE;
        int16_t group[4 * GB_PIXEL_GROUP];
        all[3] &= alpha;
        premultiply((bytes){own[0], own[green], own[2 * green], alpha}, group);
        memcpy(line + 4 * step * index, group, sizeof(pixel));
    }
    return (all[3] & all[7] & all[11] & all[15]) == OPAQUE;
}

GB_INLINE void filter_by(product_adder add_product, const int16_t *line, const int32_t *starts,
                         const int16_t *weights, size_t taps, size_t count, int16_t *output) {
    for (size_t index = 0; index < count; index++, weights += taps) {
        const int16_t *sources = line + 4 * starts[index];
        numbers sum = {0};
        for (size_t tap = 0; tap < taps; tap += GB_PIXEL_GROUP) {
            pixel group = *(const pixel *)(weights + tap);
            numbers spread = PICK(group, group, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
            add_product(&sum, (const numbers *)(sources + 4 * tap), &spread);
        }
        half_numbers two = LOW_HALF(sum) + HIGH_HALF(sum);
        *(pixel *)(output + 4 * index) = PICK(two, two, 0, 1, 2, 3) + PICK(two, two, 4, 5, 6, 7);
    }
    *(numbers *)(output + 4 * count) = (numbers){0};
}

// The inner loop unrolls for the usual lengths.
GB_INLINE void filter(product_adder add_product, const int16_t *line, const int32_t *starts,
                      const int16_t *weights, size_t taps, size_t count, int16_t *output) {
    switch (taps) {
    case 8: return filter_by(add_product, line, starts, weights, 8, count, output);
    case 12: return filter_by(add_product, line, starts, weights, 12, count, output);
    case 16: return filter_by(add_product, line, starts, weights, 16, count, output);
    default: return filter_by(add_product, line, starts, weights, taps, count, output);
    }
}

GB_INLINE void add(product_adder add_product, const int16_t *line, int16_t weight, size_t count,
                   int16_t *sums) {
    numbers spread = (numbers){0} + weight;
    for (size_t index = 0; index < count; index += GB_PIXEL_GROUP)
        add_product((numbers *)(sums + 4 * index), (const numbers *)(line + 4 * index), &spread);
}

GB_INLINE bytes rounded(int16_t *sums, bool is_opaque) {
    numbers sum = *(const numbers *)sums;
    numbers levels = (sum + (1 << (SUM_BITS - 1))) >> SUM_BITS;
    *(numbers *)sums = (numbers){0};
    if (is_opaque) return WITH_ALPHAS(__builtin_convertvector(CLAMPED(levels, 0, 255), bytes), ~(bytes){0});
    // The color of a pixel that rounds to clear is only the filter's noise.
    numbers is_visible = ALPHAS(levels) > 0;
    floats alphas = __builtin_convertvector(CLAMPED(ALPHAS(sum), 1, INT16_MAX), floats);
    integers halves =
        __builtin_convertvector(__builtin_convertvector(sum, floats) * (2 * OPAQUE) / alphas, integers);
    numbers straight = __builtin_convertvector(CLAMPED((halves + 1) >> 1, 0, 255), numbers);
    return __builtin_convertvector(WITH_ALPHAS(straight, CLAMPED(levels, 0, 255)) & is_visible, bytes);
}

GB_INLINE void round_all(product_adder unused, int16_t *sums, size_t count, bool is_opaque, uint8_t *pixels) {
    (void)unused;
    size_t index = 0;
    for (; index + GB_PIXEL_GROUP <= count; index += GB_PIXEL_GROUP)
        *(bytes *)(pixels + 4 * index) = rounded(sums + 4 * index, is_opaque);
    bytes last = rounded(sums + 4 * index, is_opaque);
    memcpy(pixels + 4 * index, &last, 4 * (count - index));
}

VERSIONS(bool, widen, (const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *line),
         pixels, count, channels, step, line)
VERSIONS(void, filter,
         (const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps, size_t count,
          int16_t *output),
         line, starts, weights, taps, count, output)
VERSIONS(void, add, (const int16_t *line, int16_t weight, size_t count, int16_t *sums), line, weight, count,
         sums)
VERSIONS(void, round_all, (int16_t * sums, size_t count, bool is_opaque, uint8_t *pixels), sums, count,
         is_opaque, pixels)

bool gb_widen_pixels(const uint8_t *pixels, size_t count, size_t channels, size_t step, int16_t *line,
                     bool is_portable) {
    return RUN(widen, pixels, count, channels, step, line);
}

void gb_filter_line(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                    size_t count, int16_t *output, bool is_portable) {
    RUN(filter, line, starts, weights, taps, count, output);
}

void gb_add_line(const int16_t *line, int16_t weight, size_t count, int16_t *sums, bool is_portable) {
    RUN(add, line, weight, count, sums);
}

void gb_round_pixels(int16_t *sums, size_t count, bool is_opaque, uint8_t *pixels, bool is_portable) {
    RUN(round_all, sums, count, is_opaque, pixels);
}
