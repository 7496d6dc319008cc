// A pixel depends on its left neighbor and on the row above, so one row cannot be done in parallel. Eight
// rows can: each lags a little behind the one above it, and one vector holds the diagonal.
#include "gb_unfilter.h"

#include <stdlib.h>
#include <string.h>

#include "lanes.h"

enum { NONE, SUB, UP, AVERAGE, PAETH };

GB_INLINE int paeth(int left, int up, int corner) {
    int to_left = abs(up - corner), to_up = abs(left - corner), to_corner = abs(left + up - 2 * corner);
    int other = to_up <= to_corner ? up : corner;
    return to_left <= to_up && to_left <= to_corner ? left : other;
}

// Unfilters the bytes from `start` to `end` of one row.
static void unfilter_span(uint8_t *row, size_t stride, size_t start, size_t end, size_t step) {
    const uint8_t *above = row - stride;
    uint8_t filter = row[-1];
    size_t i = start;
    for (; i < step && i < end; i++) row[i] += filter == AVERAGE ? above[i] / 2 : filter >= UP ? above[i] : 0;
    switch (filter) {
    case SUB:
        for (; i < end; i++) row[i] += row[i - step];
        break;
    case UP:
        for (; i < end; i++) row[i] += above[i];
        break;
    case AVERAGE:
        for (; i < end; i++) row[i] += (row[i - step] + above[i]) / 2;
        break;
    case PAETH:
        for (; i < end; i++) row[i] += paeth(row[i - step], above[i], above[i - step]);
        break;
    }
}

// With a lag of two pixels, the slow move between lanes is off the chain from one pixel to the next.
enum { LAG = 2 };

// What Paeth adds to the corner, in 8 bits. It picks the higher of left and up if the corner lies in the
// lowest third between them or below, the lower one in the opposite case, and otherwise the corner.
VECTOR samples paeth_change(samples left, samples up, samples corner) {
    samples rise = excess(__builtin_elementwise_max(left, up), corner);
    samples fall = excess(corner, __builtin_elementwise_min(left, up));
    samples rises = (samples)(fall <= excess(rise, fall));
    samples falls = (samples)(rise <= excess(fall, rise));
    return (rise & rises) - (fall & falls);
}

// The state of eight rows that advance together: which inputs each filter uses, and the latest pixels.
typedef struct {
    samples uses_left, uses_up, uses_corner, uses_average;
    samples left, earlier, corner;
} diagonal;

// `row` is the first of the eight rows, and continues at byte `x`.
VECTOR diagonal start_diagonal(const uint8_t *row, size_t stride, size_t x, size_t step) {
    const lanes filters = gather(row - 1, stride) & 255;
    const size_t lag = LAG * step, skew = stride - lag;
    // None, Sub and Up are Paeth with some of its inputs held at zero.
    return (diagonal){
        .uses_left = (samples)((filters == SUB) | (filters == PAETH)),
        .uses_up = (samples)((filters == UP) | (filters == PAETH)),
        .uses_corner = (samples)(filters == PAETH),
        .uses_average = (samples)(filters == AVERAGE),
        .left = (samples)gather(row + x - step, skew),
        .earlier = (samples)gather(row + x - lag, skew),
        .corner = (samples)gather(row + x - step - stride, skew),
    };
}

// Unfilters one pixel of each row. The first lane of `top` holds the pixel above the first row's, and is
// left holding the one that the row below the eighth needs.
VECTOR lanes advance(diagonal *at, lanes filtered, lanes *top, bool has_average) {
    const lanes lowered = PICK((lanes)at->earlier, (lanes)at->earlier, 7, 0, 1, 2, 3, 4, 5, 6);
    const samples up = (samples)PICK(lowered, *top, 8, 1, 2, 3, 4, 5, 6, 7);
    const samples left = at->left;
    const samples corner = at->corner & at->uses_corner;
    samples pixels = (samples)filtered + corner;
    if (has_average) pixels += ((left & up) + ((left ^ up) >> 1)) & at->uses_average;
    pixels += paeth_change(left & at->uses_left, up & at->uses_up, corner);
    at->earlier = left;
    at->left = pixels;
    at->corner = up;
    *top = lowered;
    return (lanes)pixels;
}

