// Decodes single blocks of a baseline JPEG scan in full.
#pragma once

#include "gb_huffman.h"

// Reads the AC symbols at a bit position, and writes the block's 8×8 levels, centered on zero, in rows that
// start `stride` apart. `steps` is the quantization table in zigzag order. No read starts past bit `end`,
// and 8 bytes must be readable there.
void gb_decode_block(const uint8_t *data, uint64_t position, uint64_t end, const gb_huffman *table,
                     const long *steps, int dc, int16_t *output, size_t stride);
