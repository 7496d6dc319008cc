// JPEG 2000 through OpenJPEG, which decodes the whole picture at once. It takes version 2.5, because earlier
// ones cannot refuse a truncated file.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "codec.h"

#if __has_include(<openjpeg-2.5/openjpeg.h>)
#include <openjpeg-2.5/openjpeg.h>

#define FUNCTIONS(X)                      \
    X(opj_create_decompress)              \
    X(opj_destroy_codec)                  \
    X(opj_set_error_handler)              \
    X(opj_set_default_decoder_parameters) \
    X(opj_setup_decoder)                  \
    X(opj_decoder_set_strict_mode)        \
    X(opj_read_header)                    \
    X(opj_decode)                         \
    X(opj_image_destroy)                  \
    X(opj_stream_create)                  \
    X(opj_stream_destroy)                 \
    X(opj_stream_set_read_function)       \
    X(opj_stream_set_skip_function)       \
    X(opj_stream_set_seek_function)       \
    X(opj_stream_set_user_data)           \
    X(opj_stream_set_user_data_length)
GB_LIBRARY(FUNCTIONS, GB_FILE("openjp2", 7))

// A sample takes four bytes in the picture, and as many in its tile.
enum { STREAM_BYTES = 1 << 16, BYTES_A_SAMPLE = 8, MOST_CHANNELS = 5 };

typedef struct {
    opj_codec_t *codec;
    opj_stream_t *stream;
    opj_image_t *image;
    int64_t position;
    char complaint[160];
    int channels, y;
    bool is_ycc;
    uint16_t *pixels;
} jp2_state;

static jp2_state *state_of(void *decoder) { return ((gb_decoder *)decoder)->state; }

static OPJ_SIZE_T read_bytes(void *output, OPJ_SIZE_T count, void *decoder) {
    size_t got = gb_read(decoder, &state_of(decoder)->position, output, count);
    return got ? got : (OPJ_SIZE_T)-1;
}

static OPJ_OFF_T skip(OPJ_OFF_T count, void *decoder) { return state_of(decoder)->position += count, count; }

static OPJ_BOOL seek(OPJ_OFF_T position, void *decoder) {
    return state_of(decoder)->position = position, OPJ_TRUE;
}

static void on_error(const char *text, void *decoder) {
    jp2_state *state = state_of(decoder);
    if (!*state->complaint) snprintf(state->complaint, sizeof state->complaint, "%s", text);
}

static bool fail(gb_decoder *decoder) {
    const char *text = state_of(decoder)->complaint;
    if (strstr(text, "nough memory")) return gb_fail_for_memory(decoder);
    bool is_cut = strstr(text, "too short") || strstr(text, "inconsistent with stream length");
    return gb_fail(decoder, is_cut ? GB_ENDS_EARLY : GB_CORRUPT, "%s", *text ? text : "it cannot be decoded");
}

static bool open_jp2(gb_decoder *decoder) {
    jp2_state *state = decoder->state;
    uint8_t first = 0;
    gb_read_at(decoder, 0, &first, 1);
    state->codec = api.opj_create_decompress(first ? OPJ_CODEC_J2K : OPJ_CODEC_JP2);
    state->stream = api.opj_stream_create(STREAM_BYTES, OPJ_TRUE);
    if (!state->codec || !state->stream) return gb_fail_for_memory(decoder);
    api.opj_set_error_handler(state->codec, on_error, decoder);
    api.opj_stream_set_user_data(state->stream, decoder, NULL);
    api.opj_stream_set_user_data_length(state->stream, (OPJ_UINT64)decoder->end);
    api.opj_stream_set_read_function(state->stream, read_bytes);
    api.opj_stream_set_skip_function(state->stream, skip);
    api.opj_stream_set_seek_function(state->stream, seek);
    opj_dparameters_t parameters;
    api.opj_set_default_decoder_parameters(&parameters);
    if (!api.opj_setup_decoder(state->codec, &parameters) ||
        !api.opj_decoder_set_strict_mode(state->codec, OPJ_TRUE) ||
        !api.opj_read_header(state->stream, state->codec, &state->image))
        return fail(decoder);
    const opj_image_t *image = state->image;
    if (image->numcomps > MOST_CHANNELS)
        return gb_fail(decoder, GB_UNSUPPORTED, "%u components", image->numcomps);
    gb_picture *picture = &decoder->picture;
    *picture = (gb_picture){.width = image->x1 - image->x0, .height = image->y1 - image->y0, .bits = 16};
    if (__builtin_mul_overflow(picture->width * image->numcomps * BYTES_A_SAMPLE, picture->height,
                               &picture->working_bytes))
        picture->working_bytes = INT64_MAX;
    return true;
}

