// Sets of coefficients are 64-bit masks throughout. `keeps` is false while skipping blocks, and inlining then
// removes the code that stores coefficients.
#include "gb_band.h"

#include "processor.h"

enum { LONGEST_RUN = 15, SURE_BITS = 57 - GB_HUFFMAN_QUICK_BITS };

// For each byte value, the positions of its set bits, packed one to a byte from the lowest.
#define PLACE(byte, bit) \
    ((uint64_t)((byte) >> (bit)&1) * (bit) << 8 * __builtin_popcount((byte) % (1 << (bit))))
#define PLACES(b) \
    PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) | PLACE(b, 7)
#define PLACES_4(from) PLACES(from), PLACES((from) + 1), PLACES((from) + 2), PLACES((from) + 3)
#define PLACES_16(from) PLACES_4(from), PLACES_4((from) + 4), PLACES_4((from) + 8), PLACES_4((from) + 12)
#define PLACES_64(from) \
    PLACES_16(from), PLACES_16((from) + 16), PLACES_16((from) + 32), PLACES_16((from) + 48)
static const uint64_t places_of_byte[256] = {PLACES_64(0), PLACES_64(64), PLACES_64(128), PLACES_64(192)};

// Lists the members of a set in order, and returns their number. The list needs room for 64.
GB_INLINE unsigned list_members(uint64_t set, uint8_t *list) {
    unsigned count = 0;
#pragma clang loop unroll(full)
    for (unsigned byte = 0; byte < 8; byte++, set >>= 8) {
        uint64_t places = places_of_byte[set & 255] + byte * 0x0808080808080808u;
        memcpy(list + count, &places, sizeof places);
        count += (unsigned)__builtin_popcount(set & 255);
    }
    return count;
}

GB_INLINE uint64_t peek(const gb_band *band) {
    return gb_peek_bits(band->data, band->position < band->end ? band->position : band->end);
}

// Each symbol's position depends on the one before it, so as many as possible are taken from one load.
typedef struct {
    uint64_t bits;
    uint64_t limit;  // The last position at which `bits` still holds a short symbol.
} lookahead;

GB_INLINE lookahead load(const gb_band *band) { return (lookahead){peek(band), band->position + SURE_BITS}; }

// Returns a pointer so that the fields load one by one, which gives the run sooner than unpacking a word.
GB_INLINE const gb_symbol *next_symbol(const gb_band *band, lookahead *ahead, gb_symbol *room) {
    if (__builtin_expect(band->position > ahead->limit, 0)) *ahead = load(band);
    const gb_symbol *known = &band->table->whole[ahead->bits >> (64 - GB_HUFFMAN_QUICK_BITS)];
    if (__builtin_expect(known->length != 0, 1)) return known;
    *room = gb_huffman_long_symbol(band->table, peek(band));
    return room;
}

GB_INLINE void pass(gb_band *band, lookahead *ahead, unsigned count) {
    band->position += count;
    ahead->bits <<= count & 63;
}

GB_INLINE bool ends_band(gb_band *band, gb_symbol next) {
    if (next.value != 0 || next.run == LONGEST_RUN) return false;
    band->empty_blocks = (1u << next.run) + (uint32_t)(peek(band) << next.length >> 1 >> (63 - next.run));
    band->position += next.length + next.run;
    return true;
}

GB_INLINE bool start_block(gb_band *band, uint64_t *nonzero, gb_coefficients block, bool keeps) {
    if (band->empty_blocks) return true;
    lookahead ahead = load(band);
    for (int index = band->first; index <= band->last; index++) {
        gb_symbol room, next = *next_symbol(band, &ahead, &room);
        if (ends_band(band, next)) return next.length != 0;
        index += next.run;
        int value = next.value * (1 << band->low_bit);
        if (index > band->last || value != (int16_t)value) return false;
        *nonzero |= (uint64_t)(value != 0) << index;
        if (keeps) block.start[index * block.stride] = (int16_t)value;
        pass(band, &ahead, next.length);
    }
    return true;
}

