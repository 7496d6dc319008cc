#include "gb_icc.h"

#include <string.h>

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <lcms2.h>
#endif

struct _cms_curve_struct;
void *cmsOpenProfileFromMem(const void *bytes, uint32_t size);
void *cmsCreate_sRGBProfile(void);
int cmsCloseProfile(void *profile);
unsigned cmsGetColorSpace(void *profile);
unsigned cmsGetPCS(void *profile);
int cmsIsTag(void *profile, unsigned tag);
void *cmsReadTag(void *profile, unsigned tag);
float cmsEvalToneCurveFloat(const struct _cms_curve_struct *curve, float value);
void *cmsCreateTransform(void *from, uint32_t from_format, void *to, uint32_t to_format, uint32_t intent,
                         uint32_t flags);
void cmsDoTransform(void *transform, const void *input, void *output, uint32_t count);
void cmsDeleteTransform(void *transform);

GB_CONSTANT(cmsSigXYZData, 0x58595a20);
GB_CONSTANT(cmsSigRgbData, 0x52474220);
GB_CONSTANT(cmsSigGrayData, 0x47524159);
GB_CONSTANT(cmsSigAToB0Tag, 0x41324230);
GB_CONSTANT(cmsSigGrayTRCTag, 0x6b545243);
GB_CONSTANT(cmsSigRedTRCTag, 0x72545243);
GB_CONSTANT(cmsSigGreenTRCTag, 0x67545243);
GB_CONSTANT(cmsSigBlueTRCTag, 0x62545243);
GB_CONSTANT(cmsSigRedColorantTag, 0x7258595a);
GB_CONSTANT(cmsSigGreenColorantTag, 0x6758595a);
GB_CONSTANT(cmsSigBlueColorantTag, 0x6258595a);
GB_CONSTANT(PT_GRAY, 3);
GB_CONSTANT(PT_RGB, 4);
GB_CONSTANT(PT_CMYK, 6);
GB_CONSTANT(INTENT_PERCEPTUAL, 0);
GB_CONSTANT(cmsFLAGS_NOCACHE, 0x40);
GB_CONSTANT(cmsFLAGS_NOOPTIMIZE, 0x100);
GB_CONSTANT(cmsFLAGS_COPY_ALPHA, 0x4000000);

#define FORMAT(space, channels, bytes, extra, inverted) \
    ((uint32_t)((space) << 16 | (inverted) << 13 | (extra) << 7 | (channels) << 3 | (bytes)))
GB_CONSTANT(TYPE_CMYK_8_REV, FORMAT(PT_CMYK, 4, 1, 0, 1));
GB_CONSTANT(TYPE_RGBA_16, FORMAT(PT_RGB, 3, 2, 1, 0));

#define FUNCTIONS(X)         \
    X(cmsOpenProfileFromMem) \
    X(cmsCreate_sRGBProfile) \
    X(cmsCloseProfile)       \
    X(cmsGetColorSpace)      \
    X(cmsGetPCS)             \
    X(cmsIsTag)              \
    X(cmsReadTag)            \
    X(cmsEvalToneCurveFloat) \
    X(cmsCreateTransform)    \
    X(cmsDoTransform)        \
    X(cmsDeleteTransform)
GB_LIBRARY(FUNCTIONS, GB_FILE("lcms2", 2))

static const unsigned curve_tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
static const unsigned colorant_tags[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};

gb_availability gb_icc_load(void) { return open_library(); }

void *gb_icc_open(const uint8_t *bytes, uint32_t size) {
    return size ? api.cmsOpenProfileFromMem(bytes, size) : NULL;
}

void gb_icc_close(void *profile) { api.cmsCloseProfile(profile); }

gb_icc_shape gb_icc_shape_of(void *profile, double *colorants) {
    // Where a profile has both, its tables take precedence.
    if (api.cmsGetPCS(profile) != cmsSigXYZData || api.cmsIsTag(profile, cmsSigAToB0Tag))
        return GB_ICC_TABLES;
    unsigned space = api.cmsGetColorSpace(profile);
    if (space == cmsSigGrayData && api.cmsReadTag(profile, cmsSigGrayTRCTag)) return GB_ICC_GRAY_CURVE;
    if (space != cmsSigRgbData) return GB_ICC_TABLES;
    for (int channel = 0; channel < 3; channel++) {
        const double *xyz = api.cmsReadTag(profile, colorant_tags[channel]);
        if (!xyz || !api.cmsReadTag(profile, curve_tags[channel])) return GB_ICC_TABLES;
        memcpy(colorants + 3 * channel, xyz, 3 * sizeof *xyz);
    }
    return GB_ICC_MATRIX;
}

double gb_icc_light(void *profile, int channel, double sample) {
    unsigned tag =
        api.cmsGetColorSpace(profile) == cmsSigGrayData ? (unsigned)cmsSigGrayTRCTag : curve_tags[channel];
    return api.cmsEvalToneCurveFloat(api.cmsReadTag(profile, tag), (float)sample);
}

void *gb_icc_transform_new(void *profile, int channels, int bits, bool has_alpha, bool is_inverted) {
    int space = channels == 1 ? PT_GRAY : channels == 3 ? PT_RGB : PT_CMYK;
    uint32_t flags = cmsFLAGS_NOCACHE | (has_alpha ? cmsFLAGS_COPY_ALPHA : 0);
    // The optimizer would keep only 33 points of a gray curve.
    if (channels == 1) flags |= cmsFLAGS_NOOPTIMIZE;
    void *srgb = api.cmsCreate_sRGBProfile();
    if (!srgb) return NULL;
    void *transform =
        api.cmsCreateTransform(profile, FORMAT(space, channels, bits / 8, has_alpha, is_inverted), srgb,
                               FORMAT(PT_RGB, 3, 1, has_alpha, 0), INTENT_PERCEPTUAL, flags);
    api.cmsCloseProfile(srgb);
    return transform;
}

void gb_icc_transform(void *transform, const void *input, void *output, uint32_t count) {
    api.cmsDoTransform(transform, input, output, count);
}

void gb_icc_transform_free(void *transform) { api.cmsDeleteTransform(transform); }
