// The part of libheif's interface that heif.c uses.
#pragma once

#include <stdint.h>

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <libheif/heif.h>
#endif

struct heif_context;
struct heif_image;
struct heif_image_handle;
struct heif_reading_options;

GB_STRUCT(heif_error) {
    unsigned code, subcode;
    const char *message;
};
GB_CHECK_FIELD(heif_error, subcode);
GB_CHECK_FIELD(heif_error, message);

GB_STRUCT(heif_reader) {
    int reader_api_version;
    int64_t (*get_position)(void *context);
    int (*read)(void *output, size_t size, void *context);
    int (*seek)(int64_t position, void *context);
    unsigned (*wait_for_file_size)(int64_t size, void *context);
};
GB_CHECK_FIELD(heif_reader, get_position);
GB_CHECK_FIELD(heif_reader, read);
GB_CHECK_FIELD(heif_reader, seek);
GB_CHECK_FIELD(heif_reader, wait_for_file_size);

// libheif allocates the next two structs, so only their first fields need declaring.
GB_STRUCT(heif_decoding_options) {
    uint8_t version, ignore_transformations;
    void *progress[4];
    uint8_t convert_hdr_to_8bit, strict_decoding;
};
GB_CHECK_FIELD(heif_decoding_options, strict_decoding);

GB_STRUCT(heif_color_profile_nclx) {
    uint8_t version;
    unsigned color_primaries, transfer_characteristics;
};
GB_CHECK_FIELD(heif_color_profile_nclx, color_primaries);
GB_CHECK_FIELD(heif_color_profile_nclx, transfer_characteristics);

GB_CONSTANT(heif_error_Unsupported_filetype, 3);
GB_CONSTANT(heif_error_Unsupported_feature, 4);
GB_CONSTANT(heif_error_Memory_allocation_error, 6);
GB_CONSTANT(heif_error_Plugin_loading_error, 11);
GB_CONSTANT(heif_suberror_End_of_data, 100);
GB_CONSTANT(heif_suberror_Unsupported_codec, 3000);
GB_CONSTANT(heif_reader_grow_status_size_reached, 0);
GB_CONSTANT(heif_reader_grow_status_size_beyond_eof, 2);
GB_CONSTANT(heif_colorspace_RGB, 1);
GB_CONSTANT(heif_chroma_interleaved_RGB, 10);
GB_CONSTANT(heif_chroma_interleaved_RGBA, 11);
GB_CONSTANT(heif_chroma_interleaved_RRGGBB_LE, 14);
GB_CONSTANT(heif_chroma_interleaved_RRGGBBAA_LE, 15);
GB_CONSTANT(heif_channel_interleaved, 10);

const char *heif_get_version(void);
struct heif_context *heif_context_alloc(void);
void heif_context_free(struct heif_context *);
void heif_context_set_max_decoding_threads(struct heif_context *, int count);
struct heif_error heif_context_read_from_reader(struct heif_context *, const struct heif_reader *,
                                                void *context, const struct heif_reading_options *);
struct heif_error heif_context_get_primary_image_handle(struct heif_context *, struct heif_image_handle **);

void heif_image_handle_release(const struct heif_image_handle *);
int heif_image_handle_get_width(const struct heif_image_handle *);
int heif_image_handle_get_height(const struct heif_image_handle *);
int heif_image_handle_has_alpha_channel(const struct heif_image_handle *);
int heif_image_handle_is_premultiplied_alpha(const struct heif_image_handle *);
int heif_image_handle_get_luma_bits_per_pixel(const struct heif_image_handle *);
size_t heif_image_handle_get_raw_color_profile_size(const struct heif_image_handle *);
struct heif_error heif_image_handle_get_raw_color_profile(const struct heif_image_handle *, void *output);
struct heif_error heif_image_handle_get_nclx_color_profile(const struct heif_image_handle *,
                                                           struct heif_color_profile_nclx **);
void heif_nclx_color_profile_free(struct heif_color_profile_nclx *);

struct heif_decoding_options *heif_decoding_options_alloc(void);
void heif_decoding_options_free(struct heif_decoding_options *);
struct heif_error heif_decode_image(const struct heif_image_handle *, struct heif_image **,
                                    unsigned colorspace, unsigned chroma,
                                    const struct heif_decoding_options *);
void heif_image_release(const struct heif_image *);
int heif_image_get_width(const struct heif_image *, unsigned channel);
int heif_image_get_height(const struct heif_image *, unsigned channel);
int heif_image_get_bits_per_pixel_range(const struct heif_image *, unsigned channel);
const uint8_t *heif_image_get_plane_readonly(const struct heif_image *, unsigned channel, int *stride);
