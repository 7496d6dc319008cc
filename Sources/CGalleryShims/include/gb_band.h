// Reads the AC scans of a progressive JPEG, each of which holds a band of one component's coefficients.
//
// Skipping a block takes only knowing which of its coefficients are not zero, so a block needs one 64-bit
// mask instead of 64 coefficients.
#pragma once

#include "gb_huffman.h"

typedef struct {
    const uint8_t *data;  // With byte stuffing removed, and readable for 8 bytes past `end`.
    uint64_t position;    // In bits. No read starts past `end`.
    uint64_t end;
    const gb_huffman *table;
    int first, last;  // The band, in zigzag order: 1 to 63.
    int low_bit;      // The lowest bit of each coefficient that the scan holds: 0 to 11.
    bool refines;
    uint32_t empty_blocks;  // How many more blocks bring no new coefficient: JPEG's end-of-band run.
} gb_band;

// Where coefficients are stored: a row for each zigzag index, and a column for each block.
typedef struct {
    int16_t *start;  // NULL to skip the blocks.
    size_t stride;   // From row to row.
    int wanted;      // Only the first `wanted` coefficients come out right, but all 64 need room.
} gb_coefficients;

// Reads `count` blocks, updates their coefficients, and sets bit k of a block's `nonzero` mask once its
// coefficient k is not zero. Returns false for invalid data. The portable version gives the same result
// without the processor's extensions.
bool gb_read_band(gb_band *band, uint64_t *nonzero, size_t count, gb_coefficients coefficients,
                  bool is_portable);
