// A JPEG XL's first frame through libjxl.
#include <dlfcn.h>
#include <stdlib.h>

#include "codec.h"
#include "jxl_declarations.h"

#define FUNCTIONS(X)                      \
    X(JxlDecoderVersion)                  \
    X(JxlDecoderCreate)                   \
    X(JxlDecoderDestroy)                  \
    X(JxlDecoderReset)                    \
    X(JxlDecoderSubscribeEvents)          \
    X(JxlDecoderSetKeepOrientation)       \
    X(JxlDecoderSetInput)                 \
    X(JxlDecoderReleaseInput)             \
    X(JxlDecoderProcessInput)             \
    X(JxlDecoderGetBasicInfo)             \
    X(JxlDecoderGetExtraChannelInfo)      \
    X(JxlDecoderSetPreferredColorProfile) \
    X(JxlDecoderImageOutBufferSize)       \
    X(JxlDecoderSetImageOutBuffer)        \
    X(JxlDecoderGetColorAsEncodedProfile) \
    X(JxlDecoderGetICCProfileSize)        \
    X(JxlDecoderGetColorAsICCProfile)
// Each libjxl release has a file name of its own, though these functions have stayed the same since 0.9. So
// the names of future releases are tried too, after the tested ones.
#define JXL(version) GB_FILE("jxl", version)
GB_LIBRARY(FUNCTIONS, JXL(0.11), JXL(0.10), JXL(0.9), JXL(0.8), JXL(0.7), JXL(0.12), JXL(0.13), JXL(0.14),
           JXL(0.15), JXL(0.16), JXL(1))

enum {
    FIRST_PIECE = 1 << 12,
    LARGEST_PROFILE = 8 << 20,
    VERSION_0_9 = 9000,
    // Every channel is held whole in 32 bits, perhaps twice over, beside the output.
    BYTES_A_SAMPLE = 10,
    // H.273's code for Display P3. libjxl's code for P3 means the cinema's DCI-P3 there.
    DISPLAY_P3 = 12,
};

typedef struct {
    JxlDecoder *jxl;
    JxlBasicInfo info;
    int64_t position;  // The offset of the first byte that the library has not been given.
    size_t piece_size;
    uint8_t *piece, *profile, *pixels;
    gb_raster raster;
} jxl_state;

// Gives libjxl the unused part of the last piece and some more of the file, or all the rest if `is_last`.
static bool feed(gb_decoder *decoder, bool is_last) {
    jxl_state *state = decoder->state;
    if (state->position == decoder->end) return gb_fail(decoder, GB_ENDS_EARLY, "the data ends early");
    state->position -= (int64_t)api.JxlDecoderReleaseInput(state->jxl);
    size_t rest = (size_t)(decoder->end - state->position);
    state->piece_size = state->piece_size ? 2 * state->piece_size : FIRST_PIECE;
    if (is_last || state->piece_size > rest) state->piece_size = rest;
    free(state->piece);
    if (!(state->piece = malloc(state->piece_size))) return gb_fail_for_memory(decoder);
    if (gb_read(decoder, &state->position, state->piece, state->piece_size) != state->piece_size)
        return gb_fail(decoder, GB_ENDS_EARLY, "the data ends early");
    api.JxlDecoderSetInput(state->jxl, state->piece, state->piece_size);
    return true;
}

static bool run_until(gb_decoder *decoder, unsigned event) {
    jxl_state *state = decoder->state;
    unsigned status;
    while ((status = api.JxlDecoderProcessInput(state->jxl)) == JXL_DEC_NEED_MORE_INPUT)
        if (!feed(decoder, event == JXL_DEC_FULL_IMAGE)) return false;
    return status == event || gb_fail(decoder, GB_CORRUPT, "libjxl cannot decode it");
}

// Calls one of libjxl's color functions, with the arguments that the installed version expects.
static bool ask_color(const jxl_state *state, void (*function)(void), unsigned target, void *output,
                      size_t size) {
    typedef unsigned old_form(const JxlDecoder *, const void *, unsigned, void *, size_t);
    typedef unsigned new_form(const JxlDecoder *, unsigned, void *, size_t);
    unsigned status = api.JxlDecoderVersion() < VERSION_0_9
                          ? ((old_form *)function)(state->jxl, NULL, target, output, size)
                          : ((new_form *)function)(state->jxl, target, output, size);
    return status == JXL_DEC_SUCCESS;
}
#define ASK(function, target, output, size) \
    ask_color(state, (void (*)(void))api.function, target, output, size)

