// The walker finds where each block of a baseline JPEG scan ends, by skipping coefficients without decoding
// their values.
#pragma once

#include "gb_block.h"

enum { GB_WALKER_MOST_BLOCKS = 10 };  // In one MCU, by the JPEG standard.

typedef struct gb_walker gb_walker;

// A lane is a stretch of the scan that is walked alongside others. Positions are bit offsets in the data.
typedef struct {
    uint32_t position;  // Advances to `limit`, or up to 31 bits past it.
    uint32_t limit;
    uint32_t state;         // 0 at the start of an MCU.
    uint32_t padding;       // Where the padding bits before a marker may start.
    uint32_t last_invalid;  // One past the latest position before `padding` with no valid code, or 0.
    uint32_t *ends;         // Takes the end of each block, and advances. A block is 2 bits or more, and
                            // one more entry must be writable than there are blocks.
} gb_lane;

// Takes the tables of each block in an MCU, which must outlive the walker. Returns NULL if the
// blocks use more than three pairs of tables.
gb_walker *gb_walker_new(const gb_block_tables *blocks, int block_count);
void gb_walker_free(gb_walker *walker);

// Walks every lane to its limit. The data, without byte stuffing, must be readable for 8 bytes past that. The
// portable version gives the same result without the processor's extensions.
void gb_walk(const gb_walker *walker, const uint8_t *data, gb_lane *lanes, size_t count, bool is_portable);

// Decodes the DC values of `count` blocks that the walker has found, of which the first is block `phase` of
// its MCU. It updates the three components' `predictors`, and returns false for an invalid code or value.
bool gb_read_means(const uint8_t *data, const uint32_t *starts, size_t count, const gb_block_tables *blocks,
                   size_t block_count, size_t phase, int32_t *predictors, int16_t *values);
