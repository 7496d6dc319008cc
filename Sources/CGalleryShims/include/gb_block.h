// Decodes single blocks of a JPEG in full.
#pragma once

#include "gb_huffman.h"

// Reads the AC symbols at a bit position, and writes the block's 8×8 levels, centered on zero, in rows that
// start `stride` apart. `steps` is the quantization table in zigzag order. No read starts past bit `end`,
// and 8 bytes must be readable there.
void gb_decode_block(const uint8_t *data, uint64_t position, uint64_t end, const gb_huffman *table,
                     const long *steps, int dc, int16_t *output, size_t stride);

// The same, from AC coefficients in zigzag order. It reads coefficient k only if bit k of `nonzero` is set.
void gb_transform_block(const int16_t *coefficients, uint64_t nonzero, const long *steps, int dc,
                        int16_t *output, size_t stride);

// For a place in zigzag order, from 0 to 63, its row * 8 + its column.
int gb_zigzag_place(int index);
