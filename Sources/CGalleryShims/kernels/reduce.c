// The walker has found where every block starts. So frequencies that are too high to keep need not be read,
// and four blocks can be read at once, which keeps the processor busy while each symbol waits for the last.
#include "gb_reduce.h"

#include "fixed.h"

enum {
    BATCH = 128,  // Blocks that are read before any is transformed.
    // A block has this many slots, and its wanted coefficients take the last ones. So one bit tells that a
    // lane is past them, and a run of zeros that overshoots wraps around to slots that are never read.
    PLACES = 128,
    SIXTEEN_ZEROS = 15,
    RUN_TO_END = 63,  // The end of a block counts as a run of zeros that leads past every coefficient.
    LANES = 4,
    SAMPLE_BITS = 3,
};

// cos(kπ/16) / 2, in 2¹⁵ths, for a quarter turn.
static const int16_t cosines[9] = {16384, 16069, 15137, 13623, 11585, 9102, 6270, 3196, 0};

// The DCT basis function of a frequency, at one of `size` samples across a block.
GB_INLINE int16_t wave(size_t frequency, size_t sample, size_t size) {
    size_t angle = frequency == 0 ? 4 : (2 * sample + 1) * frequency * (8 / size) % 32;
    if (angle > 16) angle = 32 - angle;
    return angle > 8 ? (int16_t)-cosines[16 - angle] : cosines[angle];
}

// The state of reading one block, packed so that several fit in registers. From the top: the bit position to
// read at, the slot to write next, and the block's number. The last two together index `coefficients`.
typedef uint64_t lane;
enum { BLOCK_BITS = 7, PLACE_BITS = 8, INDEX_BITS = BLOCK_BITS + PLACE_BITS, PAST_WANTED = PLACES * BATCH };
_Static_assert(BATCH == 1 << BLOCK_BITS, "a lane has room for a block's number");

typedef struct {
    int16_t coefficients[PLACES * BATCH];
    lane starts[BATCH + 1];  // Where each block's AC coefficients start.
    const gb_block_line *line;
} batch;

GB_INLINE bool ends_block(gb_symbol symbol) { return symbol.value == 0 && symbol.run != SIXTEEN_ZEROS; }

// A step packs a length in bits above a count of slots, so that one addition advances a lane by both.
GB_INLINE gb_symbol_pair alone(gb_symbol symbol) {
    unsigned run = ends_block(symbol) ? RUN_TO_END : symbol.run;
    return (gb_symbol_pair){{symbol.value, symbol.value}, run * BATCH, symbol.length << PLACE_BITS | run};
}

void gb_pair_symbols(const gb_huffman *table, gb_symbol_pair pairs[1 << GB_HUFFMAN_QUICK_BITS]) {
    enum { COUNT = 1 << GB_HUFFMAN_QUICK_BITS };
    for (size_t bits = 0; bits < COUNT; bits++) {
        gb_symbol first = table->whole[bits], second = table->whole[(bits << first.length) % COUNT];
        pairs[bits] = first.length ? alone(first) : (gb_symbol_pair){0};
        bool has_second = second.length && first.length + second.length <= GB_HUFFMAN_QUICK_BITS;
        if (ends_block(first) || !has_second) continue;
        pairs[bits].values[1] = second.value;
        pairs[bits].step += alone(second).step + 1;
    }
}

// Reads one or two symbols, and returns whether they reached the last wanted coefficient of their block.
GB_INLINE bool read_symbols(batch *blocks, const gb_symbol_pair *pairs, const uint8_t *data, lane *at) {
    uint64_t bits = gb_peek_bits(data, *at >> INDEX_BITS);
    const gb_symbol_pair *pair = &pairs[bits >> (64 - GB_HUFFMAN_QUICK_BITS)];
    gb_symbol_pair room;
    if (__builtin_expect(pair->step == 0, 0)) {
        room = alone(gb_huffman_long_symbol(blocks->line->tables.ac, bits));
        pair = &room;
    }
    const gb_symbol_pair next = *pair;
    blocks->coefficients[(*at + next.first_run) % PAST_WANTED] = next.values[0];
    *at += (lane)next.step << BLOCK_BITS;
    blocks->coefficients[*at % PAST_WANTED] = next.values[1];
    *at += BATCH;
    return *at & PAST_WANTED;
}

