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

// Passes over `count` blocks, and sets bit k of a block's word once its coefficient k is not zero. Returns
// false for invalid data. The portable version gives the same result without the processor's extensions.
bool gb_skip_blocks(gb_band *band, uint64_t *nonzero, size_t count, bool is_portable);

// The same for one block, whose 64 coefficients it also brings up to date.
bool gb_read_block(gb_band *band, uint64_t *nonzero, int16_t *coefficients);
