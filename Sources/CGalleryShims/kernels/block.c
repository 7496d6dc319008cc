#include "gb_block.h"

#include "processor.h"

// Fusing a multiplication with an addition would make the result depend on the processor.
#pragma STDC FP_CONTRACT OFF

typedef float floats __attribute__((vector_size(32)));
typedef int32_t integers __attribute__((vector_size(32)));
typedef int16_t levels __attribute__((vector_size(16)));

// clang-format off
// For each index in zigzag order, its row * 8 + its column.
static const uint8_t zigzag[64] = {
     0,  1,  8, 16,  9,  2,  3, 10, 17, 24, 32, 25, 18, 11,  4,  5,
    12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13,  6,  7, 14, 21, 28,
    35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
    58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
};

// √2 · cos(kπ/16).
#define C1 1.38703985f
#define C2 1.30656296f
#define C3 1.17587560f
#define C4 1.00000000f
#define C5 0.78569496f
#define C6 0.54119610f
#define C7 0.27589938f

// The DCT's eight basis functions. The first is exactly 1, so a flat block rounds just as in libjpeg.
static const floats waves[8] = {
    {  1,   1,   1,   1,   1,   1,   1,   1},
    { C1,  C3,  C5,  C7, -C7, -C5, -C3, -C1},
    { C2,  C6, -C6, -C2, -C2, -C6,  C6,  C2},
    { C3, -C7, -C1, -C5,  C5,  C1,  C7, -C3},
    { C4, -C4, -C4,  C4,  C4, -C4, -C4,  C4},
    { C5, -C1,  C7,  C3, -C3, -C7,  C1, -C5},
    { C6, -C2,  C2, -C6, -C6,  C2, -C2,  C6},
    { C7, -C5,  C3, -C1,  C1, -C3,  C5, -C7},
};
// clang-format on

// A block whose rows have been transformed, but not its columns.
typedef struct {
    floats rows[8];
    unsigned last_row;
} half_done;

GB_INLINE void add_wave(half_done *block, unsigned index, long amplitude) {
    unsigned row = zigzag[index] / 8;
    block->rows[row] += waves[zigzag[index] % 8] * (float)amplitude;
    block->last_row = row > block->last_row ? row : block->last_row;
}

GB_INLINE levels rounded(const floats *samples) {
    // Adding 1.5 × 2²³ leaves the nearest integer in the low bits. The nudge rounds halves up.
    levels level = __builtin_convertvector((integers)(*samples / 8 + 0.001f + 12582912.0f), levels);
    return __builtin_elementwise_min(__builtin_elementwise_max(level, (levels){0} - 128), (levels){0} + 127);
}

GB_INLINE void finish(const half_done *block, int16_t *output, size_t stride) {
    // In a small picture, most blocks of chroma are flat.
    if (block->last_row == 0) {
        levels level = rounded(&block->rows[0]);
        for (size_t y = 0; y < 8; y++) memcpy(output + y * stride, &level, sizeof level);
        return;
    }
    floats samples[8];
    for (int y = 0; y < 8; y++) samples[y] = block->rows[0];
    for (unsigned row = 1; row <= block->last_row; row++)
        for (int y = 0; y < 8; y++) samples[y] += block->rows[row] * waves[row][y];
    for (size_t y = 0; y < 8; y++) {
        levels level = rounded(&samples[y]);
        memcpy(output + y * stride, &level, sizeof level);
    }
}

GB_INLINE void decode(const uint8_t *data, uint64_t position, uint64_t end, const gb_block_tables *tables,
                      int dc, int16_t *output, size_t stride) {
    const long *steps = tables->steps;
    half_done block = {{waves[0] * (float)(dc * steps[0])}, 0};
    uint64_t head = gb_peek_bits(data, position);
    unsigned length = gb_huffman_symbol(tables->dc, head, head).length;
    position += length, head <<= length;
    for (unsigned index = 1; index < 64 && position <= end; index++) {
        uint64_t bits = gb_peek_bits(data, position);
        gb_symbol symbol = gb_huffman_symbol(tables->ac, head, bits);
        if (symbol.value == 0 && symbol.run != 15) break;
        position += symbol.length, head = bits << symbol.length;
        index = index + symbol.run < 63 ? index + symbol.run : 63;
        add_wave(&block, index, symbol.value * steps[index]);
    }
    finish(&block, output, stride);
}

GB_EXTENDED static void decode_extended(const uint8_t *data, uint64_t position, uint64_t end,
                                        const gb_block_tables *tables, int dc, int16_t *output,
                                        size_t stride) {
    decode(data, position, end, tables, dc, output, stride);
}

void gb_decode_block(const uint8_t *data, uint64_t position, uint64_t end, const gb_block_tables *tables,
                     int dc, int16_t *output, size_t stride) {
    if (gb_has_extensions())
        decode_extended(data, position, end, tables, dc, output, stride);
    else
        decode(data, position, end, tables, dc, output, stride);
}

GB_INLINE void transform(const int16_t *coefficients, uint64_t nonzero, const long *steps, int dc,
                         int16_t *output, size_t stride) {
    half_done block = {{waves[0] * (float)(dc * steps[0])}, 0};
    for (; nonzero; nonzero &= nonzero - 1) {
        unsigned index = (unsigned)__builtin_ctzll(nonzero);
        add_wave(&block, index, coefficients[index] * steps[index]);
    }
    finish(&block, output, stride);
}

GB_EXTENDED static void transform_extended(const int16_t *coefficients, uint64_t nonzero, const long *steps,
                                           int dc, int16_t *output, size_t stride) {
    transform(coefficients, nonzero, steps, dc, output, stride);
}

void gb_transform_block(const int16_t *coefficients, uint64_t nonzero, const long *steps, int dc,
                        int16_t *output, size_t stride) {
    if (gb_has_extensions())
        transform_extended(coefficients, nonzero, steps, dc, output, stride);
    else
        transform(coefficients, nonzero, steps, dc, output, stride);
}

int gb_zigzag_place(int index) { return zigzag[index & 63]; }
