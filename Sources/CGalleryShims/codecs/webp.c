// One WebP frame through libwebp: its VP8L chunk, or its VP8 chunk with any ALPH chunk before it.
#include <stdlib.h>

#include "../support/library.h"
#include "codec.h"

#if __has_include(<webp/decode.h>)
#include <webp/decode.h>

#define FUNCTIONS(X)                 \
    X(WebPInitDecoderConfigInternal) \
    X(WebPGetFeaturesInternal)       \
    X(WebPDecode)                    \
    X(WebPFreeDecBuffer)
GB_LIBRARY(FUNCTIONS, GB_FILE("webp", 7))

typedef struct {
    WebPDecoderConfig config;
    gb_raster raster;
} webp_state;

static bool check(gb_decoder *decoder, VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) return gb_fail_for_memory(decoder);
    return status == VP8_STATUS_OK ||
           gb_fail(decoder, GB_CORRUPT, "libwebp cannot decode it (status %d)", status);
}

static bool open_webp(gb_decoder *decoder) {
    WebPDecoderConfig *config = &((webp_state *)decoder->state)->config;
    if (!api.WebPInitDecoderConfigInternal(config, WEBP_DECODER_ABI_VERSION))
        return gb_fail(decoder, GB_NO_PLUGIN, "the installed libwebp does not match this build");
    // The size is in the header of the VP8 or VP8L chunk, which follows any ALPH chunk.
    uint8_t head[32] = {0};
    int64_t position = 0;
    gb_read(decoder, &position, head, sizeof head);
    bool has_alpha_chunk = head[0] == 'A';
    if (has_alpha_chunk) {
        int64_t size = head[4] | head[5] << 8 | head[6] << 16 | (int64_t)head[7] << 24;
        position = 8 + size + (size & 1);
        gb_read(decoder, &position, head, sizeof head);
    }
    if (!check(decoder,
               api.WebPGetFeaturesInternal(head, sizeof head, &config->input, WEBP_DECODER_ABI_VERSION)))
        return false;
    int64_t width = config->input.width, height = config->input.height;
    decoder->picture = (gb_picture){
        .width = width,
        .height = height,
        .model = GB_RGB,
        .bits = 8,
        .alpha = has_alpha_chunk || config->input.has_alpha ? GB_STRAIGHT_ALPHA : GB_OPAQUE,
        .working_bytes = width * height * 8 + decoder->end,
    };
    return true;
}

static bool decode(gb_decoder *decoder, WEBP_CSP_MODE mode) {
    WebPDecoderConfig *config = &((webp_state *)decoder->state)->config;
    size_t size = (size_t)decoder->end;
    uint8_t *data = malloc(size);
    if (!data) return gb_fail_for_memory(decoder);
    config->output.colorspace = mode;
    VP8StatusCode status = api.WebPDecode(data, gb_read_at(decoder, 0, data, size), config);
    free(data);
    if (!check(decoder, status)) return false;
    return (config->output.width == decoder->picture.width &&
            config->output.height == decoder->picture.height) ||
           gb_fail(decoder, GB_CORRUPT, "its chunks disagree about its size");
}

static bool next_webp_row(gb_decoder *decoder, gb_row *row) {
    webp_state *state = decoder->state;
    if (!state->raster.pixels) {
        if (!decode(decoder, decoder->picture.alpha == GB_OPAQUE ? MODE_RGB : MODE_RGBA)) return false;
        const WebPRGBABuffer *output = &state->config.output.u.RGBA;
        state->raster =
            (gb_raster){.pixels = output->rgba, .stride = output->stride, .row_size = (size_t)output->stride};
    }
    return gb_next_raster_row(decoder, &state->raster, row);
}

bool gb_webp_decode_planes(gb_decoder *decoder, gb_planes *planes) {
    WebPDecoderConfig *config = &((webp_state *)decoder->state)->config;
    config->options.bypass_filtering = decoder->settings.skips_loop_filter;
    if (!decode(decoder, MODE_YUV)) return false;
    const WebPYUVABuffer *output = &config->output.u.YUVA;
    *planes = (gb_planes){
        .samples = {output->y, output->u, output->v},
        .strides = {output->y_stride, output->u_stride, output->v_stride},
        .width = config->output.width,
        .height = config->output.height,
        .bits = 8,
        .chroma_shift_x = 1,
        .chroma_shift_y = 1,
    };
    return true;
}

static void close_webp(gb_decoder *decoder) {
    webp_state *state = decoder->state;
    api.WebPFreeDecBuffer(&state->config.output);
}

gb_availability gb_webp_load(void) { return open_library(); }
gb_codec gb_webp_codec(void) { return (gb_codec){sizeof(webp_state), open_webp, next_webp_row, close_webp}; }
#else
gb_availability gb_webp_load(void) { return GB_NOT_BUILT; }
gb_codec gb_webp_codec(void) { return (gb_codec){0}; }
bool gb_webp_decode_planes(gb_decoder *decoder, gb_planes *planes) {
    return (void)decoder, (void)planes, false;
}
#endif
