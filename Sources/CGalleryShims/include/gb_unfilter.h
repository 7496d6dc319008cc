// Undoes PNG's row filters.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GB_UNFILTER_ROWS = 16,   // Strips of a multiple of this many rows go fastest.
    GB_UNFILTER_SLACK = 32,  // How many bytes must be readable past the last row.
};

// Unfilters `count` rows in place. Each is a filter byte and then `row_bytes` samples, and the finished row
// above them must lie just before `rows` in the same form. `pixel_bytes` is 1 to 8.
// Returns false if a filter byte is invalid. The portable version gives the same bytes without vectors.
bool gb_unfilter(uint8_t *rows, size_t count, size_t row_bytes, size_t pixel_bytes, bool is_portable);
