// Compares the SIMD kernels with their plain C versions, on platforms where the Swift tests cannot run.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "gb_adler.h"
#include "gb_unfilter.h"

enum { ROUNDS = 400, MOST_ROWS = 40, MOST_PIXELS = 200, SIZE = 1 << 16, FILTERS = 5 };

int main(void) {
    static uint8_t plain[SIZE], vector[SIZE];
    for (int round = 0; round < ROUNDS; round++) {
        // The first round uses bytes of 255, which would be the first to overflow a sum.
        for (size_t i = 0; i < SIZE; i++) plain[i] = round == 0 ? 255 : (uint8_t)rand();
        size_t length = round == 0 ? SIZE : (size_t)rand() % SIZE;
        assert(gb_adler32(1, plain, length, false) == gb_adler32(1, plain, length, true));

        size_t step = 1 + (size_t)round % 4;
        size_t row_bytes = step * (1 + (size_t)rand() % MOST_PIXELS);
        size_t rows = 1 + (size_t)rand() % MOST_ROWS;
        size_t stride = row_bytes + 1;
        for (size_t y = 1; y <= rows; y++) plain[y * stride] %= FILTERS;
        memcpy(vector, plain, SIZE);
        assert(gb_unfilter(plain + stride, rows, row_bytes, step, true));
        assert(gb_unfilter(vector + stride, rows, row_bytes, step, false));
        assert(!memcmp(plain, vector, SIZE));
    }
    return 0;
}
