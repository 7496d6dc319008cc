// HEVC pictures through libde265.
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "gb_hevc.h"

#ifdef GB_CHECK_DECLARATIONS
#include <libde265/de265.h>
#endif

struct de265_image;

GB_STRUCT(de265_image_spec) {
    unsigned format;
    int width, height;
};
GB_CHECK_FIELD(de265_image_spec, height);

GB_STRUCT(de265_image_allocation) {
    int (*get_buffer)(void *context, struct de265_image_spec *, struct de265_image *, void *user);
    void (*release_buffer)(void *context, struct de265_image *, void *user);
};
GB_CHECK_FIELD(de265_image_allocation, release_buffer);

GB_CONSTANT(DE265_OK, 0);
GB_CONSTANT(DE265_ERROR_OUT_OF_MEMORY, 7);
GB_CONSTANT(DE265_ERROR_WAITING_FOR_INPUT_DATA, 13);
GB_CONSTANT(DE265_DECODER_PARAM_DISABLE_DEBLOCKING, 7);
GB_CONSTANT(DE265_DECODER_PARAM_DISABLE_SAO, 8);
GB_CONSTANT(de265_chroma_mono, 0);

void *de265_new_decoder(void);
unsigned de265_free_decoder(void *context);
void de265_set_parameter_bool(void *context, unsigned parameter, int value);
void de265_set_image_allocation_functions(void *context, struct de265_image_allocation *, void *user);
void de265_set_image_plane(struct de265_image *, int plane, void *memory, int stride, void *user);
void *de265_get_image_plane_user_data(const struct de265_image *, int plane);
unsigned de265_push_data(void *context, const void *data, int size, int64_t time, void *user);
void de265_push_end_of_NAL(void *context);
unsigned de265_flush_data(void *context);
unsigned de265_decode(void *context, int *has_more);
unsigned de265_get_warning(void *context);
const struct de265_image *de265_peek_next_picture(void *context);
unsigned de265_get_chroma_format(const struct de265_image *);
int de265_get_image_width(const struct de265_image *, int plane);
int de265_get_image_height(const struct de265_image *, int plane);
int de265_get_bits_per_pixel(const struct de265_image *, int plane);
const uint8_t *de265_get_image_plane(const struct de265_image *, int plane, int *stride);

#define FUNCTIONS(X)                        \
    X(de265_new_decoder)                    \
    X(de265_free_decoder)                   \
    X(de265_set_parameter_bool)             \
    X(de265_set_image_allocation_functions) \
    X(de265_set_image_plane)                \
    X(de265_get_image_plane_user_data)      \
    X(de265_push_data)                      \
    X(de265_push_end_of_NAL)                \
    X(de265_flush_data)                     \
    X(de265_decode)                         \
    X(de265_get_warning)                    \
    X(de265_peek_next_picture)              \
    X(de265_get_chroma_format)              \
    X(de265_get_image_width)                \
    X(de265_get_image_height)               \
    X(de265_get_bits_per_pixel)             \
    X(de265_get_image_plane)
GB_LIBRARY(FUNCTIONS, GB_FILE("de265", 0))

// libde265's vector code reads and writes a little past the end of a row.
enum { ALIGNMENT = 64 };

// libde265 does not report a slice that ends early, and leaves the rest of the picture untouched. So each
// luma block starts with a sentinel, which decoding overwrites. A slice holds whole blocks of this size.
enum { BLOCK_SIDE = 16 };
static const uint8_t undecoded_mark[8] = {0xe7, 0x03, 0x1c, 0xf9, 0x92, 0x40, 0x2b, 0xd6};

typedef struct {
    uint8_t *samples;
    int width, height, stride, sample_size;
} luma_plane;

typedef struct {
    void *context;    // A fresh one for each picture, so that nothing of one can show in the next.
    void *keeper;     // Never used. It keeps libde265 from rebuilding its shared tables for each context.
    luma_plane luma;  // The latest picture's luma, before any crop.
} de265_state;

static uint8_t *block_at(luma_plane luma, int x, int y) {
    return luma.samples + (size_t)y * (size_t)luma.stride + x * luma.sample_size;
}

static void mark_blocks(luma_plane luma) {
    for (int y = 0; y < luma.height; y += BLOCK_SIDE)
        for (int x = 0; x < luma.width; x += BLOCK_SIDE)
            memcpy(block_at(luma, x, y), undecoded_mark, sizeof undecoded_mark);
}

static bool has_marked_block(luma_plane luma) {
    for (int y = 0; y < luma.height; y += BLOCK_SIDE)
        for (int x = 0; x < luma.width; x += BLOCK_SIDE)
            if (memcmp(block_at(luma, x, y), undecoded_mark, sizeof undecoded_mark) == 0) return true;
    return false;
}

static int sample_size_of(const struct de265_image *image, int plane) {
    return api.de265_get_bits_per_pixel(image, plane) > 8 ? 2 : 1;
}

