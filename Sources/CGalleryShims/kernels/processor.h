// The instruction-set extensions that the kernels use where the processor has them.
#pragma once

#include <stdbool.h>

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
