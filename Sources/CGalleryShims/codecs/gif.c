// Reads a GIF's first frame a row at a time. giflib reads the blocks before the pixels, and lzw.c the pixels.
#include <stdlib.h>
#include <string.h>

#include "../kernels/lzw.h"
#include "../support/library.h"
#include "codec.h"

#if __has_include(<gif_lib.h>)
#include <gif_lib.h>

#define FUNCTIONS(X)        \
    X(DGifOpen)             \
    X(DGifCloseFile)        \
    X(DGifGetRecordType)    \
    X(DGifGetImageDesc)     \
    X(DGifGetExtension)     \
    X(DGifGetExtensionNext) \
    X(GifErrorString)
GB_LIBRARY(FUNCTIONS, GB_FILE("gif", 7))

typedef struct {
    GifFileType *gif;
    int64_t position;
    bool ran_out, is_blank;
    int transparent_index;
    uint8_t *profile;
    size_t profile_size, profile_capacity;
    int pass, y, rows_left;
    uint8_t palette[256][4];
    uint8_t *indices, *pixels;
    size_t index_count;  // Palette indices that are decoded but not yet delivered.
    gb_lzw lzw;
    uint8_t codes[1 << 15];  // LZW data, without the length byte of each sub-block.
    const uint8_t *next_codes, *codes_end;
    bool has_all_codes;  // Whether the empty sub-block that ends the data has been read.
} gif_state;

static int read_bytes(GifFileType *gif, GifByteType *output, int count) {
    gb_decoder *decoder = gif->UserData;
    gif_state *state = decoder->state;
    int got = (int)gb_read(decoder, &state->position, output, (size_t)count);
    state->ran_out |= got < count;
    return got;
}

static bool fail(gb_decoder *decoder, int error) {
    const char *text = api.GifErrorString(error);
    bool ran_out = ((gif_state *)decoder->state)->ran_out;
    return gb_fail(decoder, ran_out ? GB_ENDS_EARLY : GB_CORRUPT, "%s", text ? text : "unknown error");
}

static bool append_to_profile(gif_state *state, const GifByteType *block) {
    if (state->profile_size + block[0] > state->profile_capacity) {
        uint8_t *larger =
            realloc(state->profile, state->profile_capacity = 2 * state->profile_capacity + 4096);
        if (!larger) return false;
        state->profile = larger;
    }
    memcpy(state->profile + state->profile_size, block + 1, block[0]);
    state->profile_size += block[0];
    return true;
}

// Reads the transparent index or the ICC profile from an extension. Each sub-block starts with its length.
static bool read_extension(gb_decoder *decoder) {
    gif_state *state = decoder->state;
    int code;
    GifByteType *block;
    if (api.DGifGetExtension(state->gif, &code, &block) != GIF_OK) return fail(decoder, state->gif->Error);
    if (!block) return true;
    if (code == GRAPHICS_EXT_FUNC_CODE && block[0] >= 4)
        state->transparent_index = block[1] & 1 ? block[4] : -1;
    bool is_profile =
        code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 && !memcmp(block + 1, "ICCRGBG1012", 11);
    while (block) {
        if (api.DGifGetExtensionNext(state->gif, &block) != GIF_OK) return fail(decoder, state->gif->Error);
        if (block && is_profile && !append_to_profile(state, block)) return gb_fail_for_memory(decoder);
    }
    return true;
}

static bool open_gif(gb_decoder *decoder) {
    gif_state *state = decoder->state;
    int error = 0;
    state->transparent_index = -1;
    GifFileType *gif = state->gif = api.DGifOpen(decoder, read_bytes, &error);
    if (!gif) return fail(decoder, error);
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != IMAGE_DESC_RECORD_TYPE;) {
        if (api.DGifGetRecordType(gif, &record) != GIF_OK) return fail(decoder, gif->Error);
        if (record == TERMINATE_RECORD_TYPE) return gb_fail(decoder, GB_CORRUPT, "it holds no picture");
        if (record == EXTENSION_RECORD_TYPE && !read_extension(decoder)) return false;
    }
    if (api.DGifGetImageDesc(gif) != GIF_OK) return fail(decoder, gif->Error);
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    gb_area frame = {gif->Image.Left, gif->Image.Top, gif->Image.Width, gif->Image.Height};
    // The web's smallest spacer GIFs have no palette, or no pixel data.
    uint8_t first_block_size = 1;
    gb_read_at(decoder, state->position, &first_block_size, 1);
    state->is_blank = frame.width == 1 && frame.height == 1 && (!map || first_block_size == 0);
    if ((!map && !state->is_blank) || frame.width <= 0 || frame.height <= 0)
        return gb_fail(decoder, GB_CORRUPT, "it has no colors or no pixels");
    // As in browsers, an index past the palette is transparent, and the canvas grows to hold the frame.
    for (int i = 0; !state->is_blank && i < map->ColorCount && i < 256; i++) {
        GifColorType color = map->Colors[i];
        memcpy(state->palette[i],
               (uint8_t[]){color.Red, color.Green, color.Blue, i == state->transparent_index ? 0 : 255}, 4);
    }
    // The last byte that giflib read is the LZW minimum code size, which is the bits per pixel.
    uint8_t root_bits = 0;
    gb_read_at(decoder, state->position - 1, &root_bits, 1);
    if (root_bits > 8) return gb_fail(decoder, GB_CORRUPT, "its pixels are over 8 bits");
    gb_lzw_start(&state->lzw, root_bits);
    state->rows_left = gif->Image.Height;
    decoder->picture = (gb_picture){
        .width = gif->SWidth > frame.x + frame.width ? gif->SWidth : frame.x + frame.width,
        .height = gif->SHeight > frame.y + frame.height ? gif->SHeight : frame.y + frame.height,
        .frame = frame,
        .model = GB_RGB,
        .alpha = GB_STRAIGHT_ALPHA,
        .bits = 8,
        .profile = state->profile,
        .profile_size = state->profile_size,
    };
    return true;
}

