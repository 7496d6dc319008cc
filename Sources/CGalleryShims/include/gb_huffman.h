// JPEG's Huffman tables, for the fast readers.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { GB_HUFFMAN_QUICK_BITS = 11 };

// A decoded Huffman code, together with the value bits that follow it.
typedef struct {
    int16_t value;
    uint8_t run;     // How many zero coefficients precede the value.
    uint8_t length;  // In bits, or 0 if there is no such code.
} gb_symbol;

typedef struct {
    uint16_t quick[1 << GB_HUFFMAN_QUICK_BITS];   // What gb_huffman_decode returns, or 0 for a longer code.
    gb_symbol whole[1 << GB_HUFFMAN_QUICK_BITS];  // Of length 0 where the value bits do not fit.
    uint32_t limit[17];  // By length: one past the last code, left-aligned in 16 bits.
    int32_t offset[17];  // By length: added to a code, gives its index in `symbols`.
    uint8_t symbols[256];
} gb_huffman;

// Builds a table from 16 counts and the symbols that follow them. Returns false if libjpeg would refuse it.
bool gb_huffman_build(gb_huffman *table, const uint8_t *definition, size_t size, bool is_dc);

// The 57 or more bits at a bit position, left-aligned. Eight bytes must be readable there.
static inline uint64_t gb_peek_bits(const uint8_t *data, uint64_t position) {
    uint64_t bytes;
    memcpy(&bytes, data + (position >> 3), sizeof bytes);
    return __builtin_bswap64(bytes) << (position & 7);
}

// The code at the top of `bits`, as length << 8 | symbol, or 0 if there is no such code.
static inline unsigned gb_huffman_decode(const gb_huffman *table, uint64_t bits) {
    unsigned found = table->quick[bits >> (64 - GB_HUFFMAN_QUICK_BITS)];
    if (__builtin_expect(found != 0, 1)) return found;
    uint32_t top = (uint32_t)(bits >> 48);
    for (unsigned length = GB_HUFFMAN_QUICK_BITS + 1; length <= 16; length++)
        if (top < table->limit[length])
            return length << 8 |
                   table->symbols[(uint8_t)((int32_t)(top >> (16 - length)) + table->offset[length])];
    return 0;
}

// Decodes the signed value in the top `size` bits, as JPEG's EXTEND procedure does. A leading zero marks a
// negative value, stored as its distance above the most negative one of that size.
static inline int gb_extend(uint64_t bits, unsigned size) {
    int raw = (int)(bits >> 1 >> (63 - size));
    return raw - (((1 << size) - 1) & ~(int)((int64_t)bits >> 63));
}

// Decodes the symbol at the top of `bits`, where it is too long for the table `whole`.
gb_symbol gb_huffman_long_symbol(const gb_huffman *table, uint64_t bits);

// Decodes the symbol at the top of `bits`. `head` need only share its top GB_HUFFMAN_QUICK_BITS, so a caller
// can pass what is left of the previous load, which is ready sooner.
static inline gb_symbol gb_huffman_symbol(const gb_huffman *table, uint64_t head, uint64_t bits) {
    gb_symbol symbol = table->whole[head >> (64 - GB_HUFFMAN_QUICK_BITS)];
    return __builtin_expect(symbol.length != 0, 1) ? symbol : gb_huffman_long_symbol(table, bits);
}