// Allocates zeroed planes. The library's own would hold whatever was in that memory before.
static int get_buffer(void *context, struct de265_image_spec *spec, struct de265_image *image, void *user) {
    (void)context;
    unsigned format = api.de265_get_chroma_format(image);
    int count = format == de265_chroma_mono ? 1 : 3;
    void *memory[3] = {0};
    int strides[3] = {0};
    bool has_all = true;
    for (int plane = 0; plane < count; plane++) {
        // Formats 1, 2 and 3 are 4:2:0, 4:2:2 and 4:4:4.
        int width = plane > 0 && format < 3 ? (spec->width + 1) / 2 : spec->width;
        int height = plane > 0 && format == 1 ? (spec->height + 1) / 2 : spec->height;
        strides[plane] = (width + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT * sample_size_of(image, plane);
        memory[plane] = calloc((size_t)height + 1, (size_t)strides[plane]);
        has_all &= memory[plane] != NULL;
    }
    for (int plane = 0; plane < 3; plane++) {
        if (!has_all)
            free(memory[plane]);
        else if (plane < count)
            api.de265_set_image_plane(image, plane, memory[plane], strides[plane], memory[plane]);
    }
    if (!has_all) return false;
    de265_state *state = user;
    state->luma = (luma_plane){memory[0], spec->width, spec->height, strides[0], sample_size_of(image, 0)};
    mark_blocks(state->luma);
    return true;
}

static void release_buffer(void *context, struct de265_image *image, void *user) {
    (void)context, (void)user;
    int count = api.de265_get_chroma_format(image) == de265_chroma_mono ? 1 : 3;
    for (int plane = 0; plane < count; plane++) free(api.de265_get_image_plane_user_data(image, plane));
}

static void *open_decoder(void) {
    de265_state *state = calloc(1, sizeof *state);
    if (state) state->keeper = api.de265_new_decoder();
    return state;
}

static void close_decoder(void *pointer) {
    de265_state *state = pointer;
    if (state->context) api.de265_free_decoder(state->context);
    if (state->keeper) api.de265_free_decoder(state->keeper);
    free(state);
}

static bool take_planes(const struct de265_image *image, bool has_chroma, gb_planes *planes) {
    if (has_chroma != (api.de265_get_chroma_format(image) != de265_chroma_mono)) return false;
    for (int plane = 0; plane < (has_chroma ? 3 : 1); plane++) {
        int width = plane > 0 ? planes->width >> planes->chroma_shift_x : planes->width;
        int height = plane > 0 ? planes->height >> planes->chroma_shift_y : planes->height;
        planes->samples[plane] = api.de265_get_image_plane(image, plane, &planes->strides[plane]);
        if (!planes->samples[plane] || api.de265_get_bits_per_pixel(image, plane) != planes->bits ||
            api.de265_get_image_width(image, plane) != width ||
            api.de265_get_image_height(image, plane) != height)
            return false;
    }
    return true;
}

// Decodes every slice, and stops short of the filters, which wait for the end of the stream.
static unsigned decode_slices(void *context, const uint8_t *stream, int size) {
    unsigned status = api.de265_push_data(context, stream, size, 0, NULL);
    api.de265_push_end_of_NAL(context);
    for (int has_more = 1; has_more && status == DE265_OK;) status = api.de265_decode(context, &has_more);
    return status == DE265_ERROR_WAITING_FOR_INPUT_DATA ? DE265_OK : status;
}

static gb_outcome decode(void *pointer, const uint8_t *stream, size_t size, gb_hevc_request request,
                         gb_planes *planes) {
    de265_state *state = pointer;
    if (state->context) api.de265_free_decoder(state->context);
    void *context = state->context = api.de265_new_decoder();
    if (!context || size > INT32_MAX) return GB_NO_MEMORY;
    state->luma = (luma_plane){0};
    api.de265_set_image_allocation_functions(
        context, &(struct de265_image_allocation){get_buffer, release_buffer}, state);

    // libde265 uses our planes only if a picture starts with the SAO (sample adaptive offset) filter off. It
    // then applies that filter in place.
    api.de265_set_parameter_bool(context, DE265_DECODER_PARAM_DISABLE_SAO, true);
    unsigned status = decode_slices(context, stream, (int)size);
    api.de265_set_parameter_bool(context, DE265_DECODER_PARAM_DISABLE_DEBLOCKING, request.skips_filters);
    api.de265_set_parameter_bool(context, DE265_DECODER_PARAM_DISABLE_SAO, request.skips_filters);
    if (status == DE265_OK) status = api.de265_flush_data(context);
    for (int has_more = 1; has_more && status == DE265_OK && !api.de265_peek_next_picture(context);)
        status = api.de265_decode(context, &has_more);
    if (status == DE265_ERROR_OUT_OF_MEMORY) return GB_NO_MEMORY;
    // libde265 decodes on past most damage, and only leaves a warning.
    const struct de265_image *image = api.de265_peek_next_picture(context);
    if (status != DE265_OK || !image || api.de265_get_warning(context) != DE265_OK) return GB_CORRUPT;
    if (!state->luma.samples || has_marked_block(state->luma)) return GB_CORRUPT;
    return take_planes(image, request.has_chroma, planes) ? GB_FINE : GB_CORRUPT;
}

gb_availability gb_de265_load(void) { return open_library(); }
gb_hevc gb_de265_hevc(void) { return (gb_hevc){open_decoder, decode, close_decoder}; }