// Stores a color space as H.273 codes, or returns false if it has none. libjxl's numbers mostly match them.
static bool take_codes(gb_picture *picture, const JxlColorEncoding *color) {
    unsigned primaries =
        color->color_space == JXL_COLOR_SPACE_GRAY ? (unsigned)JXL_PRIMARIES_SRGB : color->primaries;
    unsigned transfer = color->transfer_function;
    bool has_primaries =
        primaries == JXL_PRIMARIES_SRGB || primaries == JXL_PRIMARIES_2100 || primaries == JXL_PRIMARIES_P3;
    // Chromium shows BT.709's curve as sRGB's, which the profile that libjxl makes for it would not.
    bool has_transfer = transfer == JXL_TRANSFER_FUNCTION_SRGB || transfer == JXL_TRANSFER_FUNCTION_709 ||
                        transfer == JXL_TRANSFER_FUNCTION_LINEAR || transfer == JXL_TRANSFER_FUNCTION_PQ ||
                        transfer == JXL_TRANSFER_FUNCTION_HLG;
    if (color->white_point != JXL_WHITE_POINT_D65 || !has_primaries || !has_transfer) return false;
    picture->primaries = primaries == JXL_PRIMARIES_P3 ? DISPLAY_P3 : (int)primaries;
    picture->transfer = (int)transfer;
    return true;
}

static bool describe_color(gb_decoder *decoder) {
    jxl_state *state = decoder->state;
    gb_picture *picture = &decoder->picture;
    JxlColorEncoding color;
    // A lossy file with a profile is coded in libjxl's own color space, and would come out in linear light.
    if (!state->info.uses_original_profile &&
        !ASK(JxlDecoderGetColorAsEncodedProfile, JXL_COLOR_PROFILE_TARGET_ORIGINAL, &color, 0)) {
        color = (JxlColorEncoding){
            .color_space = picture->model == GB_GRAY ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
            .white_point = JXL_WHITE_POINT_D65,
            .primaries = JXL_PRIMARIES_SRGB,
            .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
        };
        api.JxlDecoderSetPreferredColorProfile(state->jxl, &color);
    }
    if (ASK(JxlDecoderGetColorAsEncodedProfile, JXL_COLOR_PROFILE_TARGET_DATA, &color, 0) &&
        take_codes(picture, &color))
        return true;
    size_t size = 0;
    if (!ASK(JxlDecoderGetICCProfileSize, JXL_COLOR_PROFILE_TARGET_DATA, &size, 0) || size == 0)
        return gb_fail(decoder, GB_UNSUPPORTED, "its color space is unknown");
    if (size > LARGEST_PROFILE)
        return gb_fail(decoder, GB_TOO_LARGE, "its color profile is larger than the limit of 8 MiB");
    if (!(picture->profile = state->profile = calloc(size, 1))) return gb_fail_for_memory(decoder);
    picture->profile_size = size;
    return ASK(JxlDecoderGetColorAsICCProfile, JXL_COLOR_PROFILE_TARGET_DATA, state->profile, size) ||
           gb_fail(decoder, GB_CORRUPT, "its color profile cannot be read");
}

