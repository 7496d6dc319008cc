// A HEIC's primary picture through libheif, which crops, rotates and mirrors by itself.
#include <dlfcn.h>
#include <stdlib.h>

#include "codec.h"
#include "heif_declarations.h"

#define FUNCTIONS(X)                                \
    X(heif_get_version)                             \
    X(heif_context_alloc)                           \
    X(heif_context_free)                            \
    X(heif_decoding_options_alloc)                  \
    X(heif_decoding_options_free)                   \
    X(heif_context_read_from_reader)                \
    X(heif_context_get_primary_image_handle)        \
    X(heif_image_handle_release)                    \
    X(heif_image_handle_get_width)                  \
    X(heif_image_handle_get_height)                 \
    X(heif_image_handle_has_alpha_channel)          \
    X(heif_image_handle_is_premultiplied_alpha)     \
    X(heif_image_handle_get_luma_bits_per_pixel)    \
    X(heif_image_handle_get_raw_color_profile_size) \
    X(heif_image_handle_get_raw_color_profile)      \
    X(heif_image_handle_get_nclx_color_profile)     \
    X(heif_nclx_color_profile_free)                 \
    X(heif_decode_image)                            \
    X(heif_image_release)                           \
    X(heif_image_get_width)                         \
    X(heif_image_get_height)                        \
    X(heif_image_get_bits_per_pixel_range)          \
    X(heif_image_get_plane_readonly)
GB_LIBRARY(FUNCTIONS, GB_FILE("heif", 1))

typedef struct {
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *image;
    struct heif_decoding_options *options;
    int64_t position;
    uint8_t *profile;
    gb_raster raster;
} heif_state;

static heif_state *state_of(void *decoder) { return ((gb_decoder *)decoder)->state; }

static int64_t get_position(void *decoder) { return state_of(decoder)->position; }

static int read_bytes(void *output, size_t size, void *decoder) {
    return gb_read(decoder, &state_of(decoder)->position, output, size) != size;
}

static int seek(int64_t position, void *decoder) {
    state_of(decoder)->position = position;
    return position < 0;
}

static unsigned wait_for_size(int64_t size, void *decoder) {
    return size <= ((gb_decoder *)decoder)->end ? heif_reader_grow_status_size_reached
                                                : heif_reader_grow_status_size_beyond_eof;
}

static const struct heif_reader reader = {.reader_api_version = 1,
                                          .get_position = get_position,
                                          .read = read_bytes,
                                          .seek = seek,
                                          .wait_for_file_size = wait_for_size};

static bool check(gb_decoder *decoder, struct heif_error error) {
    if (error.code == 0) return true;
    if (error.code == heif_error_Plugin_loading_error || error.subcode == heif_suberror_Unsupported_codec)
        return gb_fail(decoder, GB_NO_PLUGIN,
                       "cannot read HEIC: libheif %s has no decoder for it; install libheif-plugin-libde265",
                       api.heif_get_version());
    if (error.code == heif_error_Memory_allocation_error)
        return gb_fail(decoder, GB_TOO_LARGE, "%s", error.message);
    if (error.subcode == heif_suberror_End_of_data)
        return gb_fail(decoder, GB_ENDS_EARLY, "%s", error.message);
    bool is_unsupported =
        error.code == heif_error_Unsupported_filetype || error.code == heif_error_Unsupported_feature;
    return gb_fail(decoder, is_unsupported ? GB_UNSUPPORTED : GB_CORRUPT, "%.150s (libheif %s)",
                   error.message, api.heif_get_version());
}

static void take_codes(gb_picture *picture, struct heif_color_profile_nclx *codes) {
    if (!codes) return;
    picture->primaries = (int)codes->color_primaries;
    picture->transfer = (int)codes->transfer_characteristics;
    api.heif_nclx_color_profile_free(codes);
}

