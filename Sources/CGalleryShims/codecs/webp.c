// One WebP frame through libwebp: its VP8L chunk, or its VP8 chunk with any ALPH chunk before it.
#include <math.h>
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
    int columns, rows;  // Of the grid of samples.
    uint64_t random;
    uint8_t *samples;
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
    // The size is in the header of the pixels' own chunk, which follows the alpha.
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

// Sampling decodes to YUV, and converts one pixel of each cell of a grid. That spares
// upsampling and converting the rest. Unlike shrinking before the conversion, it sees how single pixels clip.
// With this many samples, even black and white noise has a standard error under 0.2 levels.
enum { SAMPLES = 450000 };

static bool open_for_sampling(gb_decoder *decoder) {
    webp_state *state = decoder->state;
    if (!open_webp(decoder)) return false;
    double cell = sqrt((double)(decoder->picture.width * decoder->picture.height) / SAMPLES);
    state->columns = (int)ceil((double)decoder->picture.width / cell);
    state->rows = (int)ceil((double)decoder->picture.height / cell);
    state->config.options.bypass_filtering = decoder->settings.skips_loop_filter;
    decoder->picture.working_bytes /= 4;
    return cell >= 2 && state->config.input.format == 1 && decoder->picture.alpha == GB_OPAQUE;
}

// Interpolates chroma as libwebp does: 3 parts of the nearest sample to 1 of the next, in each direction.
static int chroma_at(const uint8_t *plane, int stride, int x, int y, int other_x, int other_y) {
    const uint8_t *near = plane + (int64_t)(y / 2) * stride, *far = plane + (int64_t)(other_y / 2) * stride;
    return (9 * near[x / 2] + 3 * near[other_x / 2] + 3 * far[x / 2] + far[other_x / 2] + 8) / 16 - 128;
}

// These are written to compile without branches, which random places would defeat.
static int clamped(int value, int highest) {
    value = value < 0 ? 0 : value;
    return value > highest ? highest : value;
}

static int neighbor(int index, int count) { return clamped(index + 2 * (index & 1) - 1, count - 1); }

static uint8_t level(int fixed) { return (uint8_t)clamped(fixed >> 16, 255); }

static bool next_sample_row(gb_decoder *decoder, gb_row *row) {
    webp_state *state = decoder->state;
    if (!state->samples) {
        if (!(state->samples = malloc(3 * (size_t)state->columns))) return gb_fail_for_memory(decoder);
        if (!decode(decoder, MODE_YUV)) return false;
    }
    if (state->raster.next_y == state->rows) return false;
    const WebPYUVABuffer planes = state->config.output.u.YUVA;
    int width = state->config.output.width, height = state->config.output.height,
        cell_y = state->raster.next_y++;
    // Positions have 16 bits of fraction within a cell, and the steps 16 more.
    uint64_t across = ((uint64_t)width << 16) / (uint64_t)state->columns,
             down = ((uint64_t)height << 16) / (uint64_t)state->rows;
    uint64_t random = state->random;
    uint8_t *pixel = state->samples;
    for (uint64_t cell_x = 0; cell_x < (uint64_t)state->columns; cell_x++, pixel += 3) {
        random = random * 6364136223846793005u + 1442695040888963407u;
        int x = (int)((cell_x << 16 | random >> 48) * across >> 32);
        int y = (int)(((uint64_t)cell_y << 16 | (random >> 32 & 0xffff)) * down >> 32);
        int u = chroma_at(planes.u, planes.u_stride, x, y, neighbor(x, width), neighbor(y, height));
        int v = chroma_at(planes.v, planes.v_stride, x, y, neighbor(x, width), neighbor(y, height));
        // BT.601 with narrow range, in 16-bit fixed point.
        int luma = 76309 * (planes.y[(int64_t)y * planes.y_stride + x] - 16) + (1 << 15);
        pixel[0] = level(luma + 104597 * v), pixel[1] = level(luma - 25675 * u - 53279 * v),
        pixel[2] = level(luma + 132201 * u);
    }
    state->random = random;
    *row = (gb_row){state->samples, state->columns, 0, cell_y, 1, 3 * (size_t)state->columns};
    return true;
}

static void close_webp(gb_decoder *decoder) {
    webp_state *state = decoder->state;
    api.WebPFreeDecBuffer(&state->config.output);
    free(state->samples);
}

gb_codec gb_webp_sampling_codec(void) {
    return (gb_codec){sizeof(webp_state), open_for_sampling, next_sample_row, close_webp};
}
gb_availability gb_webp_load(void) { return open_library(); }
gb_codec gb_webp_codec(void) { return (gb_codec){sizeof(webp_state), open_webp, next_webp_row, close_webp}; }
#else
gb_availability gb_webp_load(void) { return GB_NOT_BUILT; }
gb_codec gb_webp_codec(void) { return (gb_codec){0}; }
gb_codec gb_webp_sampling_codec(void) { return (gb_codec){0}; }
#endif
