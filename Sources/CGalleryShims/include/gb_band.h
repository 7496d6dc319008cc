// Reads the AC scans of a progressive JPEG, each of which holds a band of one component's coefficients.
//
// To pass over a block it is enough to know which of its coefficients are not zero, so a block takes one word
// of memory instead of 64 coefficients.
#pragma once

#include "gb_huffman.h"

typedef struct {
    const uint8_t *data;  // With its stuffing removed, and readable for 8 bytes past `end`.
    uint64_t position;    // In bits. No read starts past `end`.
    uint64_t end;
    const gb_huffman *table;
    int first, last;  // The band, in zigzag order: 1 to 63.
    int low_bit;      // 0 to 11.
    bool refines;
    uint32_t empty_blocks;  // How many more blocks are known to bring no new coefficient.
} gb_band;

// Where the coefficients of blocks go. The blocks lie side by side, in a row for each place in zigzag order.
typedef struct {
    int16_t *start;  // NULL to pass over the blocks.
    size_t stride;   // From row to row.
    int wanted;      // Only so many of the first places come out right, but all 64 need room.
} gb_coefficients;

// Reads `count` blocks, brings their coefficients up to date, and sets bit k of a block's word once its
// coefficient k is not zero. Returns false for invalid data. The portable version gives the same result
// without the processor's extensions.
bool gb_read_band(gb_band *band, uint64_t *nonzero, size_t count, gb_coefficients coefficients,
                  bool is_portable);
