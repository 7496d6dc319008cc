// Decodes single AV1 pictures to planes, through dav1d. Each function needs the library loaded first.
#pragma once

#include "gb_codec.h"

// What a stream's sequence header says of its pictures.
typedef struct {
    int width, height, bits;
    int chroma_format;                // 0 for gray, and then 4:2:0, 4:2:2 and 4:4:4.
    int primaries, transfer, matrix;  // Code points of ITU-T H.273.
    bool is_full_range;
} gb_av1_format;

bool gb_av1_describe(const uint8_t *data, size_t size, gb_av1_format *format);

// Makes a decoder that refuses frames of more than `most_pixels`. Returns NULL if there is no memory.
void *gb_av1_open(unsigned most_pixels);
// The caller sets the expected size and format in `planes`, and a picture that differs is GB_CORRUPT. The
// samples that it gets back are valid until the next call.
gb_outcome gb_av1_decode(void *state, const uint8_t *data, size_t size, bool has_chroma, gb_planes *planes);
void gb_av1_close(void *state);
