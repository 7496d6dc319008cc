// AVIF through libavif and libaom. libavif's other encoders print as they work, or start threads.
#include "../codecs/avif_version.h"
#include "../support/library.h"
#include "gb_encode.h"

#ifdef FILE_VERSION
#define FUNCTIONS(X)                     \
    X(avifCodecName)                     \
    X(avifImageCreate)                   \
    X(avifImageDestroy)                  \
    X(avifImageSetProfileICC)            \
    X(avifImageSetMetadataExif)          \
    X(avifImageSetMetadataXMP)           \
    X(avifEncoderSetCodecSpecificOption) \
    X(avifEncoderCreate)                 \
    X(avifEncoderWrite)                  \
    X(avifEncoderDestroy)                \
    X(avifRWDataFree)
GB_LIBRARY(FUNCTIONS, GB_FILE("avif", FILE_VERSION))

enum {
    // Speeds run from 0 to 10. On a large photo, QUICK_SPEED takes under a third of the time, for 2% more
    // bytes. On a small one it saves little time, and on a drawing it takes 50% more bytes.
    CAREFUL_SPEED = 8,
    QUICK_SPEED = 9,
    LEAST_QUICK_PIXELS = 200000,
};

// Detects a drawing or a screenshot: over half of its pixels have the same luma as their left and upper
// neighbors.
static bool is_flat(const gb_encoding *encoding) {
    const uint8_t *lumas = encoding->channels.colors[0];
    size_t width = (size_t)encoding->width, count = width * (size_t)encoding->height, flat = 0;
    for (size_t i = width; i < count; i++)
        flat += (lumas[i] == lumas[i - 1]) & (lumas[i] == lumas[i - width]);
    return 2 * flat > count;
}

static int speed_for(const gb_encoding *encoding) {
    bool is_small = (int64_t)encoding->width * encoding->height < LEAST_QUICK_PIXELS;
    return is_small || is_flat(encoding) ? CAREFUL_SPEED : QUICK_SPEED;
}

// Maps quality to a quantizer as libavif 1.0 does, which earlier versions cannot. Tuning for PSNR gains about
// one step, so the quantizer is one higher.
static int quantizer_for(int quality) {
    int quantizer = ((100 - quality) * AVIF_QUANTIZER_WORST_QUALITY + 50) / 100;
    return quality == 100 ? AVIF_QUANTIZER_LOSSLESS : quantizer + 1;
}

static bool fill(avifImage *image, const gb_encoding *encoding) {
    if (encoding->profile.size) {
        (void)api.avifImageSetProfileICC(image, encoding->profile.start, encoding->profile.size);
    } else {
        image->colorPrimaries = AVIF_COLOR_PRIMARIES_BT709;
        image->transferCharacteristics = AVIF_TRANSFER_CHARACTERISTICS_SRGB;
    }
    image->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_BT601;
    if (encoding->exif.size)
        (void)api.avifImageSetMetadataExif(image, encoding->exif.start, encoding->exif.size);
    if (encoding->xmp.size) (void)api.avifImageSetMetadataXMP(image, encoding->xmp.start, encoding->xmp.size);
    // The image only borrows the planes.
    for (int plane = 0; plane < 3; plane++) {
        image->yuvPlanes[plane] = encoding->channels.colors[plane];
        image->yuvRowBytes[plane] = (uint32_t)gb_plane_side(encoding, plane, encoding->width);
    }
    image->alphaPlane = encoding->channels.alpha;
    image->alphaRowBytes = image->alphaPlane ? image->width : 0;
    return image->icc.size == encoding->profile.size;
}

static bool encode(const gb_encoding *encoding, FILE *file) {
    avifPixelFormat format =
        encoding->has_halved_chroma ? AVIF_PIXEL_FORMAT_YUV420 : AVIF_PIXEL_FORMAT_YUV444;
    avifImage *image = api.avifImageCreate(encoding->width, encoding->height, 8, format);
    avifEncoder *encoder = api.avifEncoderCreate();
    avifRWData output = AVIF_DATA_EMPTY;
    bool is_encoded = image && encoder && fill(image, encoding) && !gb_flag_is_set(encoding->cancellation);
    if (is_encoded) {
        encoder->codecChoice = AVIF_CODEC_CHOICE_AOM;
        encoder->speed = speed_for(encoding);
        // libavif's default tuning differs by version, and changes what a quantizer means.
        (void)api.avifEncoderSetCodecSpecificOption(encoder, "tune", "psnr");
        encoder->minQuantizer = encoder->maxQuantizer = quantizer_for(encoding->quality);
        // The default alpha quantizer differs by version, and in 1.0 moves alpha by up to 50 levels.
        encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
        is_encoded = api.avifEncoderWrite(encoder, image, &output) == AVIF_RESULT_OK;
    }
    if (is_encoded) fwrite(output.data, 1, output.size, file);
    api.avifRWDataFree(&output);
    if (encoder) api.avifEncoderDestroy(encoder);
    if (image) api.avifImageDestroy(image);
    return is_encoded;
}

gb_availability gb_avif_encoder_load(void) {
    gb_availability availability = open_library();
    if (availability != GB_LOADED) return availability;
    return api.avifCodecName(AVIF_CODEC_CHOICE_AOM, AVIF_CODEC_FLAG_CAN_ENCODE) ? GB_LOADED : GB_TOO_OLD;
}
gb_encoder gb_avif_encoder(void) { return encode; }
#else
gb_availability gb_avif_encoder_load(void) { return GB_NOT_BUILT; }
gb_encoder gb_avif_encoder(void) { return NULL; }
#endif
