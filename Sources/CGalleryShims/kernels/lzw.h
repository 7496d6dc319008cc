// GIF's LZW, which giflib decodes a pixel at a time, at a third of this speed.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    GB_LZW_CODES = 4096,
    GB_LZW_OVERSHOOT = GB_LZW_CODES + 8,  // The output needs this much room past what is wanted.
};

// The string of a code, in pieces of eight bytes, so that it is written a piece at a time.
typedef struct {
    uint64_t tail;    // The last piece, which may be shorter.
    uint16_t before;  // The code of the string without its last piece.
    uint16_t last;    // The length, less one.
    uint8_t first;
} gb_lzw_string;

typedef struct {
    gb_lzw_string strings[GB_LZW_CODES];
    unsigned root_bits, code_bits, next_code, previous_code;
    uint64_t bits;  // Bits that are loaded but not yet used, from the lowest.
    unsigned bit_count;
} gb_lzw;

typedef enum { GB_LZW_ENOUGH, GB_LZW_NEEDS_INPUT, GB_LZW_ENDED, GB_LZW_INVALID } gb_lzw_status;

// `root_bits` is the file's LZW minimum code size, which is at most 8.
void gb_lzw_start(gb_lzw *lzw, unsigned root_bits);

// Advances `*input` and `*output`, until the output reaches `wanted` or something stops it.
gb_lzw_status gb_lzw_decode(gb_lzw *lzw, const uint8_t **input, const uint8_t *input_end, uint8_t **output,
                            const uint8_t *wanted);
