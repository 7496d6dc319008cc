// An AVIF's primary picture, or its first frame, through libavif.
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "avif_version.h"
#include "codec.h"

#ifdef FILE_VERSION
#define FUNCTIONS(X)           \
    X(avifDecoderCreate)       \
    X(avifDecoderDestroy)      \
    X(avifDecoderSetIO)        \
    X(avifDecoderParse)        \
    X(avifDecoderNextImage)    \
    X(avifRGBImageSetDefaults) \
    X(avifImageYUVToRGB)       \
    X(avifResultToString)      \
    X(avifCodecName)
GB_LIBRARY(FUNCTIONS, GB_FILE("avif", FILE_VERSION))

typedef struct {
    avifIO io;
    avifDecoder *avif;
    uint8_t *piece, *pixels;
    gb_area crop;
    int64_t full_width, full_height;
    bool checks_frames;
    gb_raster raster;
} avif_state;

static avifResult read_bytes(avifIO *io, uint32_t flags, uint64_t offset, size_t size, avifROData *output) {
    (void)flags;
    gb_decoder *decoder = io->data;
    avif_state *state = decoder->state;
    if (offset > io->sizeHint) return AVIF_RESULT_TRUNCATED_DATA;
    if (size > io->sizeHint - offset) size = io->sizeHint - offset;
    free(state->piece);
    if (!(state->piece = malloc(size + 1))) return AVIF_RESULT_IO_ERROR;
    *output = (avifROData){state->piece, gb_read_at(decoder, (int64_t)offset, state->piece, size)};
    // An animation's frames are not HEIF items, so this is the first chance to check their size.
    if (state->checks_frames &&
        gb_av1_exceeds(output->data, output->size, state->full_width, state->full_height)) {
        gb_fail(decoder, GB_CORRUPT, "its picture is larger than its header says");
        return AVIF_RESULT_IO_ERROR;
    }
    return AVIF_RESULT_OK;
}

static bool check(gb_decoder *decoder, avifResult result) {
    if (result == AVIF_RESULT_OK) return true;
    const char *detail = ((avif_state *)decoder->state)->avif->diag.error;
    if (result == AVIF_RESULT_NO_CODEC_AVAILABLE)
        return gb_fail(decoder, GB_NO_PLUGIN, "cannot read AVIF: the installed libavif has no AV1 decoder");
    if (result == AVIF_RESULT_OUT_OF_MEMORY || strstr(detail, "Memory allocation"))
        return gb_fail_for_memory(decoder);
    if (strstr(detail, "too large"))
        return gb_fail(decoder, GB_TOO_LARGE, "it is past libavif's limit: %s", detail);
    bool is_cut = result == AVIF_RESULT_TRUNCATED_DATA || strstr(detail, "runcated");
    return gb_fail(decoder, is_cut ? GB_ENDS_EARLY : GB_CORRUPT, "%s",
                   *detail ? detail : api.avifResultToString(result));
}

// The Exif orientation for the file's transforms, which rotate counterclockwise and then mirror.
static int orientation_of(const avifImage *image) {
    static const int by_mirror_and_angle[3][4] = {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}};
    int mirror = image->transformFlags & AVIF_TRANSFORM_IMIR ? 1 + (image->imir.MIRROR_FIELD & 1) : 0;
    return by_mirror_and_angle[mirror]
                              [image->transformFlags & AVIF_TRANSFORM_IROT ? image->irot.angle & 3 : 0];
}

// The crop in the clean aperture box: a size and a center offset, as fractions. Ignored if it does not fit.
static gb_area crop_of(const avifImage *image) {
    const avifCleanApertureBox *box = &image->clap;
    gb_area whole = {0, 0, image->width, image->height};
    if (!(image->transformFlags & AVIF_TRANSFORM_CLAP) || !box->widthD || !box->heightD || !box->horizOffD ||
        !box->vertOffD)
        return whole;
    gb_area crop = {0, 0, box->widthN / box->widthD, box->heightN / box->heightD};
    crop.x =
        (int64_t)((double)(whole.width - crop.width) / 2 + (double)(int32_t)box->horizOffN / box->horizOffD);
    crop.y =
        (int64_t)((double)(whole.height - crop.height) / 2 + (double)(int32_t)box->vertOffN / box->vertOffD);
    bool fits = crop.x >= 0 && crop.y >= 0 && crop.x + crop.width <= whole.width &&
                crop.y + crop.height <= whole.height;
    return fits && crop.width > 0 && crop.height > 0 ? crop : whole;
}

static void describe_color(gb_picture *picture, const avifImage *image) {
    picture->profile = image->icc.data;
    picture->profile_size = image->icc.size;
    picture->primaries = image->colorPrimaries;
    picture->transfer = image->transferCharacteristics;
    picture->widens_gray = image->yuvFormat == AVIF_PIXEL_FORMAT_YUV400;
}

