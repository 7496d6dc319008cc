#include "gb_huffman.h"

// Fills every entry whose bits start with a short code.
static void fill_quick(gb_huffman *table, uint32_t code, unsigned length, uint8_t symbol) {
    unsigned spare = GB_HUFFMAN_QUICK_BITS - length, size = symbol & 15;
    uint16_t *quick = table->quick + (code << spare);
    for (size_t tail = 0; tail < 1u << spare; tail++) quick[tail] = (uint16_t)(length << 8 | symbol);
    gb_symbol *whole = table->whole + (code << spare);
    for (uint64_t raw = 0; size <= spare && raw < 1u << size; raw++) {
        gb_symbol known = {(int16_t)gb_extend(raw << 1 << (63 - size), size), symbol >> 4,
                           (uint8_t)(length + size)};
        for (size_t tail = 0; tail < 1u << (spare - size); tail++) *whole++ = known;
    }
}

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
            fill_quick(table, code, length, table->symbols[index]);
        }
    }
    return true;
}

gb_symbol gb_huffman_long_symbol(const gb_huffman *table, uint64_t bits) {
    unsigned found = gb_huffman_decode(table, bits), length = found >> 8, size = found & 15;
    return (gb_symbol){(int16_t)gb_extend(bits << length, size), found >> 4 & 15, (uint8_t)(length + size)};
}
