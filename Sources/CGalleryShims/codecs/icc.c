#include "gb_icc.h"

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <lcms2.h>
#endif

void *cmsOpenProfileFromMem(const void *bytes, uint32_t size);
void *cmsCreate_sRGBProfile(void);
int cmsCloseProfile(void *profile);
void *cmsCreateTransform(void *from, uint32_t from_format, void *to, uint32_t to_format, uint32_t intent,
                         uint32_t flags);
void cmsDoTransform(void *transform, const void *input, void *output, uint32_t count);
void cmsDeleteTransform(void *transform);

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
    X(cmsCreateTransform)    \
    X(cmsDoTransform)        \
    X(cmsDeleteTransform)
GB_LIBRARY(FUNCTIONS, GB_FILE("lcms2", 2))

gb_availability gb_icc_load(void) { return open_library(); }

void *gb_icc_transform_new(const uint8_t *bytes, uint32_t size, int channels, int bits, bool has_alpha,
                           bool is_inverted) {
    int space = channels == 1 ? PT_GRAY : channels == 3 ? PT_RGB : PT_CMYK;
    uint32_t flags = cmsFLAGS_NOCACHE | (has_alpha ? cmsFLAGS_COPY_ALPHA : 0);
    // The optimizer would keep only 33 points of a gray curve.
    if (channels == 1) flags |= cmsFLAGS_NOOPTIMIZE;
    void *profile = api.cmsOpenProfileFromMem(bytes, size);
    void *srgb = api.cmsCreate_sRGBProfile();
    void *transform = NULL;
    if (profile && srgb)
        transform =
            api.cmsCreateTransform(profile, FORMAT(space, channels, bits / 8, has_alpha, is_inverted), srgb,
                                   FORMAT(PT_RGB, 3, 1, has_alpha, 0), INTENT_PERCEPTUAL, flags);
    if (profile) api.cmsCloseProfile(profile);
    if (srgb) api.cmsCloseProfile(srgb);
    return transform;
}

void gb_icc_transform(void *transform, const void *input, void *output, uint32_t count) {
    api.cmsDoTransform(transform, input, output, count);
}

void gb_icc_transform_free(void *transform) { api.cmsDeleteTransform(transform); }
