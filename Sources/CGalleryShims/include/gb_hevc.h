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
    // Takes one picture's units, with start codes. `planes` comes with the size and format that the picture
    // must have, and gets its samples, which are valid until the next call. Any other picture is GB_CORRUPT.
    // From libavcodec the picture may still have holes, which gb_planes_have_hole finds.
    gb_outcome (*decode)(void *state, const uint8_t *stream, size_t size, gb_hevc_request, gb_planes *planes);
    void (*close)(void *state);
} gb_hevc;

// Each needs its library loaded first.
gb_hevc gb_avcodec_hevc(void);
gb_hevc gb_de265_hevc(void);
