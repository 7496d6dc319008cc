// The one interface of every codec shim: open, pull rows, close.
//
// Swift pulls and nothing calls back, so that an error jump never crosses a Swift frame.
#pragma once

#include <stdbool.h>

#include "gb_planes.h"
#include "gb_source.h"

typedef enum { GB_GRAY, GB_RGB, GB_CMYK, GB_INVERTED_CMYK } gb_model;
typedef enum { GB_OPAQUE, GB_STRAIGHT_ALPHA, GB_PREMULTIPLIED_ALPHA } gb_alpha;

typedef enum {
    GB_FINE,
    GB_CUT,         // The data ended early. The rows delivered so far are sound.
    GB_ENDS_EARLY,  // The data ended early, in a format that gives no partial result.
    GB_CORRUPT,
    GB_UNSUPPORTED,
    GB_TOO_LARGE,
    GB_NO_MEMORY,
    GB_NO_PLUGIN,  // The library is there, but not the part that decodes this file.
} gb_outcome;

typedef struct {
    int64_t x, y, width, height;
} gb_area;

// What `open` learns about the picture. Everything but the size may still change until the first row.
typedef struct {
    int64_t width, height;
    int64_t coded_width, coded_height;  // Before any crop, or 0.
    gb_area frame;                      // The part that rows cover, if not all. The rest is transparent.
    gb_model model;
    bool widens_gray;        // The library may have made RGB of a gray picture, so a gray profile fits.
    gb_alpha alpha;          // Alpha follows a pixel's color samples.
    int bits;                // 8, or up to 16 in a native-endian uint16_t.
    int orientation;         // As in Exif, or 0.
    const uint8_t *profile;  // An ICC profile, valid until `close`.
    size_t profile_size;
    int primaries, transfer;  // H.273 codes, or 0.
    bool is_animated;
    int64_t working_bytes;  // Memory that decoding needs beyond a few rows.
} gb_picture;

// `count` pixels that belong at x, x + step, ... in row y. They are valid until the next call.
typedef struct {
    const void *pixels;
    int count, x, y, step;
    size_t size;  // How many bytes `pixels` holds, as the library reports it where it can.
} gb_row;

// One piece of a file that is put together for a library, out of parts of the real file and new bytes.
typedef struct {
    int64_t end;   // Where it ends in the spliced file. It starts where the piece before it ends.
    int64_t from;  // Where its bytes are, in the source or among the new bytes.
    bool is_new;
} gb_piece;

typedef struct {
    const gb_piece *pieces;
    size_t count;
    const uint8_t *new_bytes;
} gb_splice;

typedef struct {
    int shrink;                  // JPEG: 1, 2, 4 or 8.
    bool extra_sample_is_alpha;  // TIFF: overrides what libtiff takes the extra sample for.
    bool skips_loop_filter;      // WebP, when it is decoded to planes.
    bool has_tracks;             // AVIF: whether it may be an animation.
    bool is_from_xcode;          // PNG: BGR, with premultiplied alpha.
} gb_settings;

typedef struct {
    // Set by the caller.
    gb_source *source;
    gb_splice splice;  // The file that the codec sees.
    int64_t end;       // The size of that file.
    gb_settings settings;
    void *state;  // `state_size` zeroed bytes.
    // Set by the codec.
    gb_picture picture;
    gb_outcome outcome;
    char message[256];      // The cause, unless the outcome is fine.
    bool has_stray_bytes;   // The picture is whole, but data was left over, as damage can leave it.
    bool has_bad_checksum;  // The picture is whole, but a checksum that browsers ignore is bad or missing.
} gb_decoder;

typedef struct {
    size_t state_size;
    // Reads the header, and allocates nothing that grows with the image.
    bool (*open)(gb_decoder *);
    // Returns false after the last row or on failure; `outcome` tells which.
    bool (*next_row)(gb_decoder *, gb_row *);
    // Call it once after `open`, whatever that returned.
    void (*close)(gb_decoder *);
} gb_codec;

gb_codec gb_jpeg_codec(void);
gb_codec gb_png_codec(void);

// Each of these needs its library loaded first.
gb_codec gb_avif_codec(void);
gb_codec gb_gif_codec(void);
gb_codec gb_heif_codec(void);
gb_codec gb_jp2_codec(void);
gb_codec gb_jxl_codec(void);
gb_codec gb_raw_codec(void);
gb_codec gb_tiff_codec(void);
gb_codec gb_webp_codec(void);

// Decodes an opaque, lossy WebP that its codec has opened, without converting it to RGB. The planes are valid
// until `close`.
bool gb_webp_decode_planes(gb_decoder *decoder, gb_planes *planes);

// Whether a JPEG XL file that its codec has opened reaches its last frame. It decodes no pixels, and the
// decoder can only be closed afterward.
bool gb_jxl_reaches_last_frame(gb_decoder *decoder);

// Decompresses Brotli, and returns how many bytes it wrote, or 0 if the data is damaged or needs more room.
size_t gb_jxl_decompress(const uint8_t *data, size_t size, uint8_t *output, size_t room);

// The embedded JPEG preview of a raw file that its codec has opened, valid until `close`. The size is 0 if
// the preview is not a JPEG.
const uint8_t *gb_raw_jpeg(gb_decoder *decoder, size_t *size);

// The version in the name of libavif's file and package, which changes with its structs.
int gb_avif_file_version(void);

// Whether AV1 data has a sequence header that allows a picture larger than this size plus padding.
bool gb_av1_exceeds(const uint8_t *data, size_t size, int64_t width, int64_t height);
