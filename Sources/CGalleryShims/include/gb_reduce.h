// Decodes a line of a baseline JPEG's blocks at a reduced size, from their lowest frequencies alone.
#pragma once

#include "gb_block.h"

// Blocks are transformed so many at a time, so a row of samples needs room for a multiple of them.
enum { GB_BLOCK_GROUP = 16 };

// The blocks of one component, in one row of MCUs that the walker has found sound.
typedef struct {
    const uint8_t *data;     // Nothing is read past the end of a block, but for 8 bytes.
    const uint32_t *starts;  // The bit position and the DC value of the line's first block.
    const int16_t *values;
    size_t count;
    size_t across, blocks_per_mcu;  // So many blocks of the line lie side by side in each MCU of so many.
    gb_block_tables tables;
} gb_block_line;

// Writes each block as `width` × `height` samples, in rows that start `stride` apart. Each side is 1, 2, 4
// or 8. Samples are centered on zero, and count in eighths of a level.
void gb_reduce_blocks(const gb_block_line *line, size_t width, size_t height, int16_t *output, size_t stride,
                      bool is_portable);
