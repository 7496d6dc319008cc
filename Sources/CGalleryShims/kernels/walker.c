// One step looks at WINDOW bits and skips every symbol that starts in them, without a branch. A step must
// wait for the one before it, so four lanes advance together to keep the processor busy.
#include "gb_walker.h"

#include <stdlib.h>

#include "processor.h"

enum {
    WINDOW = 12,
    REACH = 10,  // How many coefficients a step may pass before its last symbol.
    BLOCK_END = 64,
    STATES_A_BLOCK = 128,
    MOST_PAIRS = 3,
    LANES = 4,
    // One load gives 57 bits, which is two steps of this length and the window of a third.
    LONGEST_STEP = 22,
    STEPS_A_LOAD = 3,
    LONGEST_SYMBOL = 31,
};

// `bits` is 0 where the first code is longer than the window or invalid, or the step would be too long.
typedef struct {
    uint8_t bits, coefficients;
} step;

typedef struct {
    const gb_huffman *dc, *ac;
    step first[1 << WINDOW];  // At the start of a block.
    step several[1 << WINDOW];
    step single[1 << WINDOW];  // One symbol only, for near the end of a block, where a second might overrun.
} pair;

// A state is block * STATES_A_BLOCK + coefficient. A coefficient of BLOCK_END or more stands for the start
// of the next block, so that ending a block takes no test.
struct gb_walker {
    const step *steps[GB_WALKER_MOST_BLOCKS * STATES_A_BLOCK];
    uint32_t wrapped[GB_WALKER_MOST_BLOCKS * STATES_A_BLOCK];
    const pair *pair_of_block[GB_WALKER_MOST_BLOCKS];
    pair pairs[MOST_PAIRS];
};

static inline step step_for(unsigned found, bool is_dc) {
    unsigned run = found >> 4 & 15, size = found & 15;
    return (step){(uint8_t)((found >> 8) + size), (uint8_t)(is_dc               ? 1
                                                            : size || run == 15 ? run + 1
                                                                                : BLOCK_END)};
}

// Whether a symbol is short enough to be part of a step, wherever in the window it starts.
static inline bool is_short(unsigned found) {
    return found && found >> 8 <= WINDOW && (found & 15) <= LONGEST_STEP - WINDOW;
}

static step extended(step first, unsigned window, const pair *tables, const uint8_t *lengths) {
    while (first.bits && first.bits < WINDOW && first.coefficients <= REACH) {
        unsigned rest = window << first.bits & ((1u << WINDOW) - 1);
        if (first.bits + lengths[rest] > WINDOW) break;
        first.bits += tables->single[rest].bits;
        first.coefficients += tables->single[rest].coefficients;
    }
    return first;
}

// Fills the steps that start with a symbol of `codes`. They go on through AC symbols if there are `lengths`.
static void fill_steps(step *steps, const gb_huffman *codes, const pair *tables, const uint8_t *lengths) {
    for (unsigned window = 0, span; window < 1u << WINDOW; window += span) {
        unsigned found = gb_huffman_decode(codes, (uint64_t)window << (64 - WINDOW));
        step first = is_short(found) ? step_for(found, codes == tables->dc) : (step){0};
        span = first.bits ? 1u << (WINDOW - (found >> 8)) : 1;
        // A symbol's value bits do not affect what follows it, so the steps repeat for each value.
        unsigned filled = lengths && first.bits && first.bits < WINDOW ? 1u << (WINDOW - first.bits) : 1;
        for (unsigned i = window; i < window + filled; i++)
            steps[i] = lengths ? extended(first, i, tables, lengths) : first;
        for (; filled < span; filled *= 2)
            memcpy(steps + window + filled, steps + window, filled * sizeof *steps);
    }
}

static void fill(pair *tables) {
    uint8_t lengths[1 << WINDOW];
    for (unsigned window = 0, span; window < 1u << WINDOW; window += span) {
        unsigned found = gb_huffman_decode(tables->ac, (uint64_t)window << (64 - WINDOW));
        span = is_short(found) ? 1u << (WINDOW - (found >> 8)) : 1;
        memset(lengths + window, is_short(found) ? (int)(found >> 8) : WINDOW + 1, span);
    }
    fill_steps(tables->single, tables->ac, tables, NULL);
    fill_steps(tables->several, tables->ac, tables, lengths);
    fill_steps(tables->first, tables->dc, tables, lengths);
}

gb_walker *gb_walker_new(const gb_block_tables *blocks, int block_count) {
    gb_walker *walker =
        block_count > 0 && block_count <= GB_WALKER_MOST_BLOCKS ? malloc(sizeof *walker) : NULL;
    if (!walker) return NULL;
    for (int block = 0, known = 0; block < block_count; block++) {
        pair *tables = walker->pairs;
        while (tables < walker->pairs + known &&
               (tables->dc != blocks[block].dc || tables->ac != blocks[block].ac))
            tables++;
        if (tables == walker->pairs + known) {
            if (known++ == MOST_PAIRS) return free(walker), NULL;
            tables->dc = blocks[block].dc, tables->ac = blocks[block].ac;
            fill(tables);
        }
        walker->pair_of_block[block] = tables;
    }
    for (int state = 0; state < block_count * STATES_A_BLOCK; state++) {
        int block = state / STATES_A_BLOCK, coefficient = state % STATES_A_BLOCK;
        if (coefficient >= BLOCK_END) block = (block + 1) % block_count, coefficient = 0;
        const pair *tables = walker->pair_of_block[block];
        walker->steps[state] = coefficient == 0                  ? tables->first
                               : coefficient + REACH < BLOCK_END ? tables->several
                                                                 : tables->single;
        walker->wrapped[state] = (uint32_t)(block * STATES_A_BLOCK + coefficient);
    }
    return walker;
}