// Reads as many whole sub-blocks as fit in `codes`, and returns whether it read any.
static bool read_codes(gb_decoder *decoder) {
    gif_state *state = decoder->state;
    size_t size = gb_read_at(decoder, state->position, state->codes, sizeof state->codes), used = 0;
    uint8_t *end = state->codes;
    while (used < size && !state->has_all_codes) {
        size_t length = state->codes[used];
        if (used + 1 + length > size) break;
        memmove(end, state->codes + used + 1, length);
        end += length, used += 1 + length;
        state->has_all_codes = length == 0;
    }
    state->position += (int64_t)used;
    state->next_codes = state->codes, state->codes_end = end;
    return used > 0;
}

static bool read_indices(gb_decoder *decoder, size_t width) {
    gif_state *state = decoder->state;
    uint8_t *end = state->indices + state->index_count;
    for (;;) {
        gb_lzw_status status =
            gb_lzw_decode(&state->lzw, &state->next_codes, state->codes_end, &end, state->indices + width);
        if (status == GB_LZW_ENOUGH) break;
        if (status == GB_LZW_INVALID) return gb_fail(decoder, GB_CORRUPT, "a code is invalid");
        if (status == GB_LZW_ENDED || state->has_all_codes)
            return gb_fail(decoder, GB_CORRUPT, "its pixels end before its picture does");
        if (!read_codes(decoder)) return gb_fail(decoder, GB_CUT, "the data ends early");
    }
    state->index_count = (size_t)(end - state->indices);
    while (state->rows_left == 0 && !state->has_all_codes)
        if (!read_codes(decoder)) return gb_fail(decoder, GB_CUT, "the data ends early");
    return true;
}

static bool next_gif_row(gb_decoder *decoder, gb_row *row) {
    static const int pass_starts[] = {0, 4, 2, 1}, pass_steps[] = {8, 8, 4, 2};
    gif_state *state = decoder->state;
    const GifImageDesc *frame = &state->gif->Image;
    if (state->rows_left-- == 0) return false;
    size_t width = (size_t)frame->Width;
    if (!state->pixels) {
        state->pixels = calloc(5 * width + GB_LZW_OVERSHOOT, 1);
        if (!state->pixels) return gb_fail_for_memory(decoder);
        state->indices = state->pixels + 4 * width;
    }
    if (!state->is_blank) {
        if (!read_indices(decoder, width)) return false;
        uint8_t *pixels = state->pixels, *indices = state->indices;
        for (size_t x = 0; x < width; x++) memcpy(pixels + 4 * x, state->palette[indices[x]], 4);
        memmove(indices, indices + width, state->index_count -= width);
    }
    while (state->y >= frame->Height) state->y = pass_starts[++state->pass];
    *row = (gb_row){state->pixels, frame->Width, 0, state->y, 1, 4 * width};
    state->y += frame->Interlace ? pass_steps[state->pass] : 1;
    return true;
}

static void close_gif(gb_decoder *decoder) {
    gif_state *state = decoder->state;
    if (state->gif) api.DGifCloseFile(state->gif, NULL);
    free(state->profile);
    free(state->pixels);
}

gb_availability gb_gif_load(void) { return open_library(); }
gb_codec gb_gif_codec(void) { return (gb_codec){sizeof(gif_state), open_gif, next_gif_row, close_gif}; }
#else
gb_availability gb_gif_load(void) { return GB_NOT_BUILT; }
gb_codec gb_gif_codec(void) { return (gb_codec){0}; }
#endif
