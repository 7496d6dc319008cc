// Decodes a line of a JPEG's blocks at a reduced size, from their lowest frequencies alone.
#pragma once

#include "gb_block.h"

// Blocks are transformed so many at a time, so a row of samples needs room for a multiple of them.
enum { GB_BLOCK_GROUP = 16 };

// Each block becomes `width` × `height` samples, in rows that start `stride` apart. Each side is 1, 2, 4
// or 8. Samples are centered on zero, and count in eighths of a level.
typedef struct {
    int16_t *start;
    size_t stride, width, height;
} gb_block_samples;

// How many coefficients, in zigzag order, reach the highest frequency that such samples hold.
size_t gb_wanted_coefficients(size_t width, size_t height);

// Transforms blocks whose coefficients lie side by side, in a row for each place in zigzag order. Those rows
// start `stride` apart, and have room for whole groups.
void gb_transform_blocks(const int16_t *coefficients, size_t stride, size_t count, const long *steps,
                         gb_block_samples output, bool is_portable);

// What the next GB_HUFFMAN_QUICK_BITS bits of a block's detail mean: one or two symbols.
typedef struct {
    int16_t values[2];
    uint16_t first_run, step;  // The step is over both, or 0 if the bits hold no whole symbol.
} gb_symbol_pair;

void gb_pair_symbols(const gb_huffman *table, gb_symbol_pair pairs[1 << GB_HUFFMAN_QUICK_BITS]);

// The blocks of one component of a baseline scan, in one row of MCUs that the walker has found sound.
typedef struct {
    const uint8_t *data;     // Nothing is read past the end of a block, but for 8 bytes.
    const uint32_t *starts;  // The bit position and the DC value of the line's first block.
    const int16_t *values;
    size_t across, blocks_per_mcu;  // So many blocks of the line lie side by side in each MCU of so many.
    gb_block_tables tables;
    const gb_symbol_pair *pairs;  // Those of the AC table.
} gb_block_line;

// Reads and transforms `count` blocks of the line, from the `first` on.
void gb_reduce_blocks(const gb_block_line *line, size_t first, size_t count, gb_block_samples output,
                      bool is_portable);
