// The walker has found where every block starts. So the detail that is too fine to keep need not be read, and
// four blocks can be read at once, which keeps the processor busy while each symbol waits for the one before
// it.
#include "gb_reduce.h"

#include "fixed.h"

enum {
    BATCH = 128,  // Blocks that are read before any is transformed.
    // A block's wanted coefficients take the last of these places. So one bit tells that a lane is past them,
    // and a run of zeros that leads there wraps around to places that nobody reads.
    PLACES = 128,
    SIXTEEN_ZEROS = 15,
    LANES = 4,
    SAMPLE_BITS = 3,
};

// cos(kπ/16) / 2, in 2¹⁵ths, for a quarter turn.
static const int16_t cosines[9] = {16384, 16069, 15137, 13623, 11585, 9102, 6270, 3196, 0};

// What a frequency adds to one of `size` samples across a block.
GB_INLINE int16_t wave(size_t frequency, size_t sample, size_t size) {
    size_t angle = frequency == 0 ? 4 : (2 * sample + 1) * frequency * (8 / size) % 32;
    if (angle > 16) angle = 32 - angle;
    return angle > 8 ? (int16_t)-cosines[16 - angle] : cosines[angle];
}

// A lane is one number, so that several fit in registers. From the top, it holds the bit position that it
// reads at, and the place in zigzag order and the block that it writes next. Those two are an index of the
// coefficients.
typedef uint64_t lane;
enum { BLOCK_BITS = 7, INDEX_BITS = BLOCK_BITS + 8, PAST_WANTED = PLACES * BATCH };
_Static_assert(BATCH == 1 << BLOCK_BITS, "a lane has room for a block's number");

typedef struct {
    int16_t coefficients[PLACES * BATCH];
    lane starts[BATCH + 1];                      // Of each block's detail.
    uint32_t words[1 << GB_HUFFMAN_QUICK_BITS];  // For each of the table's whole symbols, or 0.
    const gb_block_line *line;
} batch;

// A symbol as a little-endian word: its value, and above that its run and length, which are added to a lane
// together. The end of a block is a run of 64.
GB_INLINE uint32_t word_for(gb_symbol symbol) {
    uint32_t word;
    memcpy(&word, &symbol, sizeof word);
    bool is_end = (word & 0xffff) == 0 && (word >> 16 & 0xff) != SIXTEEN_ZEROS;
    return is_end ? 64 << 16 : word;
}

// Reads one symbol, and returns whether that was the last of its block that is wanted.
GB_INLINE bool read_symbol(batch *blocks, const uint8_t *data, lane *at) {
    uint64_t bits = gb_peek_bits(data, *at >> INDEX_BITS);
    uint32_t word = blocks->words[bits >> (64 - GB_HUFFMAN_QUICK_BITS)];
    if (__builtin_expect(word == 0, 0))
        word = word_for(gb_huffman_long_symbol(blocks->line->tables.ac, bits));
    *at += word >> 16 << BLOCK_BITS;
    blocks->coefficients[*at % PAST_WANTED] = (int16_t)word;
    *at += BATCH;
    return *at & PAST_WANTED;
}

GB_INLINE void read_detail(batch *blocks, size_t count) {
    const uint8_t *data = blocks->line->data;
    lane lanes[LANES];
    memcpy(lanes, blocks->starts, sizeof lanes);
    size_t next = LANES;
    while (next + LANES <= count) {
#pragma clang loop unroll(full)
        for (size_t i = 0; i < LANES; i++) {
            bool is_done = read_symbol(blocks, data, &lanes[i]);
            // A lane that is done takes the next block. The empty statement keeps the compiler from making a
            // branch of that, which would be mispredicted at every block.
            lane fresh = blocks->starts[next];
            __asm__("" : "+r"(fresh));
            lanes[i] = __builtin_unpredictable(is_done) ? fresh : lanes[i];
            next += is_done;
        }
    }
    lane unfinished[LANES];
    memcpy(unfinished, lanes, sizeof lanes);
    for (size_t i = 0; i < LANES && i < count; i++)
        while (!read_symbol(blocks, data, &unfinished[i])) continue;
    for (; next < count; next++)
        while (!read_symbol(blocks, data, &blocks->starts[next])) continue;
}