// In a refinement scan, each coefficient that is already not zero gets one more bit of magnitude. Those bits
// lie between the symbols, and are gathered so that one loop can apply them all, which spares a mispredicted
// branch at each symbol.
typedef struct {
    uint64_t bits;  // Left-aligned.
    unsigned count;
} corrections;

GB_INLINE void gather(corrections *all, gb_band band, uint64_t position, unsigned count) {
    enum { PEEKED_BITS = 57 };
    band.position = position;
    uint64_t bits = peek(&band);
    if (__builtin_expect(count > PEEKED_BITS, 0)) {
        band.position += PEEKED_BITS;
        bits |= peek(&band) >> PEEKED_BITS;
    }
    all->bits |= (bits & ~(UINT64_MAX >> count)) >> all->count;
    all->count += count;
}

GB_INLINE void correct(gb_coefficients block, uint64_t known, uint64_t bits, int low_bit) {
    for (known &= UINT64_MAX >> (64 - block.wanted); known; known &= known - 1, bits <<= 1) {
        int16_t *value = block.start + __builtin_ctzll(known) * block.stride;
        int sign = *value >> 15, gain = (int)(bits >> 63) << low_bit;
        *value += (gain ^ sign) - sign;
    }
}

GB_INLINE bool refine_block(gb_band *band, uint64_t *nonzero, gb_coefficients block, bool keeps) {
    corrections found = {0};
    const uint64_t whole = (UINT64_MAX << band->first) & (UINT64_MAX >> (63 - band->last));
    const uint64_t known = *nonzero & whole;
    unsigned index = (unsigned)band->first;
    if (band->empty_blocks == 0) {
        // A run counts only the coefficients that are still zero.
        uint8_t zeros[64];
        unsigned zero_count = list_members(whole & ~known, zeros);
        lookahead ahead = load(band);
        for (size_t rank = 0; index <= (unsigned)band->last; rank++) {
            gb_symbol room, next = *next_symbol(band, &ahead, &room);
            if (ends_band(band, next)) {
                if (next.length == 0) return false;
                break;
            }
            rank += next.run;
            if (rank >= zero_count || (unsigned)(next.value + 1) > 2) return false;
            unsigned target = zeros[rank];
            unsigned passed = target - index - next.run;
            if (keeps) gather(&found, *band, band->position + next.length, passed);
            *nonzero |= (uint64_t)(next.value & 1) << target;
            if (keeps) block.start[target * block.stride] = (int16_t)(next.value * (1 << band->low_bit));
            pass(band, &ahead, next.length + passed);
            index = target + 1;
        }
    }
    unsigned rest = (unsigned)__builtin_popcountll(known & (UINT64_MAX << (index - 1) << 1));
    if (keeps) {
        gather(&found, *band, band->position, rest);
        correct(block, known, found.bits, band->low_bit);
    }
    band->position += rest;
    return true;
}

GB_INLINE bool read_blocks(gb_band *shared, uint64_t *nonzero, size_t count, gb_coefficients block,
                           bool keeps) {
    // Local copies stay in registers.
    gb_band band = *shared;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = nonzero[i];
        if (!(band.refines ? refine_block(&band, &word, block, keeps)
                           : start_block(&band, &word, block, keeps)))
            return false;
        nonzero[i] = word;
        band.empty_blocks -= band.empty_blocks > 0;
        if (keeps) block.start++;
    }
    *shared = band;
    return band.position <= band.end;
}

GB_INLINE bool read_band(gb_band *band, uint64_t *nonzero, size_t count, gb_coefficients coefficients) {
    return coefficients.start ? read_blocks(band, nonzero, count, coefficients, true)
                              : read_blocks(band, nonzero, count, coefficients, false);
}

GB_EXTENDED static bool read_extended(gb_band *band, uint64_t *nonzero, size_t count,
                                      gb_coefficients coefficients) {
    return read_band(band, nonzero, count, coefficients);
}

bool gb_read_band(gb_band *band, uint64_t *nonzero, size_t count, gb_coefficients coefficients,
                  bool is_portable) {
    return !is_portable && gb_has_extensions() ? read_extended(band, nonzero, count, coefficients)
                                               : read_band(band, nonzero, count, coefficients);
}
