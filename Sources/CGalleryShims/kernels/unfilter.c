// A pixel depends on its left neighbor and on the row above, so one row cannot be done in parallel. Eight
// rows can: each lags a little behind the one above it, and one vector holds the diagonal.
#include "gb_unfilter.h"

#include <stdlib.h>
#include <string.h>

#include "processor.h"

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

#if defined(__x86_64__)
#include <immintrin.h>

// With a lag of two pixels, the slow move between lanes is off the chain from one pixel to the next.
enum { LAG = 2 };

#define VECTOR GB_EXTENDED GB_INLINE
#define EACH(i) _Pragma("clang loop unroll(full)") for (size_t i = 0; i < 8; i++)

// What Paeth adds to the corner, in 8 bits. It picks the higher of left and up if the corner lies in the
// lowest third between them or below, the lower one in the opposite case, and otherwise the corner.
VECTOR __m256i paeth_change(__m256i left, __m256i up, __m256i corner) {
    __m256i rise = _mm256_subs_epu8(_mm256_max_epu8(left, up), corner);
    __m256i fall = _mm256_subs_epu8(corner, _mm256_min_epu8(left, up));
    __m256i rises =
        _mm256_cmpeq_epi8(_mm256_subs_epu8(fall, _mm256_subs_epu8(rise, fall)), _mm256_setzero_si256());
    __m256i falls =
        _mm256_cmpeq_epi8(_mm256_subs_epu8(rise, _mm256_subs_epu8(fall, rise)), _mm256_setzero_si256());
    return _mm256_sub_epi8(_mm256_and_si256(rise, rises), _mm256_and_si256(fall, falls));
}

VECTOR void transpose(__m256i v[8]) {
    __m256i pairs[8], fours[8];
    EACH(i) pairs[i] = i & 1 ? _mm256_unpackhi_epi32(v[i - 1], v[i]) : _mm256_unpacklo_epi32(v[i], v[i + 1]);
    EACH(i) {
        size_t first = (i & 4) + (i >> 1 & 1);
        fours[i] = i & 1 ? _mm256_unpackhi_epi64(pairs[first], pairs[first + 2])
                         : _mm256_unpacklo_epi64(pairs[first], pairs[first + 2]);
    }
    EACH(i)
        v[i] = i & 4 ? _mm256_permute2x128_si256(fours[i - 4], fours[i], 0x31)
                     : _mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
}

// Moves four pixels of `step` bytes in each half of a vector into 32-bit lanes, or back.
VECTOR __m256i shuffle_for(size_t step, bool spreads) {
    uint8_t order[32];
    for (size_t i = 0; i < 32; i++)
        order[i] = (uint8_t)(spreads ? i % 16 / 4 * step + i % 4 : i % 16 / step * 4 + i % 16 % step) & 15;
    return _mm256_loadu_si256((const void *)order);
}

VECTOR __m256i load_pixels(const uint8_t *bytes, size_t step, __m256i spread) {
    if (step == 4) return _mm256_loadu_si256((const void *)bytes);
    return _mm256_shuffle_epi8(_mm256_loadu2_m128i((const void *)(bytes + 4 * step), (const void *)bytes),
                               spread);
}

VECTOR void store_pixels(uint8_t *bytes, __m256i pixels, size_t step, __m256i gather) {
    if (step == 4) return _mm256_storeu_si256((void *)bytes, pixels);
    pixels = _mm256_shuffle_epi8(pixels, gather);
    __m128i halves[] = {_mm256_castsi256_si128(pixels), _mm256_extracti128_si256(pixels, 1)};
    // The spare bytes of the first half land where the second half then goes.
    memcpy(bytes, &halves[0], step == 1 ? 4 : step == 2 ? 8 : 16);
    memcpy(bytes + 4 * step, &halves[1], 4 * step);
}

VECTOR __m256i lanes_of(const uint8_t *first, size_t spacing) {
    uint32_t lanes[8];
    EACH(i) memcpy(&lanes[i], first + i * spacing, sizeof *lanes);
    return _mm256_loadu_si256((const void *)lanes);
}

VECTOR __m256i lanes_with(__m256i filters, int first, int second) {
    return _mm256_or_si256(_mm256_cmpeq_epi32(filters, _mm256_set1_epi32(first)),
                           _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(second)));
}

// Eight rows on their way across: which inputs each row's filter uses, and their latest pixels.
typedef struct {
    __m256i uses_left, uses_up, uses_corner, uses_average;
    __m256i left, earlier, corner;
} diagonal;

