// PNG through zlib. No one way to compress suits all pictures, so each is tried on a few rows first.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "../kernels/processor.h"
#include "gb_encode.h"

enum { NO_FILTER = 0, PAETH = 4 };
enum { HAS_COLOR = 2, HAS_ALPHA = 4 };
enum {
    MOST_PIXEL_BYTES = 4,
    CHUNK_BYTES = 1 << 16,
    MEMORY_LEVEL = 8,
    // A trial compresses bands of BAND_ROWS rows, and takes one band in every BANDS_APART.
    BAND_ROWS = 8,
    BANDS_APART = 48,
    LEAST_BANDS = 4,
    // A picture counts as plain if it compresses by more than this ratio.
    PLAIN_RATIO = 8,
    // A few rows hold fewer repeats than the whole picture, so an unfiltered trial is about 1/8 too large.
    UNSEEN_REPEATS = 8,
};

typedef struct {
    int filter, strategy;
} method;

// For photos, in which a search for repeats takes several times as long and finds few.
static const method for_photos = {PAETH, Z_RLE};
static const method for_gradients = {PAETH, Z_DEFAULT_STRATEGY};
// For drawings, text, and anything else whose exact colors recur.
static const method for_few_colors = {NO_FILTER, Z_DEFAULT_STRATEGY};

typedef struct {
    const gb_encoding *encoding;
    size_t pixel_bytes, row_bytes;
    uint8_t *rows[2];  // The latest even and odd rows, each with a pixel of zeros before it.
    uint8_t *filtered;
    uint8_t output[CHUNK_BYTES];
    uint8_t room[];
} writer;

static void write_number(uint8_t *bytes, size_t number) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

// Writes a chunk whose data is `head` and then `body`. Either may be empty.
static void write_chunk(FILE *file, const char *name, gb_bytes head, gb_bytes body) {
    uint8_t number[4];
    write_number(number, head.size + body.size);
    fwrite(number, 1, sizeof number, file);
    const gb_bytes parts[] = {{(const uint8_t *)name, 4}, head, body};
    uLong checksum = 0;
    for (size_t i = 0; i < 3; i++) {
        if (parts[i].size == 0) continue;
        fwrite(parts[i].start, 1, parts[i].size, file);
        checksum = crc32(checksum, parts[i].start, (uInt)parts[i].size);
    }
    write_number(number, checksum);
    fwrite(number, 1, sizeof number, file);
}

// PNG's Paeth filter: writes each byte minus the neighbor that is nearest to left + above - corner.
GB_INLINE void paeth(const uint8_t *row, const uint8_t *upper, size_t count, size_t step,
                     uint8_t *restrict output) {
    const uint8_t *lefts = row - step, *corners = upper - step;
    for (size_t i = 0; i < count; i++) {
        int16_t left = lefts[i], above = upper[i], corner = corners[i];
        int16_t to_left = (int16_t)abs((int16_t)(above - corner)),
                to_above = (int16_t)abs((int16_t)(left - corner));
        int16_t to_corner = (int16_t)abs((int16_t)(left + above - 2 * corner));
        int16_t other = to_above <= to_corner ? above : corner;
        bool is_left = (to_left <= to_above) & (to_left <= to_corner);
        output[i] = (uint8_t)(row[i] - (is_left ? left : other));
    }
}

GB_EXTENDED static void paeth_extended(const uint8_t *row, const uint8_t *upper, size_t count, size_t step,
                                       uint8_t *output) {
    paeth(row, upper, count, step, output);
}

// The row above the first is zeros.
static void load_row(writer *png, int y) {
    size_t width = (size_t)png->encoding->width;
    if (y < 0)
        memset(png->rows[1], 0, png->row_bytes);
    else
        gb_interleave(png->encoding->channels, (size_t)y * width, width, png->pixel_bytes, png->rows[y % 2]);
}

// The row above must have been loaded.
static void filter_row(writer *png, int y, int filter) {
    load_row(png, y);
    const uint8_t *row = png->rows[y % 2], *upper = png->rows[1 - y % 2];
    png->filtered[0] = (uint8_t)filter;
    if (filter == NO_FILTER)
        memcpy(png->filtered + 1, row, png->row_bytes);
    else if (gb_has_extensions())
        paeth_extended(row, upper, png->row_bytes, png->pixel_bytes, png->filtered + 1);
    else
        paeth(row, upper, png->row_bytes, png->pixel_bytes, png->filtered + 1);
}

// Compresses the stream's input, and writes a chunk whenever there is one to write, unless `file` is NULL.
static void compress_input(writer *png, z_stream *stream, int flush, FILE *file) {
    bool is_finished;
    do {
        is_finished = deflate(stream, flush) == Z_STREAM_END;
        if (stream->avail_out > 0 && !is_finished) continue;
        if (file)
            write_chunk(file, "IDAT", (gb_bytes){0},
                        (gb_bytes){png->output, CHUNK_BYTES - stream->avail_out});
        stream->next_out = png->output;
        stream->avail_out = CHUNK_BYTES;
    } while (flush == Z_FINISH ? !is_finished : stream->avail_in > 0);
}

