// AV1 pictures through dav1d.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "gb_av1.h"

#if __has_include(<dav1d/dav1d.h>)
#include <dav1d/dav1d.h>
#endif

// dav1d's structs change with its major version, and before version 6 it had other thread settings.
#if defined(DAV1D_API_VERSION_MAJOR) && DAV1D_API_VERSION_MAJOR >= 6
#define FUNCTIONS(X)               \
    X(dav1d_default_settings)      \
    X(dav1d_open)                  \
    X(dav1d_close)                 \
    X(dav1d_flush)                 \
    X(dav1d_parse_sequence_header) \
    X(dav1d_data_create)           \
    X(dav1d_data_unref)            \
    X(dav1d_send_data)             \
    X(dav1d_get_picture)           \
    X(dav1d_picture_unref)
GB_LIBRARY(FUNCTIONS, GB_FILE("dav1d", DAV1D_API_VERSION_MAJOR))

typedef struct {
    Dav1dContext *context;
    Dav1dPicture picture;
} av1_state;

bool gb_av1_describe(const uint8_t *data, size_t size, gb_av1_format *format) {
    Dav1dSequenceHeader header;
    if (size == 0 || api.dav1d_parse_sequence_header(&header, data, size) != 0) return false;
    *format = (gb_av1_format){
        .width = header.max_width,
        .height = header.max_height,
        .bits = 8 + 2 * header.hbd,
        .chroma_format = (int)header.layout,
        .primaries = (int)header.pri,
        .transfer = (int)header.trc,
        .matrix = (int)header.mtrx,
        .is_full_range = header.color_range,
    };
    return true;
}

void *gb_av1_open(unsigned most_pixels) {
    Dav1dSettings settings;
    api.dav1d_default_settings(&settings);
    settings.n_threads = settings.max_frame_delay = 1;
    settings.all_layers = 0;
    settings.frame_size_limit = most_pixels;
    settings.logger.callback = NULL;
    av1_state *state = calloc(1, sizeof *state);
    if (state && api.dav1d_open(&state->context, &settings) != 0) return free(state), NULL;
    return state;
}

static bool take_planes(const Dav1dPicture *picture, bool has_chroma, gb_planes *planes) {
    int layout = has_chroma ? DAV1D_PIXEL_LAYOUT_I444 - planes->chroma_shift_x - planes->chroma_shift_y
                            : DAV1D_PIXEL_LAYOUT_I400;
    for (int plane = 0; plane < (has_chroma ? 3 : 1); plane++) {
        planes->samples[plane] = picture->data[plane];
        planes->strides[plane] = (int)picture->stride[plane > 0];
    }
    return picture->p.w == planes->width && picture->p.h == planes->height &&
           picture->p.bpc == planes->bits && (int)picture->p.layout == layout;
}

gb_outcome gb_av1_decode(void *pointer, const uint8_t *data, size_t size, bool has_chroma,
                         gb_planes *planes) {
    av1_state *state = pointer;
    api.dav1d_picture_unref(&state->picture);
    api.dav1d_flush(state->context);
    if (size == 0) return GB_CORRUPT;
    Dav1dData input;
    uint8_t *copy = api.dav1d_data_create(&input, size);
    if (!copy) return GB_NO_MEMORY;
    memcpy(copy, data, size);
    int status = api.dav1d_send_data(state->context, &input);
    api.dav1d_data_unref(&input);
    if (status == 0) status = api.dav1d_get_picture(state->context, &state->picture);
    if (status == DAV1D_ERR(ENOMEM)) return GB_NO_MEMORY;
    return status == 0 && take_planes(&state->picture, has_chroma, planes) ? GB_FINE : GB_CORRUPT;
}

void gb_av1_close(void *pointer) {
    av1_state *state = pointer;
    api.dav1d_picture_unref(&state->picture);
    api.dav1d_close(&state->context);
    free(state);
}

gb_availability gb_dav1d_load(void) { return open_library(); }
#else
gb_availability gb_dav1d_load(void) { return GB_NOT_BUILT; }
bool gb_av1_describe(const uint8_t *data, size_t size, gb_av1_format *format) {
    return (void)data, (void)size, (void)format, false;
}
void *gb_av1_open(unsigned most_pixels) { return (void)most_pixels, NULL; }
gb_outcome gb_av1_decode(void *state, const uint8_t *data, size_t size, bool has_chroma, gb_planes *planes) {
    return (void)state, (void)data, (void)size, (void)has_chroma, (void)planes, GB_CORRUPT;
}
void gb_av1_close(void *state) { (void)state; }
#endif