// A pixel waits for nine operations on the one before it, so a second set of eight rows fills that time.
#define EACH_DIAGONAL(d) _Pragma("clang loop unroll(full)") for (size_t d = 0; d < diagonals; d++)

VECTOR void unfilter_diagonals(uint8_t *row, size_t diagonals, size_t row_bytes, size_t step,
                               bool has_average) {
    const size_t rows = 8 * diagonals, stride = row_bytes + 1, lag = LAG * step, skew = stride - lag;
    // The triangles at either end are done a byte at a time. Row i works at byte x - i * lag.
    size_t x = rows * lag;
    for (size_t i = 0; i < rows; i++) unfilter_span(row + i * stride, stride, 0, x - i * lag, step);
    diagonal at[2];
    EACH_DIAGONAL(d) at[d] = start_diagonal(row + 8 * d * stride, stride, x - 8 * d * lag, step);
    for (; x + 8 * step <= row_bytes; x += 8 * step) {
        lanes v[2][8];
        EACH_DIAGONAL(d) {
            EACH(i) v[d][i] = load_pixels(row + (8 * d + i) * skew + x, step);
            transpose(v[d]);
        }
        EACH(i) {
            uint32_t above;
            memcpy(&above, row - stride + x + i * step, sizeof above);
            lanes top = (lanes){0} + above;
            EACH_DIAGONAL(d) v[d][i] = advance(&at[d], v[d][i], &top, has_average);
        }
        EACH_DIAGONAL(d) {
            transpose(v[d]);
            EACH(i) store_pixels(row + (8 * d + i) * skew + x, v[d][i], step);
        }
    }
    for (size_t i = 0; i < rows; i++) unfilter_span(row + i * stride, stride, x - i * lag, row_bytes, step);
}

VECTOR void unfilter_strip(uint8_t *row, size_t diagonals, size_t row_bytes, size_t step) {
    unsigned used = 0;
    for (size_t i = 0; i < 8 * diagonals; i++) used |= 1u << (row - 1)[i * (row_bytes + 1)];
    if (used & 1u << AVERAGE)
        unfilter_diagonals(row, diagonals, row_bytes, step, true);
    else if (used & (1u << SUB | 1u << PAETH))
        unfilter_diagonals(row, diagonals, row_bytes, step, false);
    else
        for (size_t i = 0; i < 8 * diagonals; i++)
            unfilter_span(row + i * (row_bytes + 1), row_bytes + 1, 0, row_bytes, step);
}

VECTOR size_t unfilter_strips(uint8_t *row, size_t count, size_t row_bytes, size_t step) {
    size_t done = 0, lags = row_bytes / (LAG * step);
    for (; done + 16 <= count && lags >= 16; done += 16)
        unfilter_strip(row + done * (row_bytes + 1), 2, row_bytes, step);
    for (; done + 8 <= count && lags >= 8; done += 8)
        unfilter_strip(row + done * (row_bytes + 1), 1, row_bytes, step);
    return done;
}

// Unfilters as many whole strips as it can, and returns the number of rows done.
GB_EXTENDED static size_t unfilter_extended(uint8_t *row, size_t count, size_t row_bytes, size_t step) {
    switch (step) {
    case 1: return unfilter_strips(row, count, row_bytes, 1);
    case 2: return unfilter_strips(row, count, row_bytes, 2);
    case 3: return unfilter_strips(row, count, row_bytes, 3);
    case 4: return unfilter_strips(row, count, row_bytes, 4);
    default: return 0;
    }
}

bool gb_unfilter(uint8_t *rows, size_t count, size_t row_bytes, size_t pixel_bytes, bool is_portable) {
    size_t stride = row_bytes + 1, done = 0;
    for (size_t y = 0; y < count; y++)
        if (rows[y * stride] > PAETH) return false;
    if (!is_portable && gb_has_extensions())
        done = unfilter_extended(rows + 1, count, row_bytes, pixel_bytes);
    for (; done < count; done++) unfilter_span(rows + done * stride + 1, stride, 0, row_bytes, pixel_bytes);
    return true;
}
