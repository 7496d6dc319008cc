// Decodes single blocks of a JPEG in full.
#pragma once

#include "gb_huffman.h"

typedef struct {
    const gb_huffman *dc, *ac;
    const long *steps;  // The quantization table, in zigzag order.
} gb_block_tables;

// Reads the block at a bit position, whose DC value is known. It writes 8×8 levels, centered on zero, in rows
// that start `stride` apart. No read starts past bit `end`, and 8 bytes must be readable there.
void gb_decode_block(const uint8_t *data, uint64_t position, uint64_t end, const gb_block_tables *tables,
                     int dc, int16_t *output, size_t stride);

// Like gb_decode_block, from AC coefficients in zigzag order. It reads only those whose `nonzero` bit is set.
void gb_transform_block(const int16_t *coefficients, uint64_t nonzero, const long *steps, int dc,
                        int16_t *output, size_t stride);

// Converts an index in zigzag order, from 0 to 63, to row * 8 + column.
int gb_zigzag_place(int index);
