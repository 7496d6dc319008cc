#include "gb_huffman.h"

bool gb_huffman_build(gb_huffman *table, const uint8_t *definition, size_t size, bool is_dc) {
    if (size < 16 || size > 16 + sizeof table->symbols) return false;
    *table = (gb_huffman){0};
    memcpy(table->symbols, definition + 16, size - 16);
    uint32_t code = 0, index = 0;
    for (unsigned length = 1; length <= 16; length++, code <<= 1) {
        uint32_t count = definition[length - 1];
        // The code of all ones is reserved, since padding looks like it.
        if (index + count > size - 16 || code + count >= 1u << length) return false;
        table->offset[length] = (int32_t)index - (int32_t)code;
        table->limit[length] = (code + count) << (16 - length);
        for (; count > 0; count--, code++, index++) {
            if (is_dc && table->symbols[index] > 15) return false;
            if (length > GB_HUFFMAN_QUICK_BITS) continue;
            unsigned spare = GB_HUFFMAN_QUICK_BITS - length;
            for (uint32_t tail = 0; tail < 1u << spare; tail++)
                table->quick[code << spare | tail] = (uint16_t)(length << 8 | table->symbols[index]);
        }
    }
    for (uint64_t window = 0; window < 1u << GB_HUFFMAN_QUICK_BITS; window++) {
        gb_symbol symbol = gb_huffman_long_symbol(table, window << (64 - GB_HUFFMAN_QUICK_BITS));
        if (symbol.length <= GB_HUFFMAN_QUICK_BITS) table->whole[window] = symbol;
    }
    return true;
}

gb_symbol gb_huffman_long_symbol(const gb_huffman *table, uint64_t bits) {
    unsigned found = gb_huffman_decode(table, bits), length = found >> 8, size = found & 15;
    return (gb_symbol){(int16_t)gb_extend(bits << length, size), found >> 4 & 15, (uint8_t)(length + size)};
}
