// Writes 8-bit sRGB pixels as JPEG or PNG, with no metadata.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each takes packed RGBA rows with straight alpha, and returns bytes for gb_encoded_free, or NULL on failure.
// JPEG leaves the alpha out. A compact one is progressive, and has half the chroma each way.
uint8_t *gb_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool is_compact,
                        size_t *size);
uint8_t *gb_encode_png(const uint8_t *pixels, int width, int height, size_t *size);
void gb_encoded_free(uint8_t *bytes);
