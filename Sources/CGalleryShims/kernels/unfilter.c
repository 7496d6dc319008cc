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

VECTOR void unfilter_diagonals(uint8_t *row, size_t row_bytes, size_t step, bool has_average) {
    const size_t stride = row_bytes + 1, lag = LAG * step, skew = stride - lag;
    const __m256i spread = shuffle_for(step, true), gather = shuffle_for(step, false);
    // None, Sub and Up are Paeth with some of its inputs held at zero.
    const __m256i filters = _mm256_and_si256(lanes_of(row - 1, stride), _mm256_set1_epi32(255));
    const __m256i uses_left = lanes_with(filters, SUB, PAETH), uses_up = lanes_with(filters, UP, PAETH);
    const __m256i uses_corner = lanes_with(filters, PAETH, PAETH),
                  uses_average = lanes_with(filters, AVERAGE, AVERAGE);
    const __m256i rotation = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6), one = _mm256_set1_epi8(1);

    // The triangles at either end are done a byte at a time. Row i works at byte x - i * lag.
    size_t x = 8 * lag;
    for (size_t i = 0; i < 8; i++) unfilter_span(row + i * stride, stride, 0, x - i * lag, step);
    __m256i left = lanes_of(row + x - step, skew), earlier = lanes_of(row + x - lag, skew);
    __m256i corner = lanes_of(row + x - step - stride, skew);
    for (; x + 8 * step <= row_bytes; x += 8 * step) {
        __m256i v[8];
        EACH(i) v[i] = load_pixels(row + i * skew + x, step, spread);
        transpose(v);
        EACH(i) {
            int32_t top;
            memcpy(&top, row - stride + x + i * step, sizeof top);
            __m256i up =
                _mm256_blend_epi32(_mm256_permutevar8x32_epi32(earlier, rotation), _mm256_set1_epi32(top), 1);
            corner = _mm256_and_si256(corner, uses_corner);
            v[i] = _mm256_add_epi8(v[i], corner);
            if (has_average) {
                __m256i average = _mm256_sub_epi8(_mm256_avg_epu8(left, up),
                                                  _mm256_and_si256(_mm256_xor_si256(left, up), one));
                v[i] = _mm256_add_epi8(v[i], _mm256_and_si256(average, uses_average));
            }
            v[i] = _mm256_add_epi8(
                v[i], paeth_change(_mm256_and_si256(left, uses_left), _mm256_and_si256(up, uses_up), corner));
            earlier = left, left = v[i], corner = up;
        }
        transpose(v);
        EACH(i) store_pixels(row + i * skew + x, v[i], step, gather);
    }
    for (size_t i = 0; i < 8; i++) unfilter_span(row + i * stride, stride, x - i * lag, row_bytes, step);
}

VECTOR void unfilter_strip(uint8_t *row, size_t row_bytes, size_t step) {
    unsigned used = 0;
    for (size_t i = 0; i < 8; i++) used |= 1u << (row - 1)[i * (row_bytes + 1)];
    if (used & 1u << AVERAGE)
        unfilter_diagonals(row, row_bytes, step, true);
    else if (used & (1u << SUB | 1u << PAETH))
        unfilter_diagonals(row, row_bytes, step, false);
    else
        for (size_t i = 0; i < 8; i++)
            unfilter_span(row + i * (row_bytes + 1), row_bytes + 1, 0, row_bytes, step);
}

// Does as many whole strips of eight rows as it can, and returns the number of rows.
GB_EXTENDED static size_t unfilter_strips(uint8_t *row, size_t count, size_t row_bytes, size_t step) {
    if (step > 4 || row_bytes < 8 * LAG * step) return 0;
    for (size_t done = 0; done + 8 <= count; done += 8, row += 8 * (row_bytes + 1)) {
        switch (step) {
        case 1: unfilter_strip(row, row_bytes, 1); break;
        case 2: unfilter_strip(row, row_bytes, 2); break;
        case 3: unfilter_strip(row, row_bytes, 3); break;
        default: unfilter_strip(row, row_bytes, 4);
        }
    }
    return count - count % 8;
}
#endif

bool gb_unfilter(uint8_t *rows, size_t count, size_t row_bytes, size_t pixel_bytes, bool is_portable) {
    size_t stride = row_bytes + 1, done = 0;
    for (size_t y = 0; y < count; y++)
        if (rows[y * stride] > PAETH) return false;
#if defined(__x86_64__)
    if (!is_portable && gb_has_extensions()) done = unfilter_strips(rows + 1, count, row_bytes, pixel_bytes);
#else
    (void)is_portable;
#endif
    for (; done < count; done++) unfilter_span(rows + done * stride + 1, stride, 0, row_bytes, pixel_bytes);
    return true;
}
