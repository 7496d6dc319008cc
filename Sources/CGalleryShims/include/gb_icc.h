// ICC profiles with look-up tables, through Little CMS. Call gb_icc_load first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A transform from 1, 3 or 4 channels of 8 or 16 bits to 8-bit sRGB, or NULL if the profile does not fit.
void *gb_icc_transform_new(const uint8_t *bytes, uint32_t size, int channels, int bits, bool has_alpha,
                           bool is_inverted);
void gb_icc_transform(void *transform, const void *input, void *output, uint32_t count);
void gb_icc_transform_free(void *transform);
