// Decodes single HEVC pictures to planes, through either of two libraries.
#pragma once

#include "gb_codec.h"

typedef struct {
    bool has_chroma;
    bool skips_filters;  // Leaves out deblocking and sample offsets, which is faster and not exact.
} gb_hevc_request;

typedef struct {
    // Returns NULL if there is no memory.
    void *(*open)(void);
    // Decodes one picture's NAL units, with start codes. The caller sets the expected size and format in
    // `planes`, and a picture that differs is GB_CORRUPT. The samples are valid until the next call. From
    // libavcodec the picture may still have undecoded holes, which gb_planes_have_hole finds.
    gb_outcome (*decode)(void *state, const uint8_t *stream, size_t size, gb_hevc_request, gb_planes *planes);
    void (*close)(void *state);
} gb_hevc;

// Each needs its library loaded first.
gb_hevc gb_avcodec_hevc(void);
gb_hevc gb_de265_hevc(void);
