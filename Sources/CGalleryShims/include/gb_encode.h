// Writes 8-bit pixels as a file in memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "gb_source.h"

typedef struct {
    const uint8_t *start;
    size_t size;
} gb_bytes;

typedef struct {
    const uint8_t *pixels;  // Packed RGBA rows, with straight alpha.
    int width, height;
    bool has_alpha;
    int quality;        // From 1 to 100.
    bool keeps_chroma;  // JPEG and AVIF: whether chroma stays at full size.
    bool is_compact;    // JPEG: whether to fit the code tables to the picture.
    // Each may be empty, and is under 65,000 bytes. Without a profile, the pixels are sRGB.
    gb_bytes profile, exif, xmp;
    // Once this is set, the encoder fails as soon as it can. libaom cannot be stopped. May be NULL.
    const gb_flag *cancellation;
} gb_encoding;

// Each returns false on failure. WebP and AVIF need their library loaded first.
typedef bool (*gb_encoder)(const gb_encoding *encoding, FILE *file);
gb_encoder gb_jpeg_encoder(void);
gb_encoder gb_png_encoder(void);
gb_encoder gb_webp_encoder(void);
gb_encoder gb_avif_encoder(void);

// Returns bytes for gb_encoded_free, or none on failure.
gb_bytes gb_encode(gb_encoder encoder, const gb_encoding *encoding);
void gb_encoded_free(gb_bytes bytes);