// Turns vectors of one sample from each of 16 blocks into a row of those blocks' samples.
GB_INLINE void interleave(numbers *samples, size_t width) {
    for (size_t done = 1; done < width; done *= 2) {
        numbers mixed[8];
        for (size_t i = 0; i < width / 2; i++) {
            numbers a = samples[i], b = samples[i + width / 2];
            mixed[2 * i] = PICK(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            mixed[2 * i + 1] = PICK(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
        memcpy(samples, mixed, width * sizeof *mixed);
    }
}

// `places` gives the zigzag place of each frequency.
GB_INLINE void transform(product_adder add_product, const int16_t *coefficients, const long *steps,
                         const uint8_t *places, size_t width, size_t height, int16_t *output, size_t stride) {
    numbers rows[8][8];
    // Chroma has little detail, so its last rows of frequencies are often empty in all 16 blocks.
    size_t used = height;
    for (numbers any = {0}; used > 1; used--) {
        for (size_t u = 0; u < width; u++)
            any |= *(const numbers *)(coefficients + BATCH * places[8 * (used - 1) + u]);
        if (__builtin_reduce_or(any)) break;
    }
    for (size_t v = 0; v < used; v++) {
        numbers samples[8] = {0};
        for (size_t u = 0; u < width; u++) {
            size_t place = places[8 * v + u];
            numbers amplitudes =
                *(const numbers *)(coefficients + BATCH * place) * (int16_t)(steps[place] << SAMPLE_BITS);
            for (size_t x = 0; x < width; x++)
                add_product(&samples[x], &amplitudes, (numbers[]){(numbers){0} + wave(u, x, width)});
        }
        memcpy(rows[v], samples, width * sizeof *samples);
    }
    for (size_t y = 0; y < height; y++) {
        numbers samples[8] = {0};
        for (size_t v = 0; v < used; v++) {
            numbers share = (numbers){0} + wave(v, y, height);
            for (size_t x = 0; x < width; x++) add_product(&samples[x], &rows[v][x], &share);
        }
        for (size_t x = 0; x < width; x++)
            samples[x] = CLAMPED(samples[x], -(128 << SAMPLE_BITS), 127 << SAMPLE_BITS);
        interleave(samples, width);
        memcpy(output + y * stride, samples, width * sizeof *samples);
    }
}

GB_INLINE void reduce_to(product_adder add_product, const gb_block_line *line, size_t width, size_t height,
                         int16_t *output, size_t stride) {
    uint8_t places[64];
    for (int place = 0; place < 64; place++) places[gb_zigzag_place(place)] = (uint8_t)place;
    batch blocks;
    blocks.line = line;
    const size_t wanted = (places[8 * (height - 1) + width - 1] + 1u) * BATCH, origin = PAST_WANTED - wanted;
    int16_t *coefficients = blocks.coefficients + origin;
    const gb_symbol *symbols = line->tables.ac->whole;
    for (size_t i = 0; i < 1 << GB_HUFFMAN_QUICK_BITS; i++)
        blocks.words[i] = symbols[i].length ? word_for(symbols[i]) : 0;
    memset(blocks.starts, 0, sizeof blocks.starts);
    for (size_t first = 0, block = 0; first < line->count; first += BATCH) {
        size_t count = line->count - first < BATCH ? line->count - first : BATCH;
        memset(coefficients, 0, wanted * sizeof *coefficients);
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = gb_peek_bits(line->data, line->starts[block]);
            lane position = line->starts[block] + gb_huffman_symbol(line->tables.dc, bits, bits).length;
            blocks.starts[i] = position << INDEX_BITS | (origin + BATCH + i);
            coefficients[i] = line->values[block];
            block += ((first + i + 1) & (line->across - 1)) ? 1 : line->blocks_per_mcu - line->across + 1;
        }
        if (wanted > BATCH) read_detail(&blocks, count);
        for (size_t i = 0; i < count; i += GB_BLOCK_GROUP)
            transform(add_product, coefficients + i, line->tables.steps, places, width, height,
                      output + (first + i) * width, stride);
    }
}

GB_INLINE void reduce(product_adder add_product, const gb_block_line *line, size_t width, size_t height,
                      int16_t *output, size_t stride) {
    switch (width) {
    case 1: return reduce_to(add_product, line, 1, height, output, stride);
    case 2: return reduce_to(add_product, line, 2, height, output, stride);
    case 4: return reduce_to(add_product, line, 4, height, output, stride);
    default: return reduce_to(add_product, line, 8, height, output, stride);
    }
}

VERSIONS(void, reduce,
         (const gb_block_line *line, size_t width, size_t height, int16_t *output, size_t stride), line,
         width, height, output, stride)

void gb_reduce_blocks(const gb_block_line *line, size_t width, size_t height, int16_t *output, size_t stride,
                      bool is_portable) {
    RUN(reduce, line, width, height, output, stride);
}