// `row` is the first of the eight, which is to go on at byte `x`.
VECTOR diagonal start_diagonal(const uint8_t *row, size_t stride, size_t x, size_t step) {
    const __m256i filters = _mm256_and_si256(lanes_of(row - 1, stride), _mm256_set1_epi32(255));
    const size_t lag = LAG * step, skew = stride - lag;
    // None, Sub and Up are Paeth with some of its inputs held at zero.
    return (diagonal){
        .uses_left = lanes_with(filters, SUB, PAETH),
        .uses_up = lanes_with(filters, UP, PAETH),
        .uses_corner = lanes_with(filters, PAETH, PAETH),
        .uses_average = lanes_with(filters, AVERAGE, AVERAGE),
        .left = lanes_of(row + x - step, skew),
        .earlier = lanes_of(row + x - lag, skew),
        .corner = lanes_of(row + x - step - stride, skew),
    };
}

// Unfilters one pixel of each row. The first lane of `top` holds the pixel above the first row's, and is
// left holding the one that the row below the eighth needs.
VECTOR __m256i advance(diagonal *at, __m256i pixels, __m256i *top, bool has_average) {
    const __m256i lowered =
        _mm256_permutevar8x32_epi32(at->earlier, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
    const __m256i left = at->left, up = _mm256_blend_epi32(lowered, *top, 1);
    const __m256i corner = _mm256_and_si256(at->corner, at->uses_corner);
    pixels = _mm256_add_epi8(pixels, corner);
    if (has_average) {
        __m256i rounding = _mm256_and_si256(_mm256_xor_si256(left, up), _mm256_set1_epi8(1));
        __m256i average = _mm256_sub_epi8(_mm256_avg_epu8(left, up), rounding);
        pixels = _mm256_add_epi8(pixels, _mm256_and_si256(average, at->uses_average));
    }
    pixels = _mm256_add_epi8(pixels, paeth_change(_mm256_and_si256(left, at->uses_left),
                                                  _mm256_and_si256(up, at->uses_up), corner));
    at->earlier = left, at->left = pixels, at->corner = up, *top = lowered;
    return pixels;
}

// A pixel waits for nine operations on the one before it, and a second diagonal fills that time.
#define EACH_DIAGONAL(d) _Pragma("clang loop unroll(full)") for (size_t d = 0; d < diagonals; d++)

VECTOR void unfilter_diagonals(uint8_t *row, size_t diagonals, size_t row_bytes, size_t step,
                               bool has_average) {
    const size_t rows = 8 * diagonals, stride = row_bytes + 1, lag = LAG * step, skew = stride - lag;
    const __m256i spread = shuffle_for(step, true), gather = shuffle_for(step, false);
    // The triangles at either end are done a byte at a time. Row i works at byte x - i * lag.
    size_t x = rows * lag;
    for (size_t i = 0; i < rows; i++) unfilter_span(row + i * stride, stride, 0, x - i * lag, step);
    diagonal at[2];
    EACH_DIAGONAL(d) at[d] = start_diagonal(row + 8 * d * stride, stride, x - 8 * d * lag, step);
    for (; x + 8 * step <= row_bytes; x += 8 * step) {
        __m256i v[2][8];
        EACH_DIAGONAL(d) {
            EACH(i) v[d][i] = load_pixels(row + (8 * d + i) * skew + x, step, spread);
            transpose(v[d]);
        }
        EACH(i) {
            int32_t above;
            memcpy(&above, row - stride + x + i * step, sizeof above);
            __m256i top = _mm256_set1_epi32(above);
            EACH_DIAGONAL(d) v[d][i] = advance(&at[d], v[d][i], &top, has_average);
        }
        EACH_DIAGONAL(d) {
            transpose(v[d]);
            EACH(i) store_pixels(row + (8 * d + i) * skew + x, v[d][i], step, gather);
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

// Does as many whole strips as it can, and returns the number of rows.
GB_EXTENDED static size_t unfilter_extended(uint8_t *row, size_t count, size_t row_bytes, size_t step) {
    switch (step) {
    case 1: return unfilter_strips(row, count, row_bytes, 1);
    case 2: return unfilter_strips(row, count, row_bytes, 2);
    case 3: return unfilter_strips(row, count, row_bytes, 3);
    case 4: return unfilter_strips(row, count, row_bytes, 4);
    default: return 0;
    }
}
#endif

bool gb_unfilter(uint8_t *rows, size_t count, size_t row_bytes, size_t pixel_bytes, bool is_portable) {
    size_t stride = row_bytes + 1, done = 0;
    for (size_t y = 0; y < count; y++)
        if (rows[y * stride] > PAETH) return false;
#if defined(__x86_64__)
    if (!is_portable && gb_has_extensions())
        done = unfilter_extended(rows + 1, count, row_bytes, pixel_bytes);
#else
    (void)is_portable;
#endif
    for (; done < count; done++) unfilter_span(rows + done * stride + 1, stride, 0, row_bytes, pixel_bytes);
    return true;
}
