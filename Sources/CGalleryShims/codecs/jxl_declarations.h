// The part of libjxl's interface that jxl.c uses. From 0.7 to 0.11, only the color functions change.
#pragma once

#include <stdint.h>

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <jxl/decode.h>
#define JXL_STRUCT(name) struct declared_##name
#define JXL_CHECK_FIELD(name, field) \
    _Static_assert(offsetof(name, field) == offsetof(struct declared_##name, field), #field)
#else
#define JXL_STRUCT(name)      \
    typedef struct name name; \
    struct name
#define JXL_CHECK_FIELD(name, field) _Static_assert(true, #field)
typedef struct JxlDecoderStruct JxlDecoder;
typedef struct JxlMemoryManagerStruct JxlMemoryManager;
#endif

// libjxl fills these structs. `rest` is room for the fields that are not used here.
JXL_STRUCT(JxlBasicInfo) {
    int have_container;
    uint32_t xsize, ysize, bits_per_sample, exponent_bits_per_sample;
    float intensity_target, min_nits;
    int relative_to_max_display;
    float linear_below;
    int uses_original_profile, have_preview, have_animation;
    unsigned orientation;
    uint32_t num_color_channels, num_extra_channels, alpha_bits, alpha_exponent_bits;
    int alpha_premultiplied;
    uint8_t rest[256];
};
JXL_CHECK_FIELD(JxlBasicInfo, uses_original_profile);
JXL_CHECK_FIELD(JxlBasicInfo, orientation);
JXL_CHECK_FIELD(JxlBasicInfo, alpha_premultiplied);

JXL_STRUCT(JxlExtraChannelInfo) {
    unsigned type;
    uint8_t rest[256];
};
JXL_CHECK_FIELD(JxlExtraChannelInfo, type);

JXL_STRUCT(JxlColorEncoding) {
    unsigned color_space, white_point;
    double white_point_xy[2];
    unsigned primaries;
    double primaries_red_xy[2], primaries_green_xy[2], primaries_blue_xy[2];
    unsigned transfer_function;
    double gamma;
    unsigned rendering_intent;
};
JXL_CHECK_FIELD(JxlColorEncoding, primaries);
JXL_CHECK_FIELD(JxlColorEncoding, transfer_function);
JXL_CHECK_FIELD(JxlColorEncoding, rendering_intent);

JXL_STRUCT(JxlPixelFormat) {
    uint32_t num_channels;
    unsigned data_type, endianness;
    size_t align;
};
JXL_CHECK_FIELD(JxlPixelFormat, data_type);
JXL_CHECK_FIELD(JxlPixelFormat, align);

GB_CONSTANT(JXL_DEC_SUCCESS, 0);
GB_CONSTANT(JXL_DEC_NEED_MORE_INPUT, 2);
GB_CONSTANT(JXL_DEC_NEED_IMAGE_OUT_BUFFER, 5);
GB_CONSTANT(JXL_DEC_BASIC_INFO, 0x40);
GB_CONSTANT(JXL_DEC_COLOR_ENCODING, 0x100);
GB_CONSTANT(JXL_DEC_FRAME, 0x400);
GB_CONSTANT(JXL_DEC_FULL_IMAGE, 0x1000);
GB_CONSTANT(JXL_TYPE_UINT8, 2);
GB_CONSTANT(JXL_TYPE_UINT16, 3);
GB_CONSTANT(JXL_COLOR_PROFILE_TARGET_ORIGINAL, 0);
GB_CONSTANT(JXL_COLOR_PROFILE_TARGET_DATA, 1);
GB_CONSTANT(JXL_COLOR_SPACE_RGB, 0);
GB_CONSTANT(JXL_COLOR_SPACE_GRAY, 1);
GB_CONSTANT(JXL_WHITE_POINT_D65, 1);
GB_CONSTANT(JXL_PRIMARIES_SRGB, 1);
GB_CONSTANT(JXL_PRIMARIES_2100, 9);
GB_CONSTANT(JXL_PRIMARIES_P3, 11);
GB_CONSTANT(JXL_TRANSFER_FUNCTION_LINEAR, 8);
GB_CONSTANT(JXL_TRANSFER_FUNCTION_709, 1);
GB_CONSTANT(JXL_TRANSFER_FUNCTION_SRGB, 13);
GB_CONSTANT(JXL_TRANSFER_FUNCTION_PQ, 16);
GB_CONSTANT(JXL_TRANSFER_FUNCTION_HLG, 18);
GB_CONSTANT(JXL_CHANNEL_BLACK, 4);

uint32_t JxlDecoderVersion(void);
JxlDecoder *JxlDecoderCreate(const JxlMemoryManager *);
void JxlDecoderDestroy(JxlDecoder *);
void JxlDecoderReset(JxlDecoder *);
unsigned JxlDecoderSubscribeEvents(JxlDecoder *, int events);
unsigned JxlDecoderSetKeepOrientation(JxlDecoder *, int keeps);
unsigned JxlDecoderSetInput(JxlDecoder *, const uint8_t *data, size_t size);
size_t JxlDecoderReleaseInput(JxlDecoder *);
unsigned JxlDecoderProcessInput(JxlDecoder *);
unsigned JxlDecoderGetBasicInfo(const JxlDecoder *, JxlBasicInfo *);
unsigned JxlDecoderGetExtraChannelInfo(const JxlDecoder *, size_t index, JxlExtraChannelInfo *);
unsigned JxlDecoderSetPreferredColorProfile(JxlDecoder *, const JxlColorEncoding *);
unsigned JxlDecoderImageOutBufferSize(const JxlDecoder *, const JxlPixelFormat *, size_t *size);
unsigned JxlDecoderSetImageOutBuffer(JxlDecoder *, const JxlPixelFormat *, void *buffer, size_t size);

// Before 0.9 these took a pixel format as their second argument, so jxl.c casts them to the type that fits.
#ifndef GB_CHECK_DECLARATIONS
void JxlDecoderGetColorAsEncodedProfile(void);
void JxlDecoderGetICCProfileSize(void);
void JxlDecoderGetColorAsICCProfile(void);
#endif