GB_INLINE void read_detail(batch *blocks, size_t count) {
    const uint8_t *data = blocks->line->data;
    const gb_symbol_pair *pairs = blocks->line->pairs;
    lane lanes[LANES];
    memcpy(lanes, blocks->starts, sizeof lanes);
    size_t next = LANES;
    while (next + LANES <= count) {
#pragma clang loop unroll(full)
        for (size_t i = 0; i < LANES; i++) {
            bool is_done = read_symbols(blocks, pairs, data, &lanes[i]);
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
        while (!read_symbols(blocks, pairs, data, &unfinished[i])) continue;
    for (; next < count; next++)
        while (!read_symbols(blocks, pairs, data, &blocks->starts[next])) continue;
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

// The zigzag index of the frequency (u, v). Each diagonal starts where the last one ended.
GB_INLINE size_t place_of(size_t u, size_t v) {
    size_t diagonal = u + v, along = diagonal % 2 ? v : u;
    if (diagonal < 8) return diagonal * (diagonal + 1) / 2 + along;
    return 64 - (15 - diagonal) * (16 - diagonal) / 2 + along - (diagonal - 7);
}

size_t gb_wanted_coefficients(size_t width, size_t height) { return place_of(width - 1, height - 1) + 1; }

GB_INLINE void transform_group(product_adder add_product, const int16_t *coefficients, size_t spacing,
                               const long *steps, size_t width, size_t height, int16_t *output,
                               size_t stride) {
    numbers rows[8][8];
    // Chroma has little detail, so its last rows of frequencies are often empty in all 16 blocks.
    size_t used = height;
    for (numbers any = {0}; used > 1; used--) {
        for (size_t u = 0; u < width; u++)
            any |= *(const numbers *)(coefficients + spacing * place_of(u, used - 1));
        if (__builtin_reduce_or(any)) break;
    }
    for (size_t v = 0; v < used; v++) {
        numbers samples[8] = {0};
        for (size_t u = 0; u < width; u++) {
            size_t place = place_of(u, v);
            numbers amplitudes =
                *(const numbers *)(coefficients + spacing * place) * (int16_t)(steps[place] << SAMPLE_BITS);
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

GB_INLINE void transform_to(product_adder add_product, const int16_t *coefficients, size_t stride,
                            size_t count, const long *steps, size_t width, size_t height,
                            gb_block_samples output) {
    for (size_t i = 0; i < count; i += GB_BLOCK_GROUP)
        transform_group(add_product, coefficients + i, stride, steps, width, height, output.start + i * width,
                        output.stride);
}

// The loops unroll for the usual sizes.
GB_INLINE void transform(product_adder add_product, const int16_t *coefficients, size_t stride, size_t count,
                         const long *steps, gb_block_samples output) {
#define AT(width, height) transform_to(add_product, coefficients, stride, count, steps, width, height, output)
    switch (output.width) {
    case 1: return AT(1, output.height);
    case 2: return output.height == 2 ? AT(2, 2) : AT(2, output.height);
    case 4: return output.height == 4 ? AT(4, 4) : AT(4, output.height);
    default: return output.height == 8 ? AT(8, 8) : AT(8, output.height);
    }
}

VERSIONS(void, transform,
         (const int16_t *coefficients, size_t stride, size_t count, const long *steps,
          gb_block_samples output),
         coefficients, stride, count, steps, output)

void gb_transform_blocks(const int16_t *coefficients, size_t stride, size_t count, const long *steps,
                         gb_block_samples output, bool is_portable) {
    RUN(transform, coefficients, stride, count, steps, output);
}

// Reads the `wanted` first coefficients of `count` blocks of a line, from the `first` on.
GB_INLINE void read_batch(batch *blocks, size_t first, size_t count, size_t wanted) {
    const gb_block_line *line = blocks->line;
    const size_t origin = PAST_WANTED - wanted * BATCH, across_bits = line->across / 2;
    memset(blocks->coefficients + origin, 0, wanted * BATCH * sizeof *blocks->coefficients);
    for (size_t i = 0; i < count; i++) {
        size_t block =
            ((first + i) >> across_bits) * line->blocks_per_mcu + ((first + i) & (line->across - 1));
        blocks->coefficients[origin + i] = line->values[block];
        if (wanted == 1) continue;
        uint64_t bits = gb_peek_bits(line->data, line->starts[block]);
        lane position = line->starts[block] + gb_huffman_symbol(line->tables.dc, bits, bits).length;
        blocks->starts[i] = position << INDEX_BITS | (origin + BATCH + i);
    }
    if (wanted > 1) read_detail(blocks, count);
}

GB_EXTENDED static void read_extended(batch *blocks, size_t first, size_t count, size_t wanted) {
    read_batch(blocks, first, count, wanted);
}

void gb_reduce_blocks(const gb_block_line *line, size_t first, size_t count, gb_block_samples output,
                      bool is_portable) {
    batch blocks;
    blocks.line = line;
    memset(blocks.starts, 0, sizeof blocks.starts);
    const size_t wanted = gb_wanted_coefficients(output.width, output.height);
    for (size_t done = 0; done < count; done += BATCH, output.start += BATCH * output.width) {
        size_t size = gb_least(count - done, BATCH);
        if (!is_portable && gb_has_extensions())
            read_extended(&blocks, first + done, size, wanted);
        else
            read_batch(&blocks, first + done, size, wanted);
        gb_transform_blocks(blocks.coefficients + PAST_WANTED - wanted * BATCH, BATCH, size,
                            line->tables.steps, output, is_portable);
    }
}
