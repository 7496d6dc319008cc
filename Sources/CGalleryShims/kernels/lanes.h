// Eight pixels in a vector, one in each 32-bit lane. The compiler turns these types into AVX2 or NEON.
#pragma once

#include <stdint.h>
#include <string.h>

#include "processor.h"

typedef uint8_t samples __attribute__((vector_size(32)));
typedef uint32_t lanes __attribute__((vector_size(32)));
typedef uint8_t packed_bytes __attribute__((vector_size(8)));
typedef uint16_t packed_pairs __attribute__((vector_size(16)));
typedef uint8_t half_samples __attribute__((vector_size(16)));

#define VECTOR GB_EXTENDED GB_INLINE
#define EACH(i) _Pragma("clang loop unroll(full)") for (size_t i = 0; i < 8; i++)
// Picks elements from two vectors by index. The second vector's indices follow the first's.
#define PICK __builtin_shufflevector

// How far each sample of `a` lies above that of `b`, or 0.
VECTOR samples excess(samples a, samples b) { return __builtin_elementwise_sub_sat(a, b); }

// Swaps lane j of vector i with lane i of vector j, by interleaving single lanes, then pairs, then halves.
VECTOR void transpose(lanes v[8]) {
    lanes pairs[8], fours[8];
    EACH(i)
        pairs[i] = i & 1 ? PICK(v[i - 1], v[i], 2, 10, 3, 11, 6, 14, 7, 15)
                         : PICK(v[i], v[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
    EACH(i) {
        size_t first = (i & 4) + (i >> 1 & 1);
        fours[i] = i & 1 ? PICK(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15)
                         : PICK(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    }
    EACH(i)
        v[i] = i & 4 ? PICK(fours[i - 4], fours[i], 4, 5, 6, 7, 12, 13, 14, 15)
                     : PICK(fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
}

// Spreads eight pixels of `step` bytes over the lanes, whose spare bytes may then hold anything. It reads up
// to 4 bytes past the pixels.
VECTOR lanes load_pixels(const uint8_t *bytes, size_t step) {
    packed_bytes ones;
    packed_pairs twos;
    half_samples low, high;
    lanes fours;
    switch (step) {
    case 1: memcpy(&ones, bytes, sizeof ones); return __builtin_convertvector(ones, lanes);
    case 2: memcpy(&twos, bytes, sizeof twos); return __builtin_convertvector(twos, lanes);
    case 3:
        memcpy(&low, bytes, sizeof low);
        memcpy(&high, bytes + 12, sizeof high);
        return (lanes)PICK(low, high, 0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 16, 17, 18, 19, 19,
                           20, 21, 22, 22, 23, 24, 25, 25, 26, 27, 28);
    default: memcpy(&fours, bytes, sizeof fours); return fours;
    }
}

VECTOR void store_pixels(uint8_t *bytes, lanes pixels, size_t step) {
    packed_bytes ones = __builtin_convertvector(pixels, packed_bytes);
    packed_pairs twos = __builtin_convertvector(pixels, packed_pairs);
    samples threes = PICK((samples)pixels, (samples)pixels, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15,
                          15, 15, 16, 17, 18, 20, 21, 22, 24, 25, 26, 28, 29, 30, 31, 31, 31, 31);
    switch (step) {
    case 1: memcpy(bytes, &ones, sizeof ones); break;
    case 2: memcpy(bytes, &twos, sizeof twos); break;
    case 3:
        // The spare bytes of the first half land where the second half then goes.
        memcpy(bytes, &threes, 16);
        memcpy(bytes + 12, (const uint8_t *)&threes + 16, 12);
        break;
    default: memcpy(bytes, &pixels, sizeof pixels);
    }
}

// Loads four bytes from each of eight addresses that are `spacing` apart.
VECTOR lanes gather(const uint8_t *first, size_t spacing) {
    lanes gathered;
    EACH(i) {
        uint32_t word;
        memcpy(&word, first + i * spacing, sizeof word);
        gathered[i] = word;
    }
    return gathered;
}
