// A TIFF's first picture through libtiff, a strip or a tile at a time. The samples are unpacked here,
// because libtiff's RGBA interface flattens CMYK and 16 bits before a profile can be applied.
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codec.h"
#include "tiff_declarations.h"

#define FUNCTIONS(X)         \
    X(TIFFClientOpen)        \
    X(TIFFClose)             \
    X(TIFFSetErrorHandler)   \
    X(TIFFSetWarningHandler) \
    X(TIFFGetField)          \
    X(TIFFGetFieldDefaulted) \
    X(TIFFSetField)          \
    X(TIFFIsTiled)           \
    X(TIFFIsCODECConfigured) \
    X(TIFFComputeStrip)      \
    X(TIFFComputeTile)       \
    X(TIFFReadEncodedStrip)  \
    X(TIFFReadEncodedTile)   \
    X(TIFFReadRGBAImageOriented)
GB_LIBRARY(FUNCTIONS, GB_FILE("tiff", 6), GB_FILE("tiff", 5))

enum { MOST_SAMPLES = 16, LARGEST_SPARE_TILE = 2048, SRGB_PRIMARIES = 1, LINEAR_TRANSFER = 8 };

typedef struct {
    TIFF *tiff;
    int64_t position;
    bool ran_out, is_damaged;
    char complaint[160];
    uint16_t photometric, bits, samples, *palette[3];
    int channels;  // The samples that are used: color, and perhaps alpha.
    int planes;    // More than 1 when each sample has strips or tiles of its own.
    bool is_tiled, uses_rgba, is_float;
    int64_t block_width, block_height, row_bytes;
    int64_t x, y, row_in_block;  // The current strip or tile, and the next row of it.
    uint8_t *block;
    uint16_t *pixels;
} tiff_state;

// Before version 4.5, libtiff's handlers are global. Messages about files that other code in the process
// opened are forwarded to the handlers that it had set.
static _Thread_local tiff_state *active;
static TIFFErrorHandler other_errors, other_warnings;

static void on_error(const char *module, const char *format, va_list arguments) {
    if (active) {
        if (!active->is_damaged) vsnprintf(active->complaint, sizeof active->complaint, format, arguments);
        active->is_damaged = true;
    } else if (other_errors) {
        other_errors(module, format, arguments);
    }
}

// The JPEG and fax codecs fill in what they cannot decode, and merely warn.
static void on_warning(const char *module, const char *format, va_list arguments) {
    if (!active && other_warnings) other_warnings(module, format, arguments);
    bool leaves_gap = module && (!strcmp(module, "JPEGLib") || !strncmp(module, "Fax", 3));
    bool is_undersized = strstr(format, "Improper JPEG strip/tile size");
    if (active && (leaves_gap || is_undersized)) on_error(module, format, arguments);
}

// Per-file handlers return 1 to keep a message from reaching the global handlers.
static int on_own_error(TIFF *tiff, void *context, const char *module, const char *format,
                        va_list arguments) {
    (void)tiff, (void)context;
    on_error(module, format, arguments);
    return 1;
}

static int on_own_warning(TIFF *tiff, void *context, const char *module, const char *format,
                          va_list arguments) {
    (void)tiff, (void)context;
    on_warning(module, format, arguments);
    return 1;
}

// Both are NULL if the library has only global handlers.
static __typeof__(TIFFClientOpenExt) *open_with_options;
static TIFFOpenOptions *own_handlers;

static tiff_state *state_of(void *decoder) { return ((gb_decoder *)decoder)->state; }

static ssize_t read_bytes(void *decoder, void *output, ssize_t count) {
    ssize_t got = (ssize_t)gb_read(decoder, &state_of(decoder)->position, output, (size_t)count);
    state_of(decoder)->ran_out |= got < count;
    return got;
}

static uint64_t size_of(void *decoder) { return (uint64_t)((gb_decoder *)decoder)->end; }

