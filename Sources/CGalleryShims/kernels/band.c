// Sets of coefficients are 64-bit words throughout. `coefficients` is NULL while skipping, and inlining then
// removes all that concerns it.
#include "gb_band.h"

#include "processor.h"

enum { LONGEST_RUN = 15 };

typedef struct {
    unsigned run, size;
    uint64_t rest;  // The bits after the code, left-aligned.
    bool is_valid;
} code;

GB_INLINE code read_code(gb_band *band) {
    if (__builtin_expect(band->position > band->end, 0)) return (code){0};
    uint64_t bits = gb_peek_bits(band->data, band->position);
    unsigned found = gb_huffman_decode(band->table, bits), length = found >> 8, size = found & 15;
    band->position += length + size;
    return (code){found >> 4 & 15, size, bits << length, found != 0};
}

GB_INLINE bool ends_band(gb_band *band, code next) {
    if (next.size != 0 || next.run == LONGEST_RUN) return false;
    band->empty_blocks = (1u << next.run) + (uint32_t)(next.rest >> 1 >> (63 - next.run));
    band->position += next.run;
    return true;
}

GB_INLINE bool start_block(gb_band *band, uint64_t *nonzero, int16_t *coefficients) {
    for (int index = band->first; index <= band->last && band->empty_blocks == 0; index++) {
        code next = read_code(band);
        if (!next.is_valid) return false;
        if (ends_band(band, next)) break;
        index += (int)next.run;
        // A value this long would not fit its 16 bits.
        if (index > band->last || (int)next.size + band->low_bit > 15) return false;
        *nonzero |= (uint64_t)(next.size != 0) << index;
        if (coefficients)
            coefficients[index] = (int16_t)(gb_extend(next.rest, next.size) * (1 << band->low_bit));
    }
    return true;
}

// Each coefficient that is already not zero gets one more bit of magnitude.
GB_INLINE void correct(gb_band *band, uint64_t passed, int16_t *coefficients) {
    if (!coefficients) band->position += (uint64_t)__builtin_popcountll(passed);
    for (; coefficients && passed; passed &= passed - 1, band->position++) {
        if (band->position > band->end || !(gb_peek_bits(band->data, band->position) >> 63)) continue;
        int16_t *value = coefficients + __builtin_ctzll(passed);
        *value += (*value < 0 ? -1 : 1) * (1 << band->low_bit);
    }
}

// The member of a set that has `rank` members below it, or 0. Most ranks are under 4, and take no branch.
GB_INLINE uint64_t member(uint64_t set, unsigned rank) {
    for (;; rank -= 4) {
        uint64_t tails[4];
        for (int i = 0; i < 4; i++, set &= set - 1) tails[i] = set;
        if (rank < 4) return tails[rank] & -tails[rank];
    }
}

GB_INLINE bool refine_block(gb_band *band, uint64_t *nonzero, int16_t *coefficients) {
    const uint64_t known = *nonzero;
    uint64_t ahead = (UINT64_MAX << band->first) & (UINT64_MAX >> (63 - band->last));
    while (ahead && band->empty_blocks == 0) {
        code next = read_code(band);
        if (!next.is_valid || next.size > 1) return false;
        if (ends_band(band, next)) break;
        // A run counts only the coefficients that are still zero.
        uint64_t target = member(ahead & ~known, next.run);
        if (!target) return false;
        correct(band, known & ahead & (target - 1), coefficients);
        ahead &= -target << 1;
        *nonzero |= next.size ? target : 0;
        if (coefficients)
            coefficients[__builtin_ctzll(target)] =
                (int16_t)(gb_extend(next.rest, next.size) * (1 << band->low_bit));
    }
    correct(band, known & ahead, coefficients);
    return true;
}

GB_INLINE bool read_blocks(gb_band *shared, uint64_t *nonzero, size_t count, int16_t *coefficients) {
    // Local copies stay in registers.
    gb_band band = *shared;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = nonzero[i];
        if (!(band.refines ? refine_block(&band, &word, coefficients)
                           : start_block(&band, &word, coefficients)))
            return false;
        nonzero[i] = word;
        band.empty_blocks -= band.empty_blocks > 0;
    }
    *shared = band;
    return true;
}

GB_EXTENDED static bool skip_extended(gb_band *band, uint64_t *nonzero, size_t count) {
    return read_blocks(band, nonzero, count, NULL);
}

bool gb_skip_blocks(gb_band *band, uint64_t *nonzero, size_t count, bool is_portable) {
    return !is_portable && gb_has_extensions() ? skip_extended(band, nonzero, count)
                                               : read_blocks(band, nonzero, count, NULL);
}

bool gb_read_block(gb_band *band, uint64_t *nonzero, int16_t *coefficients) {
    return read_blocks(band, nonzero, 1, coefficients);
}
