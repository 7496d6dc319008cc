// What the codec shims share.
#pragma once

#include "gb_codec.h"

// Records a failure, unless one is recorded already, and returns false.
__attribute__((format(printf, 3, 4))) bool gb_fail(gb_decoder *decoder, gb_outcome outcome,
                                                   const char *format, ...);

bool gb_fail_for_memory(gb_decoder *decoder);

// Reads at `*position` without passing the decoder's end, and advances it.
size_t gb_read(gb_decoder *decoder, int64_t *position, void *buffer, size_t count);
size_t gb_read_at(gb_decoder *decoder, int64_t position, void *buffer, size_t count);

// Scales a value from 0...1 to 16 bits. Anything beyond is clipped, and NaN becomes 0.
static inline uint16_t gb_quantized(double value) {
    return value >= 1 ? UINT16_MAX : value > 0 ? (uint16_t)(value * UINT16_MAX + 0.5) : 0;
}

// A picture that a library has decoded whole.
typedef struct {
    const uint8_t *pixels;
    int64_t stride;
    size_t row_size;  // How many bytes of each row belong to the picture.
    int next_y;
} gb_raster;

// Hands out the raster's next row, or returns false after the last.
bool gb_next_raster_row(const gb_decoder *decoder, gb_raster *raster, gb_row *row);