static uint64_t seek(void *decoder, uint64_t offset, int origin) {
    offset += origin == SEEK_CUR   ? (uint64_t)state_of(decoder)->position
              : origin == SEEK_END ? size_of(decoder)
                                   : 0;
    state_of(decoder)->position = (int64_t)offset;
    return offset;
}

static int leave_open(void *decoder) { return (void)decoder, 0; }

static bool fail(gb_decoder *decoder) {
    tiff_state *state = decoder->state;
    if (strstr(state->complaint, "No space") || strstr(state->complaint, "ut of memory"))
        return gb_fail_for_memory(decoder);
    return gb_fail(decoder, state->ran_out ? GB_ENDS_EARLY : GB_CORRUPT, "%s",
                   *state->complaint ? state->complaint : "its layout is invalid");
}

static uint16_t short_field(TIFF *tiff, uint32_t tag, uint16_t value) {
    api.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static int64_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    api.TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static bool describe_samples(gb_decoder *decoder) {
    tiff_state *state = decoder->state;
    TIFF *tiff = state->tiff;
    gb_picture *picture = &decoder->picture;
    uint16_t compression = short_field(tiff, TIFFTAG_COMPRESSION, 1), extra_count = 0, *extras = NULL;
    state->bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    state->samples = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    state->photometric = short_field(tiff, TIFFTAG_PHOTOMETRIC, UINT16_MAX);
    bool is_planar = short_field(tiff, TIFFTAG_PLANARCONFIG, 1) == PLANARCONFIG_SEPARATE;
    if (!api.TIFFIsCODECConfigured(compression))
        return gb_fail(decoder, GB_UNSUPPORTED, "compression %d", compression);
    uint16_t format = short_field(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    bool is_plain = state->photometric == PHOTOMETRIC_MINISBLACK || state->photometric == PHOTOMETRIC_RGB;
    state->is_float = format == SAMPLEFORMAT_IEEEFP && is_plain;
    if (format != SAMPLEFORMAT_UINT && !state->is_float)
        return gb_fail(decoder, GB_UNSUPPORTED,
                       "signed samples, or floating-point ones that are neither gray nor RGB");
    bool has_depth = state->is_float ? state->bits == 16 || state->bits == 32 || state->bits == 64
                                     : state->bits >= 1 && state->bits <= 16;
    if (!has_depth || state->samples > MOST_SAMPLES)
        return gb_fail(decoder, GB_UNSUPPORTED, "%d samples of %d bits", state->samples, state->bits);
    picture->model = GB_RGB, state->channels = 3;
    switch (state->photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK: picture->model = GB_GRAY, state->channels = 1; break;
    case PHOTOMETRIC_SEPARATED: picture->model = GB_CMYK, state->channels = 4; break;
    case PHOTOMETRIC_RGB: break;
    case PHOTOMETRIC_PALETTE:
        state->channels = 1;
        if (!api.TIFFGetField(tiff, TIFFTAG_COLORMAP, state->palette, state->palette + 1, state->palette + 2))
            return fail(decoder);
        break;
    case PHOTOMETRIC_YCBCR:
        state->uses_rgba = compression != COMPRESSION_JPEG || is_planar;
        if (!state->uses_rgba) api.TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        break;
    case PHOTOMETRIC_CIELAB:
        if (state->bits % 8) return gb_fail(decoder, GB_UNSUPPORTED, "Lab samples of %d bits", state->bits);
        picture->profile_size = 0, picture->primaries = SRGB_PRIMARIES, picture->transfer = LINEAR_TRANSFER;
        break;
    default: return gb_fail(decoder, GB_UNSUPPORTED, "photometric interpretation %d", state->photometric);
    }
    if (state->samples < state->channels) return fail(decoder);
    api.TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    if (decoder->settings.extra_sample_is_alpha && state->samples > state->channels && !state->uses_rgba) {
        picture->alpha = GB_STRAIGHT_ALPHA;
        state->channels++;
    } else if (extra_count > 0 && state->samples - extra_count == state->channels && !state->uses_rgba) {
        if (extras[0] == EXTRASAMPLE_ASSOCALPHA) picture->alpha = GB_PREMULTIPLIED_ALPHA;
        if (extras[0] == EXTRASAMPLE_UNASSALPHA) picture->alpha = GB_STRAIGHT_ALPHA;
        state->channels += picture->alpha != GB_OPAQUE;
    }
    state->planes = is_planar && !state->uses_rgba ? state->channels : 1;
    if (is_planar) state->samples = 1;
    picture->bits =
        state->bits == 8 && !state->palette[0] && state->photometric != PHOTOMETRIC_CIELAB ? 8 : 16;
    return true;
}

static bool describe_blocks(gb_decoder *decoder) {
    tiff_state *state = decoder->state;
    gb_picture *picture = &decoder->picture;
    state->is_tiled = api.TIFFIsTiled(state->tiff);
    state->block_width = state->is_tiled ? long_field(state->tiff, TIFFTAG_TILEWIDTH) : picture->width;
    state->block_height =
        long_field(state->tiff, state->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (!state->is_tiled && state->block_height > picture->height) state->block_height = picture->height;
    if (state->block_width == 0 || state->block_height == 0) return fail(decoder);
    // The pixel limit must bound the tiles as well as the picture.
    if (state->block_width > picture->width + LARGEST_SPARE_TILE ||
        state->block_height > picture->height + LARGEST_SPARE_TILE)
        return gb_fail(decoder, GB_TOO_LARGE, "its tiles are far larger than the picture");
    state->row_bytes = (state->block_width * state->samples * state->bits + 7) / 8;
    if (state->uses_rgba) {
        state->block_width = picture->width, state->block_height = picture->height,
        state->row_bytes = picture->width * 4;
        state->samples = 4, state->bits = 8, picture->bits = 8;
    }
    if (__builtin_mul_overflow(state->row_bytes * state->planes * 2, state->block_height,
                               &picture->working_bytes))
        picture->working_bytes = INT64_MAX;
    return true;
}

static bool open_tiff(gb_decoder *decoder) {
    tiff_state *state = active = decoder->state;
    // "m" forbids mapping, and "O" loads the tables of strips only as they are needed.
    if (own_handlers)
        state->tiff = open_with_options("TIFF", "rmO", decoder, read_bytes, read_bytes, seek, leave_open,
                                        size_of, NULL, NULL, own_handlers);
    else
        state->tiff = api.TIFFClientOpen("TIFF", "rmO", decoder, read_bytes, read_bytes, seek, leave_open,
                                         size_of, NULL, NULL);
    // libtiff's messages for this failure all mean the same, and some of them mislead.
    if (!state->tiff)
        snprintf(state->complaint, sizeof state->complaint, "its directory of tags cannot be read");
    bool is_open = state->tiff || fail(decoder);
    if (is_open) {
        uint32_t profile_size = 0;
        decoder->picture = (gb_picture){
            .width = long_field(state->tiff, TIFFTAG_IMAGEWIDTH),
            .height = long_field(state->tiff, TIFFTAG_IMAGELENGTH),
            .orientation = short_field(state->tiff, TIFFTAG_ORIENTATION, 1),
        };
        if (api.TIFFGetField(state->tiff, TIFFTAG_ICCPROFILE, &profile_size, &decoder->picture.profile))
            decoder->picture.profile_size = profile_size;
        // A tag that was lost to truncation, such as the profile, would change the color.
        is_open = (!state->ran_out || decoder->picture.profile_size || fail(decoder)) &&
                  describe_samples(decoder) && describe_blocks(decoder);
    }
    active = NULL;
    return is_open;
}

static bool read_block(gb_decoder *decoder, int64_t rows) {
    tiff_state *state = active = decoder->state;
    TIFF *tiff = state->tiff;
    state->is_damaged = false;
    // A codec that stops short must not leave the previous block's pixels in place.
    if (state->x > 0 || state->y > 0)
        memset(state->block, 0, (size_t)(state->row_bytes * state->planes * state->block_height));
    for (uint16_t plane = 0; plane < state->planes && !state->is_damaged; plane++) {
        void *output = state->block + plane * state->row_bytes * state->block_height;
        uint32_t x = (uint32_t)state->x, y = (uint32_t)state->y;
        ssize_t size = state->row_bytes * (state->is_tiled ? state->block_height : rows);
        // Asking for the file's own orientation leaves the rows as they are stored.
        bool is_read =
            state->uses_rgba
                ? api.TIFFReadRGBAImageOriented(tiff, (uint32_t)state->block_width, (uint32_t)rows, output,
                                                decoder->picture.orientation, 1)
            : state->is_tiled
                ? api.TIFFReadEncodedTile(tiff, api.TIFFComputeTile(tiff, x, y, 0, plane), output, size) ==
                      size
                : api.TIFFReadEncodedStrip(tiff, api.TIFFComputeStrip(tiff, y, plane), output, size) == size;
        state->is_damaged |= !is_read;
    }
    active = NULL;
    return !state->is_damaged || fail(decoder);
}

static double float_at(const void *row, int64_t index, int bits) {
    if (bits == 64) return ((const double *)row)[index];
    if (bits == 32) return ((const float *)row)[index];
    // A half-precision float has a sign, five bits of exponent and ten of fraction.
    int half = ((const uint16_t *)row)[index], exponent = half >> 10 & 31, fraction = half & 1023;
    if (half >> 15 || (exponent == 31 && fraction)) return 0;
    return exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
}

// Converts CIE L*a*b* under D50, as Photoshop and Little CMS have it, to linear sRGB. a* and b* are signed.
static void convert_lab(uint16_t *pixel, int bits) {
    static const double from_xyz[3][3] = {{3.1338561, -1.6168667, -0.4906146},
                                          {-0.9787684, 1.9161415, 0.0334540},
                                          {0.0719453, -0.2289914, 1.4052427}};
    static const double white[3] = {0.96422, 1, 0.82521}, toe = 6.0 / 29;
    double a = bits == 8 ? (int8_t)pixel[1] : (int16_t)pixel[1] / 256.0;
    double b = bits == 8 ? (int8_t)pixel[2] : (int16_t)pixel[2] / 256.0;
    double middle = (100.0 * pixel[0] / UINT16_MAX + 16) / 116,
           xyz[3] = {middle + a / 500, middle, middle - b / 200};
    for (int i = 0; i < 3; i++)
        xyz[i] = white[i] * (xyz[i] > toe ? xyz[i] * xyz[i] * xyz[i] : 3 * toe * toe * (xyz[i] - 4.0 / 29));
    for (int i = 0; i < 3; i++)
        pixel[i] = gb_quantized(from_xyz[i][0] * xyz[0] + from_xyz[i][1] * xyz[1] + from_xyz[i][2] * xyz[2]);
}

static unsigned sample_at(const tiff_state *state, const uint8_t *row, int64_t index) {
    int bits = state->bits;
    if (state->is_float) return gb_quantized(float_at(row, index, bits));
    if (bits == 8) return row[index];
    if (bits == 16) return ((const uint16_t *)(const void *)row)[index];
    unsigned value = 0;
    for (int64_t bit = index * bits; bit < (index + 1) * bits; bit++)
        value = value << 1 | (row[bit >> 3] >> (~bit & 7) & 1);
    return value;
}

static void unpack_row(const gb_picture *picture, const tiff_state *state, gb_row *output) {
    const uint8_t *row = state->block + state->row_in_block * state->row_bytes;
    bool inverts = state->photometric == PHOTOMETRIC_MINISWHITE;
    bool is_lab = state->photometric == PHOTOMETRIC_CIELAB;
    bool needs_work = inverts || is_lab || state->is_float || state->palette[0];
    if (state->bits == picture->bits && state->samples == state->channels && !needs_work) {
        output->pixels = row;
        output->size = (size_t)state->row_bytes;
        return;
    }
    unsigned maximum = state->is_float ? UINT16_MAX : (1u << state->bits) - 1;
    int64_t written = 0;
    for (int64_t x = 0; x < output->count; x++) {
        for (int channel = 0; channel < state->channels; channel++) {
            unsigned value = state->planes > 1
                                 ? sample_at(state, row + channel * state->row_bytes * state->block_height, x)
                                 : sample_at(state, row, x * state->samples + channel);
            if (channel == 0 && inverts) value = maximum - value;
            if (channel == 0 && state->palette[0])
                for (int i = 0; i < 3; i++) state->pixels[written++] = state->palette[i][value];
            else if (picture->bits == 8)
                ((uint8_t *)state->pixels)[written++] = (uint8_t)value;
            else
                state->pixels[written++] = (uint16_t)((value * 65535 + maximum / 2) / maximum);
        }
        if (is_lab) convert_lab(state->pixels + written - state->channels, state->bits);
    }
    output->pixels = state->pixels;
    output->size = (size_t)(written * picture->bits / 8);
}

// Some writers store 8-bit colors in the palette's 16-bit entries.
static void widen_palette(tiff_state *state) {
    for (int i = 0; i < 3 << state->bits; i++)
        if (state->palette[i % 3][i / 3] > 255) return;
    for (int i = 0; i < 3 << state->bits; i++) state->palette[i % 3][i / 3] *= 257;
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

static bool next_tiff_row(gb_decoder *decoder, gb_row *row) {
    tiff_state *state = decoder->state;
    const gb_picture *picture = &decoder->picture;
    if (!state->block) {
        state->block = calloc((size_t)(state->row_bytes * state->planes), (size_t)state->block_height);
        state->pixels = calloc((size_t)state->block_width, 5 * sizeof *state->pixels);
        if (!state->block || !state->pixels) return gb_fail_for_memory(decoder);
        if (state->palette[0]) widen_palette(state);
    } else if (++state->row_in_block == smaller(state->block_height, picture->height - state->y)) {
        state->row_in_block = 0;
        if ((state->x += state->block_width) >= picture->width) state->x = 0, state->y += state->block_height;
        if (state->y >= picture->height) return false;
    }
    if (state->row_in_block == 0 &&
        !read_block(decoder, smaller(state->block_height, picture->height - state->y)))
        return false;
    int count = (int)smaller(state->block_width, picture->width - state->x);
    *row =
        (gb_row){.count = count, .x = (int)state->x, .y = (int)(state->y + state->row_in_block), .step = 1};
    unpack_row(picture, state, row);
    return true;
}

static void close_tiff(gb_decoder *decoder) {
    tiff_state *state = active = decoder->state;
    if (state->tiff) api.TIFFClose(state->tiff);
    active = NULL;
    free(state->block);
    free(state->pixels);
}

gb_availability gb_tiff_load(void) {
    gb_availability availability = open_library();
    if (availability != GB_LOADED) return availability;
    open_with_options = dlsym(library_handle, "TIFFClientOpenExt");
    if (open_with_options) {
        GB_OPTIONAL(TIFFOpenOptionsAlloc);
        GB_OPTIONAL(TIFFOpenOptionsSetErrorHandlerExtR);
        GB_OPTIONAL(TIFFOpenOptionsSetWarningHandlerExtR);
        if (!(own_handlers = TIFFOpenOptionsAlloc())) return GB_NO_ROOM;
        TIFFOpenOptionsSetErrorHandlerExtR(own_handlers, on_own_error, NULL);
        TIFFOpenOptionsSetWarningHandlerExtR(own_handlers, on_own_warning, NULL);
        return GB_LOADED;
    }
    other_errors = api.TIFFSetErrorHandler(on_error);
    other_warnings = api.TIFFSetWarningHandler(on_warning);
    return GB_LOADED;
}

gb_codec gb_tiff_codec(void) { return (gb_codec){sizeof(tiff_state), open_tiff, next_tiff_row, close_tiff}; }