static bool open_jxl(gb_decoder *decoder) {
    jxl_state *state = decoder->state;
    if (!(state->jxl = api.JxlDecoderCreate(NULL))) return gb_fail_for_memory(decoder);
    api.JxlDecoderSubscribeEvents(state->jxl,
                                  JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    api.JxlDecoderSetKeepOrientation(state->jxl, 1);
    if (!feed(decoder, false) || !run_until(decoder, JXL_DEC_BASIC_INFO)) return false;
    const JxlBasicInfo *info = &state->info;
    api.JxlDecoderGetBasicInfo(state->jxl, &state->info);
    for (size_t index = 0; index < info->num_extra_channels; index++) {
        JxlExtraChannelInfo channel = {0};
        api.JxlDecoderGetExtraChannelInfo(state->jxl, index, &channel);
        if (channel.type == JXL_CHANNEL_BLACK) return gb_fail(decoder, GB_UNSUPPORTED, "CMYK");
    }
    gb_picture *picture = &decoder->picture;
    *picture = (gb_picture){
        .width = info->xsize,
        .height = info->ysize,
        .model = info->num_color_channels == 1 ? GB_GRAY : GB_RGB,
        .bits = info->bits_per_sample > 8 ? 16 : 8,
        .orientation = (int)info->orientation,
        .is_animated = info->have_animation,
    };
    if (info->alpha_bits)
        picture->alpha = info->alpha_premultiplied ? GB_PREMULTIPLIED_ALPHA : GB_STRAIGHT_ALPHA;
    double bytes = (double)info->xsize * info->ysize * (3.0 + info->num_extra_channels) * BYTES_A_SAMPLE +
                   (double)decoder->end;
    picture->working_bytes = bytes < 0x1p62 ? (int64_t)bytes : INT64_MAX;
    // Each extra channel costs as much as a picture, so many of them would get around the limit on pixels.
    enum { MOST_EXTRA_CHANNELS = 16 };
    if (info->num_extra_channels > MOST_EXTRA_CHANNELS)
        return gb_fail(decoder, GB_TOO_LARGE, "it has more than %d extra channels", MOST_EXTRA_CHANNELS);
    return run_until(decoder, JXL_DEC_COLOR_ENCODING) && describe_color(decoder);
}

static bool decode(gb_decoder *decoder) {
    jxl_state *state = decoder->state;
    const gb_picture *picture = &decoder->picture;
    JxlPixelFormat format = {
        .num_channels = state->info.num_color_channels + (picture->alpha != GB_OPAQUE),
        .data_type = picture->bits == 8 ? JXL_TYPE_UINT8 : JXL_TYPE_UINT16,
    };
    size_t size = 0;
    if (!run_until(decoder, JXL_DEC_NEED_IMAGE_OUT_BUFFER)) return false;
    api.JxlDecoderImageOutBufferSize(state->jxl, &format, &size);
    if (!(state->pixels = calloc(size, 1))) return gb_fail_for_memory(decoder);
    api.JxlDecoderSetImageOutBuffer(state->jxl, &format, state->pixels, size);
    if (!run_until(decoder, JXL_DEC_FULL_IMAGE)) return false;
    size_t row_size = size / (size_t)picture->height;
    state->raster = (gb_raster){.pixels = state->pixels, .stride = (int64_t)row_size, .row_size = row_size};
    return true;
}

static bool next_jxl_row(gb_decoder *decoder, gb_row *row) {
    jxl_state *state = decoder->state;
    return (state->raster.pixels || decode(decoder)) && gb_next_raster_row(decoder, &state->raster, row);
}

static void close_jxl(gb_decoder *decoder) {
    jxl_state *state = decoder->state;
    if (state->jxl) api.JxlDecoderDestroy(state->jxl);
    free(state->piece);
    free(state->profile);
    free(state->pixels);
}

bool gb_jxl_reaches_last_frame(gb_decoder *decoder) {
    jxl_state *state = decoder->state;
    // With no pixels asked for, the library goes from one frame's header to the next.
    api.JxlDecoderReset(state->jxl);
    api.JxlDecoderSubscribeEvents(state->jxl, JXL_DEC_FRAME);
    state->position = 0;
    unsigned status = JXL_DEC_NEED_MORE_INPUT;
    while (status == JXL_DEC_FRAME || (status == JXL_DEC_NEED_MORE_INPUT && feed(decoder, true)))
        status = api.JxlDecoderProcessInput(state->jxl);
    return status != JXL_DEC_NEED_MORE_INPUT;
}

size_t gb_jxl_decompress(const uint8_t *data, size_t size, uint8_t *output, size_t room) {
    // Brotli's library loads as a dependency of libjxl. Its function returns 1 for success.
    int (*decompress)(size_t, const uint8_t *, size_t *, uint8_t *) =
        dlsym(library_handle, "BrotliDecoderDecompress");
    return decompress && decompress(size, data, &room, output) == 1 ? room : 0;
}

gb_availability gb_jxl_load(void) { return open_library(); }
gb_codec gb_jxl_codec(void) { return (gb_codec){sizeof(jxl_state), open_jxl, next_jxl_row, close_jxl}; }
