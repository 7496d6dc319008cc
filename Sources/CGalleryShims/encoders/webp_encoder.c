// Lossy WebP through libwebp. The container is written here, since metadata would take a second library.
#include <string.h>

#include "../support/library.h"
#include "gb_encode.h"

#if __has_include(<webp/encode.h>)
#include <webp/encode.h>

#define FUNCTIONS(X)           \
    X(WebPConfigInitInternal)  \
    X(WebPPictureInitInternal) \
    X(WebPPictureAlloc)        \
    X(WebPPictureFree)         \
    X(WebPMemoryWrite)         \
    X(WebPMemoryWriterClear)   \
    X(WebPEncode)
GB_LIBRARY(FUNCTIONS, GB_FILE("webp", 7))

enum {
    // The default of 4 takes three times as long, for files that are 3% smaller.
    METHOD = 2,
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    FEATURES_SIZE = 10,
    HAS_PROFILE = 0x20,
    HAS_ALPHA = 0x10,
    HAS_EXIF = 0x08,
    HAS_XMP = 0x04,
};

static void write_number(FILE *file, size_t number, int size) {
    for (int i = 0; i < size; i++) fputc((uint8_t)(number >> 8 * i), file);
}

static size_t chunk_size(gb_bytes body) {
    return body.size ? CHUNK_HEADER_SIZE + body.size + body.size % 2 : 0;
}

static void write_chunk(FILE *file, const char *name, gb_bytes body) {
    if (body.size == 0) return;
    fputs(name, file);
    write_number(file, body.size, 4);
    fwrite(body.start, 1, body.size, file);
    if (body.size % 2) fputc(0, file);
}

// Writes an extended WebP: the profile, the picture's chunks from a plain file, and then Exif and XMP.
static void write_extended(FILE *file, const gb_encoding *encoding, gb_bytes plain) {
    bool has_alpha = !memcmp(plain.start + FILE_HEADER_SIZE, "VP8X", 4);
    size_t skipped = FILE_HEADER_SIZE + (has_alpha ? CHUNK_HEADER_SIZE + FEATURES_SIZE : 0);
    size_t metadata = chunk_size(encoding->profile) + chunk_size(encoding->exif) + chunk_size(encoding->xmp);
    size_t features = (encoding->profile.size ? HAS_PROFILE : 0) | (has_alpha ? HAS_ALPHA : 0) |
                      (encoding->exif.size ? HAS_EXIF : 0) | (encoding->xmp.size ? HAS_XMP : 0);
    fputs("RIFF", file);
    write_number(file, strlen("WEBP") + CHUNK_HEADER_SIZE + FEATURES_SIZE + metadata + plain.size - skipped,
                 4);
    fputs("WEBPVP8X", file);
    write_number(file, FEATURES_SIZE, 4);
    write_number(file, features, 4);
    write_number(file, (size_t)encoding->width - 1, 3);
    write_number(file, (size_t)encoding->height - 1, 3);
    write_chunk(file, "ICCP", encoding->profile);
    fwrite(plain.start + skipped, 1, plain.size - skipped, file);
    write_chunk(file, "EXIF", encoding->exif);
    write_chunk(file, "XMP ", encoding->xmp);
}

static int may_go_on(int percent, const WebPPicture *picture) {
    (void)percent;
    return !gb_flag_is_set(picture->user_data);
}

// Copies the planes, scaled to WebP's video range: luma from 16 to 235, and chroma from 16 to 240. libwebp's
// rows have no padding, like ours.
static void fill(const WebPPicture *picture, const gb_encoding *encoding) {
    enum { BLACK = 16, LUMA_STEPS = 219, CHROMA_STEPS = 224, NEUTRAL = 128, WHITE = 255 };
    uint8_t *const outputs[3] = {picture->y, picture->u, picture->v};
    for (int plane = 0; plane < 3; plane++) {
        const uint8_t *restrict input = encoding->channels.colors[plane];
        const uint16_t steps = plane == 0 ? LUMA_STEPS : CHROMA_STEPS;
        const uint16_t offset = (plane == 0 ? BLACK * WHITE : NEUTRAL * (WHITE - CHROMA_STEPS)) + WHITE / 2;
        size_t count =
            gb_plane_side(encoding, plane, picture->width) * gb_plane_side(encoding, plane, picture->height);
        for (size_t i = 0; i < count; i++)
            outputs[plane][i] = (uint8_t)((uint16_t)(input[i] * steps + offset) / WHITE);
    }
    if (picture->a)
        memcpy(picture->a, encoding->channels.alpha, (size_t)picture->width * (size_t)picture->height);
}

static bool encode(const gb_encoding *encoding, FILE *file) {
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter plain = {0};
    if (!api.WebPConfigInitInternal(&config, WEBP_PRESET_DEFAULT, (float)encoding->quality,
                                    WEBP_ENCODER_ABI_VERSION) ||
        !api.WebPPictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION))
        return false;
    config.method = METHOD;
    picture.width = encoding->width;
    picture.height = encoding->height;
    picture.writer = api.WebPMemoryWrite;
    picture.custom_ptr = &plain;
    picture.progress_hook = may_go_on;
    picture.user_data = (void *)encoding->cancellation;
    picture.colorspace = encoding->channels.alpha ? WEBP_YUV420A : WEBP_YUV420;
    if (!api.WebPPictureAlloc(&picture)) return false;
    fill(&picture, encoding);
    bool is_encoded = api.WebPEncode(&config, &picture);
    if (is_encoded && (encoding->profile.size || encoding->exif.size || encoding->xmp.size))
        write_extended(file, encoding, (gb_bytes){plain.mem, plain.size});
    else if (is_encoded)
        fwrite(plain.mem, 1, plain.size, file);
    api.WebPPictureFree(&picture);
    api.WebPMemoryWriterClear(&plain);
    return is_encoded;
}

gb_availability gb_webp_encoder_load(void) { return open_library(); }
gb_encoder gb_webp_encoder(void) { return encode; }
#else
gb_availability gb_webp_encoder_load(void) { return GB_NOT_BUILT; }
gb_encoder gb_webp_encoder(void) { return NULL; }
#endif
