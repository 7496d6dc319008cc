// The instruction-set extensions that the kernels use where the processor has them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GB_INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__)
#define GB_EXTENDED __attribute__((target("avx2,bmi2")))
static inline bool gb_has_extensions(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#elif defined(__aarch64__)
// Every arm64 processor has NEON.
#define GB_EXTENDED
static inline bool gb_has_extensions(void) { return true; }
#else
#define GB_EXTENDED
static inline bool gb_has_extensions(void) { return false; }
#endif

// Defines a function that runs a loop of plain C, which is compiled with the extensions and without.
#define KERNEL(type, name, parameters, loop, ...)                                    \
    GB_EXTENDED static type name##_extended parameters { return loop(__VA_ARGS__); } \
    type name parameters { return gb_has_extensions() ? name##_extended(__VA_ARGS__) : loop(__VA_ARGS__); }

// This compiles without branches.
GB_INLINE int32_t gb_clamped(int32_t value, int32_t lowest, int32_t highest) {
    value = value < lowest ? lowest : value;
    return value > highest ? highest : value;
}

GB_INLINE size_t gb_least(size_t a, size_t b) { return a < b ? a : b; }