void gb_walker_free(gb_walker *walker) { free(walker); }

typedef struct {
    uint64_t position, state;
    uint32_t *ends;
    uint64_t ahead;  // What is left of the latest load.
} cursor;

// Steps over a symbol that the tables lack. A lane that starts at a guessed position meets invalid codes
// until it synchronizes, so an invalid code ends the block, not the walk.
GB_INLINE step long_step(const gb_walker *walker, const uint8_t *data, cursor at, gb_lane *lane) {
    uint32_t state = walker->wrapped[at.state];
    const pair *tables = walker->pair_of_block[state / STATES_A_BLOCK];
    bool is_dc = state % STATES_A_BLOCK == 0;
    unsigned found = gb_huffman_decode(is_dc ? tables->dc : tables->ac, gb_peek_bits(data, at.position));
    if (found) return step_for(found, is_dc);
    if (at.position < lane->padding) lane->last_invalid = (uint32_t)at.position + 1;
    return (step){2, BLOCK_END};
}

GB_INLINE cursor advance(const gb_walker *walker, const uint8_t *data, cursor at, gb_lane *lane, bool loads) {
    if (loads) at.ahead = gb_peek_bits(data, at.position);
    const step *next = walker->steps[at.state] + (at.ahead >> (64 - WINDOW));
    uint64_t bits = next->bits, coefficients = next->coefficients;
    at.ahead <<= bits;
    if (__builtin_expect(bits == 0, 0)) {
        step slow = long_step(walker, data, at, lane);
        bits = slow.bits, coefficients = slow.coefficients;
        at.ahead = gb_peek_bits(data, at.position + bits);
    }
    at.position += bits;
    at.state = walker->wrapped[at.state] + coefficients;
    *at.ends = (uint32_t)at.position;
    at.ends = (uint32_t *)((char *)at.ends + ((at.state & BLOCK_END) >> 4));
    return at;
}

GB_INLINE cursor load(const gb_lane *lane) { return (cursor){lane->position, lane->state, lane->ends, 0}; }

GB_INLINE void store(gb_lane *lane, cursor at) {
    lane->position = (uint32_t)at.position, lane->state = (uint32_t)at.state, lane->ends = at.ends;
}

// Whether a lane is too near its limit for all the steps of a load.
GB_INLINE bool is_near_limit(uint64_t position, uint64_t limit) {
    return position + (STEPS_A_LOAD - 1) * LONGEST_SYMBOL >= limit;
}

// Runs until one of the lanes is near its limit.
GB_INLINE void walk_together(const gb_walker *walker, const uint8_t *data, gb_lane *const *lanes, int count) {
    // Separate variables, and a constant count, let the compiler keep each lane in registers.
    cursor a = load(lanes[0]), b = load(lanes[1 % count]), c = load(lanes[2 % count]),
           d = load(lanes[3 % count]);
    const uint64_t limits[] = {lanes[0]->limit, lanes[1 % count]->limit, lanes[2 % count]->limit,
                               lanes[3 % count]->limit};
#define EACH_LANE(DO) DO(a, 0) DO(b, 1) DO(c, 2) DO(d, 3)
#define STOP_IF_NEAR(at, i) \
    if (i < count && __builtin_expect(is_near_limit(at.position, limits[i]), 0)) break;
#define ADVANCE(at, i) \
    if (i < count) at = advance(walker, data, at, lanes[i], round == 0);
    for (;;) {
        EACH_LANE(STOP_IF_NEAR)
#pragma clang loop unroll(full)
        for (int round = 0; round < STEPS_A_LOAD; round++) {
            EACH_LANE(ADVANCE)
        }
    }
    const cursor reached[] = {a, b, c, d};
    for (int i = 0; i < count; i++) store(lanes[i], reached[i]);
}

GB_INLINE void walk(const gb_walker *walker, const uint8_t *data, gb_lane *lanes, size_t count) {
    gb_lane *active[LANES];
    size_t taken = 0;
    for (int busy = 0;;) {
        while (busy < LANES && taken < count) active[busy++] = &lanes[taken++];
        switch (busy) {
        case 0: return;
        case 1: walk_together(walker, data, active, 1); break;
        case 2: walk_together(walker, data, active, 2); break;
        case 3: walk_together(walker, data, active, 3); break;
        default: walk_together(walker, data, active, LANES);
        }
        for (int i = busy - 1; i >= 0; i--) {
            gb_lane *lane = active[i];
            if (!is_near_limit(lane->position, lane->limit)) continue;
            while (lane->position < lane->limit) store(lane, advance(walker, data, load(lane), lane, true));
            active[i] = active[--busy];
        }
    }
}

GB_EXTENDED static void walk_extended(const gb_walker *walker, const uint8_t *data, gb_lane *lanes,
                                      size_t count) {
    walk(walker, data, lanes, count);
}

void gb_walk(const gb_walker *walker, const uint8_t *data, gb_lane *lanes, size_t count, bool is_portable) {
    if (!is_portable && gb_has_extensions())
        walk_extended(walker, data, lanes, count);
    else
        walk(walker, data, lanes, count);
}