static int trial_bands(const writer *png) {
    return png->encoding->height / (BAND_ROWS * BANDS_APART) + LEAST_BANDS;
}

// Writes every row, or tries a few if `file` is NULL. Returns their compressed size, or 0 on failure.
static size_t compress_rows(writer *png, method by, FILE *file) {
    z_stream stream = {.next_out = png->output, .avail_out = CHUNK_BYTES};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, MEMORY_LEVEL, by.strategy) !=
        Z_OK)
        return 0;
    const int height = png->encoding->height, band_count = file ? 1 : trial_bands(png);
    const int band_rows = file ? height : BAND_ROWS;
    for (int band = 0; band < band_count; band++) {
        int top = file ? 0 : (2 * band + 1) * height / (2 * band_count);
        load_row(png, top - 1);
        for (int y = top; y < top + band_rows && y < height && !gb_flag_is_set(png->encoding->cancellation);
             y++) {
            filter_row(png, y, by.filter);
            stream.next_in = png->filtered;
            stream.avail_in = (uInt)png->row_bytes + 1;
            compress_input(png, &stream, Z_NO_FLUSH, file);
        }
    }
    compress_input(png, &stream, Z_FINISH, file);
    deflateEnd(&stream);
    return gb_flag_is_set(png->encoding->cancellation) ? 0 : stream.total_out;
}

// The method that does best in the trials, or NULL on failure.
static const method *best_method(writer *png) {
    const method *filtered = &for_photos;
    size_t filtered_size = compress_rows(png, for_photos, NULL);
    // In a plain picture, a full search for repeats is quick and pays off.
    size_t tried_bytes = png->row_bytes * BAND_ROWS * (size_t)trial_bands(png);
    if (filtered_size * PLAIN_RATIO < tried_bytes) {
        filtered = &for_gradients;
        filtered_size = compress_rows(png, for_gradients, NULL);
    }
    size_t unfiltered_size = compress_rows(png, for_few_colors, NULL);
    if (filtered_size == 0 || unfiltered_size == 0) return NULL;
    return unfiltered_size - unfiltered_size / UNSEEN_REPEATS < filtered_size ? &for_few_colors : filtered;
}

static bool write_header(writer *png, FILE *file) {
    // The zeros end each keyword and give the compression method. For XMP, they also leave the language and
    // the translated keyword empty.
    static const uint8_t profile_name[] = "Display P3\0", xmp_name[] = "XML:com.adobe.xmp\0\0\0\0";
    const gb_encoding *encoding = png->encoding;
    uint8_t header[13] = {[8] = 8};
    write_number(header, (size_t)encoding->width);
    write_number(header + 4, (size_t)encoding->height);
    header[9] = (png->pixel_bytes >= 3 ? HAS_COLOR : 0) | (encoding->channels.alpha ? HAS_ALPHA : 0);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", (gb_bytes){0}, (gb_bytes){header, sizeof header});
    if (encoding->profile.size) {
        uLong size = CHUNK_BYTES;
        if (compress(png->output, &size, encoding->profile.start, encoding->profile.size) != Z_OK)
            return false;
        write_chunk(file, "iCCP", (gb_bytes){profile_name, sizeof profile_name},
                    (gb_bytes){png->output, size});
    }
    if (encoding->exif.size) write_chunk(file, "eXIf", (gb_bytes){0}, encoding->exif);
    if (encoding->xmp.size) write_chunk(file, "iTXt", (gb_bytes){xmp_name, sizeof xmp_name}, encoding->xmp);
    return true;
}

// A gray picture takes one byte for its color, unless it has a profile, which is for RGB.
static size_t pixel_bytes_of(const gb_encoding *encoding) {
    uint8_t *const *colors = encoding->channels.colors;
    size_t count = (size_t)encoding->width * (size_t)encoding->height;
    bool is_gray = !memcmp(colors[0], colors[1], count) && !memcmp(colors[0], colors[2], count);
    return (is_gray && encoding->profile.size == 0 ? 1 : 3) + (encoding->channels.alpha ? 1 : 0);
}

static bool encode(const gb_encoding *encoding, FILE *file) {
    const size_t pixel_bytes = pixel_bytes_of(encoding), row_bytes = pixel_bytes * (size_t)encoding->width;
    const size_t stride = MOST_PIXEL_BYTES + row_bytes;
    writer *png = calloc(1, sizeof *png + 3 * stride);
    if (!png) return false;
    png->encoding = encoding;
    png->pixel_bytes = pixel_bytes;
    png->row_bytes = row_bytes;
    for (size_t i = 0; i < 2; i++) png->rows[i] = png->room + i * stride + MOST_PIXEL_BYTES;
    png->filtered = png->room + 2 * stride;
    const method *best = best_method(png);
    bool is_written = best && write_header(png, file) && compress_rows(png, *best, file) > 0;
    write_chunk(file, "IEND", (gb_bytes){0}, (gb_bytes){0});
    free(png);
    return is_written;
}

gb_encoder gb_png_encoder(void) { return encode; }
