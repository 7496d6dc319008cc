// Vectors of sixteen 16-bit numbers, and their fixed-point product, which is the same on every processor.
#pragma once

#include <stdint.h>

#include "processor.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef int16_t numbers __attribute__((vector_size(32), aligned(2)));
typedef int16_t half_numbers __attribute__((vector_size(16), aligned(2)));

#define PICK __builtin_shufflevector
#define LOW_HALF(v) PICK(v, v, 0, 1, 2, 3, 4, 5, 6, 7)
#define HIGH_HALF(v) PICK(v, v, 8, 9, 10, 11, 12, 13, 14, 15)
#define JOINED(low, high) PICK(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define CLAMPED(v, low, high)                                                           \
    __builtin_elementwise_min(__builtin_elementwise_max(v, (__typeof__(v)){0} + (low)), \
                              (__typeof__(v)){0} + (high))

// Adds a · b / 2¹⁵, rounded, to a sum. A loop takes one of the two versions as an argument, and inlines it.
// They take pointers, since a vector is passed in another way with the extensions than without.
typedef void product_adder(numbers *sum, const numbers *a, const numbers *b);

static inline void add_product_portable(numbers *sum, const numbers *a, const numbers *b) {
    typedef int32_t wide __attribute__((vector_size(64)));
    wide product = __builtin_convertvector(*a, wide) * __builtin_convertvector(*b, wide);
    *sum += __builtin_convertvector((product + (1 << 14)) >> 15, numbers);
}

GB_EXTENDED static inline void add_product_extended(numbers *sum, const numbers *a, const numbers *b) {
#if defined(__x86_64__)
    *sum += (numbers)_mm256_mulhrs_epi16((__m256i)*a, (__m256i)*b);
#elif defined(__aarch64__)
    half_numbers low = vqrdmulhq_s16(LOW_HALF(*a), LOW_HALF(*b));
    half_numbers high = vqrdmulhq_s16(HIGH_HALF(*a), HIGH_HALF(*b));
    *sum += JOINED(low, high);
#else
    add_product_portable(sum, a, b);
#endif
}

// Compiles a loop twice: with the extensions, and for any processor. RUN picks one, by `is_portable`.
#define VERSIONS(type, name, parameters, ...)                                                              \
    GB_EXTENDED static type name##_extended parameters { return name(add_product_extended, __VA_ARGS__); } \
    static type name##_portable parameters { return name(add_product_portable, __VA_ARGS__); }
#define RUN(name, ...) (!is_portable && gb_has_extensions() ? name##_extended : name##_portable)(__VA_ARGS__)