// Measured peak memory per pixel, including the RGB picture. libaom keeps several frames, in 16 bits whatever
// the depth, and alpha has a decoder of its own.
static int64_t bytes_a_pixel(const avifDecoder *avif) {
    enum { SUBSAMPLED = 18, FULL_CHROMA = 26, ALPHA = 12, DEEP = 6 };
    avifPixelFormat format = avif->image->yuvFormat;
    bool is_subsampled = format == AVIF_PIXEL_FORMAT_YUV420 || format == AVIF_PIXEL_FORMAT_YUV400;
    return (is_subsampled ? SUBSAMPLED : FULL_CHROMA) + (avif->alphaPresent ? ALPHA : 0) +
           (avif->image->depth > 8 ? DEEP : 0);
}

static bool open_avif(gb_decoder *decoder) {
    avif_state *state = decoder->state;
    avifDecoder *avif = state->avif = api.avifDecoderCreate();
    if (!avif) return gb_fail_for_memory(decoder);
    state->io = (avifIO){.read = read_bytes, .sizeHint = (uint64_t)decoder->end, .data = decoder};
    avif->ignoreExif = avif->ignoreXMP = AVIF_TRUE;
    avif->strictFlags = AVIF_STRICT_DISABLED;
    // dav1d, the default, prints about damaged files, and libavif has no way to stop it.
    if (api.avifCodecName(AVIF_CODEC_CHOICE_AOM, AVIF_CODEC_FLAG_CAN_DECODE))
        avif->codecChoice = AVIF_CODEC_CHOICE_AOM;
    api.avifDecoderSetIO(avif, &state->io);
    if (!check(decoder, api.avifDecoderParse(avif))) return false;
    state->crop = crop_of(avif->image);
    state->full_width = avif->image->width;
    state->full_height = avif->image->height;
    decoder->picture = (gb_picture){
        .width = state->crop.width,
        .height = state->crop.height,
        .coded_width = state->full_width,
        .coded_height = state->full_height,
        .model = GB_RGB,
        .orientation = orientation_of(avif->image),
        .is_animated = avif->imageCount > 1,
        .working_bytes = state->full_width * state->full_height * bytes_a_pixel(avif),
    };
    describe_color(&decoder->picture, avif->image);
    return true;
}

static bool decode(gb_decoder *decoder) {
    avif_state *state = decoder->state;
    state->checks_frames = decoder->settings.has_tracks;
    if (!check(decoder, api.avifDecoderNextImage(state->avif))) return false;
    const avifImage *image = state->avif->image;
    if (image->width != state->full_width || image->height != state->full_height)
        return gb_fail(decoder, GB_CORRUPT, "its picture is not the size that its header gives");
    avifRGBImage rgb;
    api.avifRGBImageSetDefaults(&rgb, image);
    rgb.format = image->alphaPlane ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    uint32_t pixel_bytes = (image->alphaPlane ? 4u : 3u) * (image->depth > 8 ? 2u : 1u);
    rgb.rowBytes = image->width * pixel_bytes;
    if (!(rgb.pixels = state->pixels = calloc(rgb.rowBytes, image->height)))
        return gb_fail_for_memory(decoder);
    if (api.avifImageYUVToRGB(image, &rgb) != AVIF_RESULT_OK)
        return gb_fail(decoder, GB_UNSUPPORTED, "libavif cannot convert matrix coefficients %d",
                       image->matrixCoefficients);
    describe_color(&decoder->picture, image);
    decoder->picture.alpha = image->alphaPlane ? GB_STRAIGHT_ALPHA : GB_OPAQUE;
    decoder->picture.bits = (int)image->depth;
    state->raster = (gb_raster){
        .pixels = rgb.pixels + state->crop.y * rgb.rowBytes + state->crop.x * pixel_bytes,
        .stride = rgb.rowBytes,
        .row_size = (size_t)state->crop.width * pixel_bytes,
    };
    return true;
}

static bool next_avif_row(gb_decoder *decoder, gb_row *row) {
    avif_state *state = decoder->state;
    return (state->raster.pixels || decode(decoder)) && gb_next_raster_row(decoder, &state->raster, row);
}

static void close_avif(gb_decoder *decoder) {
    avif_state *state = decoder->state;
    if (state->avif) api.avifDecoderDestroy(state->avif);
    free(state->piece);
    free(state->pixels);
}

gb_availability gb_avif_load(void) { return open_library(); }
gb_codec gb_avif_codec(void) { return (gb_codec){sizeof(avif_state), open_avif, next_avif_row, close_avif}; }
int gb_avif_file_version(void) { return FILE_VERSION; }
#else
gb_availability gb_avif_load(void) { return GB_NOT_BUILT; }
gb_codec gb_avif_codec(void) { return (gb_codec){0}; }
int gb_avif_file_version(void) { return 0; }
#endif
