#include "gb_matrix.h"

#include "processor.h"

// The clamping of a batch is done apart from its look-ups, so that it can use whole vectors.
enum { BATCH = 64 };

typedef int32_t light __attribute__((vector_size(16), aligned(4)));

GB_INLINE size_t sample(const void *pixels, size_t index, bool is_deep) {
    return is_deep ? ((const uint16_t *)pixels)[index] : ((const uint8_t *)pixels)[index];
}

GB_INLINE void convert_as(const gb_color_tables *tables, const void *pixels, size_t count, uint8_t *output,
                          size_t channels, bool is_deep) {
    const size_t values = is_deep ? 1 << 16 : 1 << 8, spacing = channels >= 3, has_alpha = channels % 2 == 0;
    const light *reds = tables->contributions, *greens = reds + values, *blues = greens + values;
    const uint8_t *levels = tables->levels;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        union {
            light sums[BATCH];
            int32_t flat[4 * BATCH];
        } batch;
        for (size_t i = 0, at = first * channels; i < size; i++, at += channels)
            batch.sums[i] = reds[sample(pixels, at, is_deep)] +
                            greens[sample(pixels, at + spacing, is_deep)] +
                            blues[sample(pixels, at + 2 * spacing, is_deep)];
        for (size_t i = 0; i < 4 * size; i++) {
            int32_t step = (batch.flat[i] + (1 << (GB_STEP_FRACTION_BITS - 1))) >> GB_STEP_FRACTION_BITS;
            batch.flat[i] = step < 0 ? 0 : step > GB_WHITE_STEP ? GB_WHITE_STEP : step;
        }
        for (size_t i = 0; i < size; i++, output += 3 + has_alpha) {
            for (size_t channel = 0; channel < 3; channel++)
                output[channel] = levels[batch.flat[4 * i + channel]];
            if (!has_alpha) continue;
            size_t alpha = sample(pixels, (first + i + 1) * channels - 1, is_deep);
            output[3] = (uint8_t)(is_deep ? (alpha + 128) / 257 : alpha);
        }
    }
}

GB_INLINE void convert(const gb_color_tables *tables, const void *pixels, size_t count, uint8_t *output) {
    if (tables->is_deep) return convert_as(tables, pixels, count, output, tables->channels, true);
    switch (tables->channels) {
    case 3: return convert_as(tables, pixels, count, output, 3, false);
    case 4: return convert_as(tables, pixels, count, output, 4, false);
    default: return convert_as(tables, pixels, count, output, tables->channels, false);
    }
}

GB_EXTENDED static void convert_extended(const gb_color_tables *tables, const void *pixels, size_t count,
                                         uint8_t *output) {
    convert(tables, pixels, count, output);
}

void gb_convert_pixels(const gb_color_tables *tables, const void *pixels, size_t count, uint8_t *output) {
    if (gb_has_extensions())
        convert_extended(tables, pixels, count, output);
    else
        convert(tables, pixels, count, output);
}
