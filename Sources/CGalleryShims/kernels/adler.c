// ISA-L's own Adler-32 takes a tenth of a PNG's time, several times as long as this one.
#include "gb_adler.h"

#include <zlib.h>

#include "processor.h"

#if defined(__x86_64__)
#include <immintrin.h>

enum {
    MODULUS = 65521,
    STEP = 64,
    MOST_STEPS = 256,  // Before a 32-bit lane could overflow.
};

GB_EXTENDED GB_INLINE uint64_t total(__m256i vector) {
    uint64_t sum = 0;
    for (int i = 0; i < 8; i++) sum += ((__v8su)vector)[i];
    return sum;
}

// Each of n bytes adds itself to the low half, and itself times its distance from the end to the high half.
GB_EXTENDED static uint32_t add_steps(uint32_t checksum, const uint8_t *bytes, size_t steps) {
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
    uint64_t low = checksum & 0xffff;
    uint64_t high = (checksum >> 16) + STEP * (steps * low + total(earlier_sums)) + total(weighted);
    return (uint32_t)(high % MODULUS << 16 | (low + total(sums)) % MODULUS);
}
#endif

uint32_t gb_adler32(uint32_t checksum, const uint8_t *bytes, size_t count, bool is_portable) {
#if defined(__x86_64__)
    while (count >= STEP && !is_portable && gb_has_extensions()) {
        size_t steps = count / STEP < MOST_STEPS ? count / STEP : MOST_STEPS;
        checksum = add_steps(checksum, bytes, steps);
        bytes += steps * STEP, count -= steps * STEP;
    }
#else
    (void)is_portable;
#endif
    return count ? (uint32_t)adler32_z(checksum, bytes, count) : checksum;
}