static bool open_heif(gb_decoder *decoder) {
    heif_state *state = decoder->state;
    if (!(state->context = api.heif_context_alloc())) return gb_fail_for_memory(decoder);
    // The caller runs one image per thread, so libheif should start none. Version 1.12 lacks this function.
    __typeof__(heif_context_set_max_decoding_threads) *set_threads =
        dlsym(library_handle, "heif_context_set_max_decoding_threads");
    if (set_threads) set_threads(state->context, 0);
    if (!check(decoder, api.heif_context_read_from_reader(state->context, &reader, decoder, NULL)) ||
        !check(decoder, api.heif_context_get_primary_image_handle(state->context, &state->handle)))
        return false;
    const struct heif_image_handle *handle = state->handle;
    gb_picture *picture = &decoder->picture;
    *picture = (gb_picture){
        .width = api.heif_image_handle_get_width(handle),
        .height = api.heif_image_handle_get_height(handle),
        .model = GB_RGB,
        .widens_gray = true,
        .bits = api.heif_image_handle_get_luma_bits_per_pixel(handle),
        .profile_size = api.heif_image_handle_get_raw_color_profile_size(handle),
    };
    if (api.heif_image_handle_has_alpha_channel(handle))
        picture->alpha =
            api.heif_image_handle_is_premultiplied_alpha(handle) ? GB_PREMULTIPLIED_ALPHA : GB_STRAIGHT_ALPHA;
    picture->working_bytes = picture->width * picture->height * (picture->bits > 8 ? 20 : 10);
    struct heif_color_profile_nclx *codes = NULL;
    if (api.heif_image_handle_get_nclx_color_profile(handle, &codes).code == 0) take_codes(picture, codes);
    if (picture->profile_size == 0) return true;
    if (!(picture->profile = state->profile = malloc(picture->profile_size)))
        return gb_fail_for_memory(decoder);
    return check(decoder, api.heif_image_handle_get_raw_color_profile(handle, state->profile));
}

static bool decode(gb_decoder *decoder) {
    heif_state *state = decoder->state;
    gb_picture *picture = &decoder->picture;
    bool is_deep = picture->bits > 8, is_opaque = picture->alpha == GB_OPAQUE;
    unsigned chroma =
        is_deep ? (is_opaque ? heif_chroma_interleaved_RRGGBB_LE : heif_chroma_interleaved_RRGGBBAA_LE)
                : (is_opaque ? heif_chroma_interleaved_RGB : heif_chroma_interleaved_RGBA);
    if (!(state->options = api.heif_decoding_options_alloc())) return gb_fail_for_memory(decoder);
    // Without strict decoding, libheif 1.21 and later skip a broken tile and give a wrong picture.
    if (state->options->version >= 3) state->options->strict_decoding = 1;
    if (!check(decoder, api.heif_decode_image(state->handle, &state->image, heif_colorspace_RGB, chroma,
                                              state->options)))
        return false;
    int stride = 0;
    const uint8_t *pixels =
        api.heif_image_get_plane_readonly(state->image, heif_channel_interleaved, &stride);
    picture->bits =
        is_deep ? api.heif_image_get_bits_per_pixel_range(state->image, heif_channel_interleaved) : 8;
    if (!pixels || picture->bits < 8 + is_deep || picture->bits > 16 ||
        api.heif_image_get_width(state->image, heif_channel_interleaved) != picture->width ||
        api.heif_image_get_height(state->image, heif_channel_interleaved) != picture->height)
        return gb_fail(decoder, GB_CORRUPT, "its picture is not the size or depth that its header gives");
    state->raster = (gb_raster){.pixels = pixels, .stride = stride, .row_size = (size_t)stride};
    return true;
}

static bool next_heif_row(gb_decoder *decoder, gb_row *row) {
    heif_state *state = decoder->state;
    return (state->raster.pixels || decode(decoder)) && gb_next_raster_row(decoder, &state->raster, row);
}

static void close_heif(gb_decoder *decoder) {
    heif_state *state = decoder->state;
    if (state->image) api.heif_image_release(state->image);
    if (state->handle) api.heif_image_handle_release(state->handle);
    if (state->context) api.heif_context_free(state->context);
    if (state->options) api.heif_decoding_options_free(state->options);
    free(state->profile);
}

gb_availability gb_heif_load(void) { return open_library(); }
gb_codec gb_heif_codec(void) { return (gb_codec){sizeof(heif_state), open_heif, next_heif_row, close_heif}; }
