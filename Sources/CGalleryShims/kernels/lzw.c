#include "lzw.h"

#include <stdbool.h>
#include <string.h>

enum { NO_CODE = GB_LZW_CODES, MOST_CODE_BITS = 12 };

void gb_lzw_start(gb_lzw *lzw, unsigned root_bits) {
    for (unsigned root = 0; root < 1u << root_bits; root++)
        lzw->strings[root] = (gb_lzw_string){.tail = root, .first = (uint8_t)root};
    lzw->root_bits = root_bits;
    lzw->code_bits = root_bits + 1;
    lzw->next_code = (1u << root_bits) + 2;
    lzw->previous_code = NO_CODE;
}

static inline gb_lzw_string followed_by(gb_lzw_string string, unsigned code, uint64_t byte) {
    unsigned place = ++string.last % 8;
    if (place == 0) string.before = (uint16_t)code, string.tail = 0;
    string.tail |= byte << 8 * place;
    return string;
}

static inline uint8_t *write_string(const gb_lzw_string *strings, const gb_lzw_string *string,
                                    uint8_t *output) {
    uint8_t *end = output + string->last + 1;
    for (uint8_t *piece = output + (string->last & ~7);; piece -= 8, string = &strings[string->before]) {
        memcpy(piece, &string->tail, 8);
        if (piece == output) return end;
    }
}

gb_lzw_status gb_lzw_decode(gb_lzw *lzw, const uint8_t **input, const uint8_t *input_end, uint8_t **output,
                            const uint8_t *wanted) {
    // Local copies stay in registers.
    gb_lzw_string *strings = lzw->strings;
    const unsigned clear = 1u << lzw->root_bits, end = clear + 1;
    unsigned code_bits = lzw->code_bits, next = lzw->next_code, previous = lzw->previous_code,
             bit_count = lzw->bit_count;
    uint64_t bits = lzw->bits;
    const uint8_t *in = *input;
    uint8_t *out = *output;
    gb_lzw_status status = GB_LZW_ENOUGH;
    while (out < wanted) {
        if (input_end - in >= 8) {
            // Bits beyond the whole bytes that fit are loaded again next time, at the same position.
            uint64_t word;
            memcpy(&word, in, sizeof word);
            bits |= word << bit_count;
            in += (63 - bit_count) / 8;
            bit_count |= 56;
        }
        for (; bit_count < code_bits && in < input_end; bit_count += 8) bits |= (uint64_t)*in++ << bit_count;
        if (bit_count < code_bits) {
            status = GB_LZW_NEEDS_INPUT;
            break;
        }
        unsigned code = bits & ((1u << code_bits) - 1);
        bits >>= code_bits, bit_count -= code_bits;
        if (code == clear) {
            code_bits = lzw->root_bits + 1, next = end + 1, previous = NO_CODE;
            continue;
        }
        bool adds = previous != NO_CODE && next < GB_LZW_CODES;
        if (code == end || code >= next + adds) {
            status = code == end ? GB_LZW_ENDED : GB_LZW_INVALID;
            break;
        }
        // A code may name the very string that it adds, which starts as the previous one does.
        if (adds)
            strings[next] =
                followed_by(strings[previous], previous, strings[code == next ? previous : code].first);
        next += adds;
        code_bits += next >= 1u << code_bits && code_bits < MOST_CODE_BITS;
        out = write_string(strings, &strings[code], out);
        previous = code;
    }
    lzw->code_bits = code_bits, lzw->next_code = next, lzw->previous_code = previous;
    lzw->bits = bits, lzw->bit_count = bit_count;
    *input = in, *output = out;
    return status;
}
