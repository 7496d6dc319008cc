// Decodes single AV1 pictures to planes, through dav1d. Each function needs the library loaded first.
#pragma once

#include "gb_codec.h"

// What a stream's sequence header says of its pictures.
typedef struct {
    int width, height, bits;
    int chroma_format;                // 0 for gray, and then 4:2:0, 4:2:2 and 4:4:4.
    int primaries, transfer, matrix;  // By ITU-T H.273.
    bool is_full_range;
} gb_av1_format;

bool gb_av1_describe(const uint8_t *data, size_t size, gb_av1_format *format);

// The decoder refuses a frame of more pixels. Returns NULL if there is no memory.
void *gb_av1_open(unsigned most_pixels);
// `planes` comes with the size and format that the picture must have, and gets its samples, which are valid
// until the next call. Any other picture is GB_CORRUPT.
gb_outcome gb_av1_decode(void *state, const uint8_t *data, size_t size, bool has_chroma, gb_planes *planes);
void gb_av1_close(void *state);
