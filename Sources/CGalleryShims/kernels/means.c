// Reads DC values. The walker has found where every block starts, so no symbol waits for the one before it.
#include "gb_walker.h"
#include "processor.h"

// No 8-bit picture has a DC value outside ±2048.
enum { VALUE_LIMIT = 2048 };

// Reads one block, and sets a high bit of `faults` if it is invalid.
GB_INLINE int16_t read_mean(const uint8_t *data, uint32_t start, const gb_huffman *table, int32_t *predictor,
                            uint32_t *faults) {
    uint64_t bits = gb_peek_bits(data, start);
    // A code with its value is often too long for the table of whole symbols.
    unsigned found = gb_huffman_decode(table, bits);
    int16_t value = (int16_t)(*predictor + gb_extend(bits << (found >> 8), found & 15));
    *faults |= (uint32_t)(value + VALUE_LIMIT) | (found - 1) >> 16;
    return (int16_t)(*predictor = value);
}

GB_INLINE bool read_means(const uint8_t *data, const uint32_t *starts, size_t count,
                          const gb_block_tables *blocks, size_t block_count, size_t phase,
                          int32_t *predictors, int16_t *restrict values) {
    const size_t lumas = block_count > 1 ? block_count - 2 : 1;
    int32_t luma = predictors[0], blue = predictors[1], red = predictors[2];
    uint32_t faults = 0;
    for (size_t i = 0; i < count;) {
        for (; phase < lumas && i < count; phase++, i++)
            values[i] = read_mean(data, starts[i], blocks[0].dc, &luma, &faults);
        if (block_count > 1 && phase == lumas && i < count)
            values[i] = read_mean(data, starts[i], blocks[lumas].dc, &blue, &faults), i++, phase++;
        if (block_count > 1 && i < count)
            values[i] = read_mean(data, starts[i], blocks[lumas + 1].dc, &red, &faults), i++;
        phase = 0;
    }
    predictors[0] = luma, predictors[1] = blue, predictors[2] = red;
    return faults < 2 * VALUE_LIMIT;
}

GB_EXTENDED static bool read_means_extended(const uint8_t *data, const uint32_t *starts, size_t count,
                                            const gb_block_tables *blocks, size_t block_count, size_t phase,
                                            int32_t *predictors, int16_t *values) {
    return read_means(data, starts, count, blocks, block_count, phase, predictors, values);
}

bool gb_read_means(const uint8_t *data, const uint32_t *starts, size_t count, const gb_block_tables *blocks,
                   size_t block_count, size_t phase, int32_t *predictors, int16_t *values) {
    return gb_has_extensions()
               ? read_means_extended(data, starts, count, blocks, block_count, phase, predictors, values)
               : read_means(data, starts, count, blocks, block_count, phase, predictors, values);
}