// Decodes the picture. Its palette, channel order and color space are known only after that.
static bool decode(gb_decoder *decoder) {
    jp2_state *state = decoder->state;
    gb_picture *picture = &decoder->picture;
    opj_image_t *image = state->image;
    if (!api.opj_decode(state->codec, state->stream, image)) return fail(decoder);
    bool is_lab = image->icc_profile_buf && image->icc_profile_len == 0;
    if (is_lab || image->color_space == OPJ_CLRSPC_EYCC)
        return gb_fail(decoder, GB_UNSUPPORTED, "Lab or e-YCC color");
    picture->model = image->numcomps < 3                                            ? GB_GRAY
                     : image->color_space == OPJ_CLRSPC_CMYK && image->numcomps > 3 ? GB_CMYK
                                                                                    : GB_RGB;
    state->channels = picture->model == GB_GRAY ? 1 : picture->model == GB_RGB ? 3 : 4;
    if ((int)image->numcomps > state->channels)
        picture->alpha =
            image->comps[state->channels++].alpha == 2 ? GB_PREMULTIPLIED_ALPHA : GB_STRAIGHT_ALPHA;
    for (int i = 0; i < state->channels; i++) {
        const opj_image_comp_t *plane = &image->comps[i];
        if (!plane->data || !plane->w || !plane->h || !plane->dx || !plane->dy || plane->prec < 1 ||
            plane->prec > 31)
            return fail(decoder);
    }
    // A bare codestream names no color space, but only YCbCr has its last two planes subsampled.
    state->is_ycc = picture->model == GB_RGB &&
                    (image->color_space == OPJ_CLRSPC_SYCC || image->comps[1].dx > image->comps[0].dx);
    picture->profile = image->icc_profile_buf, picture->profile_size = image->icc_profile_len;
    state->pixels = calloc((size_t)picture->width * MOST_CHANNELS, sizeof *state->pixels);
    return state->pixels || gb_fail_for_memory(decoder);
}

// The sample at a pixel, scaled to 0...1.
static double sample_at(const opj_image_comp_t *plane, uint32_t x, uint32_t y) {
    x /= plane->dx, y /= plane->dy;
    double value =
        plane->data[(size_t)(y < plane->h ? y : plane->h - 1) * plane->w + (x < plane->w ? x : plane->w - 1)];
    return (value + (plane->sgnd ? 1u << (plane->prec - 1) : 0)) / ((1u << plane->prec) - 1);
}

static bool next_jp2_row(gb_decoder *decoder, gb_row *row) {
    jp2_state *state = decoder->state;
    if (state->y == decoder->picture.height || (!state->pixels && !decode(decoder))) return false;
    uint16_t *output = state->pixels;
    for (uint32_t x = 0; x < decoder->picture.width; x++) {
        double values[MOST_CHANNELS];
        for (int i = 0; i < state->channels; i++)
            values[i] = sample_at(&state->image->comps[i], x, (uint32_t)state->y);
        if (state->is_ycc) {
            double luma = values[0], blue = values[1] - 128.0 / 255, red = values[2] - 128.0 / 255;
            values[0] = luma + 1.402 * red;
            values[1] = luma - 0.344136 * blue - 0.714136 * red;
            values[2] = luma + 1.772 * blue;
        }
        for (int i = 0; i < state->channels; i++) *output++ = gb_quantized(values[i]);
    }
    size_t size = (size_t)(output - state->pixels) * sizeof *output;
    *row = (gb_row){state->pixels, (int)decoder->picture.width, 0, state->y++, 1, size};
    return true;
}

static void close_jp2(gb_decoder *decoder) {
    jp2_state *state = decoder->state;
    api.opj_stream_destroy(state->stream);
    api.opj_destroy_codec(state->codec);
    api.opj_image_destroy(state->image);
    free(state->pixels);
}

gb_availability gb_jp2_load(void) { return open_library(); }
gb_codec gb_jp2_codec(void) { return (gb_codec){sizeof(jp2_state), open_jp2, next_jp2_row, close_jp2}; }
#else
gb_availability gb_jp2_load(void) { return GB_NOT_BUILT; }
gb_codec gb_jp2_codec(void) { return (gb_codec){0}; }
#endif
