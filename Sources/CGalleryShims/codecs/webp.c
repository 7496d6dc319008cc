// One WebP frame through libwebp: its VP8L chunk, or its VP8 chunk with any ALPH chunk before it.
#include <stdlib.h>

#include "../support/library.h"
#include "codec.h"

#if __has_include(<webp/decode.h>)
#include <webp/decode.h>

#define FUNCTIONS(X) X(WebPInitDecoderConfigInternal) X(WebPGetFeaturesInternal) X(WebPDecode) X(WebPFreeDecBuffer)
GB_LIBRARY(FUNCTIONS, GB_FILE("webp", 7))

typedef struct {
    WebPDecoderConfig config;
    gb_raster raster;
} webp_state;

static bool check(gb_decoder *decoder, VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) return gb_fail_for_memory(decoder);
    return status == VP8_STATUS_OK || gb_fail(decoder, GB_CORRUPT, "libwebp cannot decode it (status %d)", status);
}

static bool open_webp(gb_decoder *decoder) {
    WebPDecoderConfig *config = &((webp_state *)decoder->state)->config;
    if (!api.WebPInitDecoderConfigInternal(config, WEBP_DECODER_ABI_VERSION))
        return gb_fail(decoder, GB_NO_PLUGIN, "the installed libwebp does not match this build");
    // The size is in the header of the pixels' own chunk, which follows the alpha.
    uint8_t head[32] = {0};
    int64_t position = decoder->start;
    gb_read(decoder, &position, head, sizeof head);
    bool has_alpha_chunk = head[0] == 'A';
    if (has_alpha_chunk) {
        int64_t size = head[4] | head[5] << 8 | head[6] << 16 | (int64_t)head[7] << 24;
        position = decoder->start + 8 + size + (size & 1);
        gb_read(decoder, &position, head, sizeof head);
    }
    if (!check(decoder, api.WebPGetFeaturesInternal(head, sizeof head, &config->input, WEBP_DECODER_ABI_VERSION)))
        return false;
    int64_t width = config->input.width, height = config->input.height;
    decoder->picture = (gb_picture){
        .width = width, .height = height, .model = GB_RGB, .bits = 8,
        .alpha = has_alpha_chunk || config->input.has_alpha ? GB_STRAIGHT_ALPHA : GB_OPAQUE,
        .working_bytes = width * height * 8 + decoder->end - decoder->start,
    };
    return true;
}

static bool decode(gb_decoder *decoder, WEBP_CSP_MODE mode) {
    WebPDecoderConfig *config = &((webp_state *)decoder->state)->config;
    int64_t position = decoder->start;
    size_t size = (size_t)(decoder->end - position);
    uint8_t *data = malloc(size);
    if (!data) return gb_fail_for_memory(decoder);
    config->output.colorspace = mode;
    VP8StatusCode status = api.WebPDecode(data, gb_read(decoder, &position, data, size), config);
    free(data);
    if (!check(decoder, status)) return false;
    return (config->output.width == decoder->picture.width && config->output.height == decoder->picture.height) ||
           gb_fail(decoder, GB_CORRUPT, "its chunks disagree about its size");
}

static bool next_webp_row(gb_decoder *decoder, gb_row *row) {
    webp_state *state = decoder->state;
    if (!state->raster.pixels) {
        if (!decode(decoder, decoder->picture.alpha == GB_OPAQUE ? MODE_RGB : MODE_RGBA)) return false;
        state->raster = (gb_raster){state->config.output.u.RGBA.rgba, state->config.output.u.RGBA.stride, 0};
    }
    return gb_next_raster_row(decoder, &state->raster, row);
}

static void close_webp(gb_decoder *decoder) { api.WebPFreeDecBuffer(&((webp_state *)decoder->state)->config.output); }

gb_availability gb_webp_load(void) { return open_library(); }
gb_codec gb_webp_codec(void) { return (gb_codec){sizeof(webp_state), open_webp, next_webp_row, close_webp}; }
#else
gb_availability gb_webp_load(void) { return GB_NOT_BUILT; }
gb_codec gb_webp_codec(void) { return (gb_codec){0}; }
#endif
