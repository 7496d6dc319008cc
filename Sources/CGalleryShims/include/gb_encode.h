// Writes 8-bit planes as a file in memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "gb_bitmap.h"
#include "gb_source.h"

typedef struct {
    const uint8_t *start;
    size_t size;
} gb_bytes;

typedef struct {
    gb_channels channels;  // RGB for PNG, and JPEG's YCbCr for the others. Alpha is straight.
    int width, height;
    bool has_halved_chroma;  // JPEG and AVIF take either, and WebP only halved chroma. An odd side rounds up.
    int quality;             // From 1 to 100. Alpha is always lossless.
    bool is_compact;         // JPEG: whether to optimize the Huffman tables for the picture.
    // Each may be empty, and is under 65,000 bytes. Without a profile, the pixels are sRGB.
    gb_bytes profile, exif, xmp;
    // Once this is set, the encoder fails as soon as it can. libaom cannot be stopped. May be NULL.
    const gb_flag *cancellation;
} gb_encoding;

// How many samples a plane has along a side that is `pixels` long.
static inline size_t gb_plane_side(const gb_encoding *encoding, int plane, int pixels) {
    return (size_t)(plane > 0 && encoding->has_halved_chroma ? (pixels + 1) / 2 : pixels);
}

// Each returns false on failure. WebP and AVIF need their library loaded first.
typedef bool (*gb_encoder)(const gb_encoding *encoding, FILE *file);
gb_encoder gb_jpeg_encoder(void);
gb_encoder gb_png_encoder(void);
gb_encoder gb_webp_encoder(void);
gb_encoder gb_avif_encoder(void);

// Returns bytes for gb_encoded_free, or none on failure.
gb_bytes gb_encode(gb_encoder encoder, const gb_encoding *encoding);
void gb_encoded_free(gb_bytes bytes);
