// ISA-L's own Adler-32 takes a tenth of a PNG's time, several times as long as this one.
#include "gb_adler.h"

#include <zlib.h>

#include "processor.h"

enum {
    MODULUS = 65521,
    STEP = 64,
    MOST_STEPS = 256,  // With more steps, a 32-bit lane could overflow.
};

// Adler-32 adds each byte to its low half, and each byte times its distance from the end to its high half.
typedef struct {
    uint64_t bytes;     // The sum of all bytes.
    uint64_t earlier;   // The sum, over the steps, of the bytes before each.
    uint64_t weighted;  // The sum of each byte times its distance from the end of its step.
} totals;

#if defined(__x86_64__)
#include <immintrin.h>

GB_EXTENDED GB_INLINE uint64_t total(__m256i vector) {
    uint64_t sum = 0;
    for (int i = 0; i < 8; i++) sum += ((__v8su)vector)[i];
    return sum;
}

GB_EXTENDED static totals add_steps(const uint8_t *bytes, size_t steps) {
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi16(1);
    const __m256i near = _mm256_setr_epi8(32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,
                                          15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    const __m256i far = _mm256_add_epi8(near, _mm256_set1_epi8(32));
    __m256i sums = zero, earlier_sums = zero, weighted = zero;
    for (size_t step = 0; step < steps; step++, bytes += STEP) {
        __m256i first = _mm256_loadu_si256((const void *)bytes);
        __m256i second = _mm256_loadu_si256((const void *)(bytes + 32));
        earlier_sums = _mm256_add_epi32(earlier_sums, sums);
        sums = _mm256_add_epi32(
            sums, _mm256_add_epi32(_mm256_sad_epu8(first, zero), _mm256_sad_epu8(second, zero)));
        weighted = _mm256_add_epi32(
            weighted, _mm256_add_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(first, far), ones),
                                       _mm256_madd_epi16(_mm256_maddubs_epi16(second, near), ones)));
    }
    return (totals){total(sums), total(earlier_sums), total(weighted)};
}
#elif defined(__aarch64__)
#include <arm_neon.h>

static totals add_steps(const uint8_t *bytes, size_t steps) {
    const uint8x16_t near = {16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};
    uint32x4_t sums = {0}, earlier_sums = {0}, weighted = {0};
    for (size_t step = 0; step < steps; step++) {
        earlier_sums += sums;
        for (int after = STEP - 16; after >= 0; after -= 16, bytes += 16) {
            uint8x16_t part = vld1q_u8(bytes);
            uint8x16_t distances = near + (uint8_t)after;
            sums = vpadalq_u16(sums, vpaddlq_u8(part));
            weighted = vpadalq_u16(weighted, vmull_u8(vget_low_u8(part), vget_low_u8(distances)));
            weighted = vpadalq_u16(weighted, vmull_high_u8(part, distances));
        }
    }
    return (totals){vaddlvq_u32(sums), vaddlvq_u32(earlier_sums), vaddlvq_u32(weighted)};
}
#else
// Other processors have no extensions, so this is never called.
static totals add_steps(const uint8_t *bytes, size_t steps) { __builtin_trap(); }
#endif

uint32_t gb_adler32(uint32_t checksum, const uint8_t *bytes, size_t count, bool is_portable) {
    while (count >= STEP && !is_portable && gb_has_extensions()) {
        size_t steps = count / STEP < MOST_STEPS ? count / STEP : MOST_STEPS;
        totals sums = add_steps(bytes, steps);
        uint64_t low = checksum & 0xffff;
        uint64_t high = (checksum >> 16) + STEP * (steps * low + sums.earlier) + sums.weighted;
        checksum = (uint32_t)((high % MODULUS) << 16 | (low + sums.bytes) % MODULUS);
        bytes += steps * STEP;
        count -= steps * STEP;
    }
    return count ? (uint32_t)adler32_z(checksum, bytes, count) : checksum;
}
