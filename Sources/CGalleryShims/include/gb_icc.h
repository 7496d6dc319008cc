// ICC profiles through Little CMS. Call gb_icc_load first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { GB_ICC_TABLES, GB_ICC_GRAY_CURVE, GB_ICC_MATRIX } gb_icc_shape;

// Returns NULL for a profile that cannot be parsed.
void *gb_icc_open(const uint8_t *bytes, uint32_t size);
void gb_icc_close(void *profile);

// For GB_ICC_MATRIX, stores the XYZ of red, green and blue in `colorants`.
gb_icc_shape gb_icc_shape_of(void *profile, double *colorants);

// The linear light of a channel's sample. The shape must not be GB_ICC_TABLES.
double gb_icc_light(void *profile, int channel, double sample);

// A transform from 1, 3 or 4 channels of 8 or 16 bits to 8-bit sRGB, or NULL if the profile does not fit.
void *gb_icc_transform_new(void *profile, int channels, int bits, bool has_alpha, bool is_inverted);
void gb_icc_transform(void *transform, const void *input, void *output, uint32_t count);
void gb_icc_transform_free(void *transform);
