// Finds the largest JPEG in a camera's raw file, and its orientation, through LibRaw. It delivers no rows.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "codec.h"

#if __has_include(<libraw/libraw.h>)
#include <libraw/libraw.h>

#define FUNCTIONS(X)                \
    X(libraw_init)                  \
    X(libraw_close)                 \
    X(libraw_open_file)             \
    X(libraw_open_buffer)           \
    X(libraw_set_dataerror_handler) \
    X(libraw_unpack_thumb)          \
    X(libraw_dcraw_make_mem_thumb)  \
    X(libraw_dcraw_clear_mem)       \
    X(libraw_strerror)
// LibRaw's thread-safe builds. The one field that is read, `sizes.flip`, has the same offset in all.
GB_LIBRARY(FUNCTIONS, GB_FILE("raw_r", 25), GB_FILE("raw_r", 24), GB_FILE("raw_r", 23), GB_FILE("raw_r", 20))

typedef struct {
    libraw_processed_image_t *preview;
} raw_state;

// LibRaw reads a file by itself, so that the sensor's data is never loaded.
static int open_source(libraw_data_t *raw, const gb_source *source) {
    if (source->bytes) return api.libraw_open_buffer(raw, (void *)source->bytes, (size_t)source->size);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", source->descriptor);
    return api.libraw_open_file(raw, path);
}

static bool fail(gb_decoder *decoder, int error) {
    if (error == LIBRAW_UNSUFFICIENT_MEMORY || error == ENOMEM) return gb_fail_for_memory(decoder);
    if (error == LIBRAW_IO_ERROR) return gb_fail(decoder, GB_ENDS_EARLY, "the data ends early");
    if (error == LIBRAW_FILE_UNSUPPORTED)
        return gb_fail(decoder, GB_UNSUPPORTED, "it is damaged, or newer than the installed LibRaw");
    if (error == LIBRAW_NO_THUMBNAIL || error == LIBRAW_UNSUPPORTED_THUMBNAIL)
        return gb_fail(decoder, GB_UNSUPPORTED, "it has no preview that can be shown; export a JPEG");
    return gb_fail(decoder, GB_CORRUPT, "%s", api.libraw_strerror(error));
}

// The length of what LibRaw may have put before a JPEG's own bytes: the start marker and an Exif segment.
static size_t added_length(const libraw_processed_image_t *preview) {
    const uint8_t *data = preview->data;
    if (preview->data_size < 6) return 0;
    bool has_exif = data[2] == 0xff && data[3] == 0xe1;
    return has_exif ? 4 + (size_t)(data[4] << 8 | data[5]) : 2;
}

// LibRaw reads past the end of a truncated file, and leaves the rest of the embedded preview uninitialized,
// so it may show part of another picture. LibRaw gives no offset, so the file is searched for all of it.
static bool check_in_file(gb_decoder *decoder, const libraw_processed_image_t *preview) {
    size_t added = added_length(preview);
    if (added >= preview->data_size) return fail(decoder, LIBRAW_IO_ERROR);
    size_t length = preview->data_size - added;
    size_t step = length + (1 << 16);
    uint8_t *piece = malloc(step + length);
    if (!piece) return gb_fail_for_memory(decoder);
    bool is_found = false;
    for (int64_t position = 0; !is_found && position < decoder->end; position += (int64_t)step) {
        size_t size = gb_read_at(decoder, position, piece, step + length);
        is_found = memmem(piece, size, preview->data + added, length) != NULL;
    }
    free(piece);
    return is_found || fail(decoder, LIBRAW_IO_ERROR);
}

static bool open_raw(gb_decoder *decoder) {
    static const int orientation_of_flip[8] = {1, 2, 4, 3, 5, 8, 6, 7};
    raw_state *state = decoder->state;
    libraw_data_t *raw = api.libraw_init(0);
    if (!raw) return gb_fail_for_memory(decoder);
    // LibRaw's default handler would print.
    api.libraw_set_dataerror_handler(raw, NULL, NULL);
    int error = open_source(raw, decoder->source);
    if (!error) error = api.libraw_unpack_thumb(raw);
    const libraw_processed_image_t *preview = state->preview =
        error ? NULL : api.libraw_dcraw_make_mem_thumb(raw, &error);
    int orientation = orientation_of_flip[raw->sizes.flip & 7];
    api.libraw_close(raw);
    if (!preview) return fail(decoder, error);
    decoder->picture.orientation = orientation;
    return preview->type != LIBRAW_IMAGE_JPEG || check_in_file(decoder, preview);
}

const uint8_t *gb_raw_jpeg(gb_decoder *decoder, size_t *size) {
    const libraw_processed_image_t *preview = ((raw_state *)decoder->state)->preview;
    *size = preview->type == LIBRAW_IMAGE_JPEG ? preview->data_size : 0;
    return preview->data;
}

static void close_raw(gb_decoder *decoder) {
    api.libraw_dcraw_clear_mem(((raw_state *)decoder->state)->preview);
}

gb_availability gb_raw_load(void) { return open_library(); }
gb_codec gb_raw_codec(void) { return (gb_codec){sizeof(raw_state), open_raw, NULL, close_raw}; }
#else
gb_availability gb_raw_load(void) { return GB_NOT_BUILT; }
gb_codec gb_raw_codec(void) { return (gb_codec){0}; }
const uint8_t *gb_raw_jpeg(gb_decoder *decoder, size_t *size) { return (void)decoder, (void)size, NULL; }
#endif
