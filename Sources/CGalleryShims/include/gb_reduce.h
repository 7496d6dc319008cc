// Decodes a line of a JPEG's blocks at a reduced size, from their lowest frequencies alone.
#pragma once

#include "gb_block.h"

// Blocks are transformed in groups of this many, so a row of samples needs room for whole groups.
enum { GB_BLOCK_GROUP = 16 };

// Each block becomes `width` × `height` samples, in rows that start `stride` apart. Each side is 1, 2, 4
// or 8. Samples are centered on zero, and count in eighths of a level.
typedef struct {
    int16_t *start;
    size_t stride, width, height;
} gb_block_samples;

// How many coefficients, in zigzag order, it takes to decode a block to `width` × `height` samples.
size_t gb_wanted_coefficients(size_t width, size_t height);

// Applies the inverse DCT to `count` blocks. The coefficients have a column for each block and a row for each
// zigzag index. Those rows start `stride` apart, and have room for whole groups.
void gb_transform_blocks(const int16_t *coefficients, size_t stride, size_t count, const long *steps,
                         gb_block_samples output, bool is_portable);

// The one or two symbols in the next GB_HUFFMAN_QUICK_BITS bits of a block's AC coefficients.
typedef struct {
    int16_t values[2];
    uint16_t first_run, step;  // `step` advances past both symbols, or is 0 if the bits hold no whole one.
} gb_symbol_pair;

void gb_pair_symbols(const gb_huffman *table, gb_symbol_pair pairs[1 << GB_HUFFMAN_QUICK_BITS]);

// The blocks of one component of a baseline scan, in one row of MCUs that the walker has validated.
typedef struct {
    const uint8_t *data;     // At most 8 bytes are read past the end of a block.
    const uint32_t *starts;  // The bit position and the DC value of the line's first block.
    const int16_t *values;
    size_t across, blocks_per_mcu;  // Each MCU has `blocks_per_mcu` blocks, `across` of them in this line.
    gb_block_tables tables;
    const gb_symbol_pair *pairs;  // From gb_pair_symbols, for the AC table.
} gb_block_line;

// Reads and transforms `count` blocks of the line, from the `first` on.
void gb_reduce_blocks(const gb_block_line *line, size_t first, size_t count, gb_block_samples output,
                      bool is_portable);
