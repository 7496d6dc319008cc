// PNG through libpng, which sees only the chunks that define the pixels. The others are read in Swift.
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "codec.h"

// What libpng says if the checksum of the inflated data is wrong, and if the data ends too soon.
static const char WRONG_ADLER[] = "incorrect data check", NO_MORE_DATA[] = "Not enough image data";

typedef struct {
    png_structp png;
    png_infop info;
    gb_decoder *decoder;
    int64_t position;
    uint8_t *row;
    size_t row_size, written;  // The room in `row`, and how much of it the latest row filled.
    bool is_interlaced, reads_bytewise;
    int64_t rows_read;
    int pass, pass_row;
    size_t used, filled;
    uint8_t buffer[1 << 14];
} png_state;

static void fail_with_message(png_structp png, png_const_charp text) {
    gb_decoder *decoder = ((png_state *)png_get_error_ptr(png))->decoder;
    if (strstr(text, "memory")) gb_fail_for_memory(decoder);
    gb_fail(decoder, GB_CORRUPT, "%s", text);
    png_longjmp(png, 1);
}

// libpng only warns when the checksum of the inflated data arrives after the last row and is wrong.
static void judge_warning(png_structp png, png_const_charp text) {
    if (strstr(text, WRONG_ADLER)) ((png_state *)png_get_error_ptr(png))->decoder->has_bad_checksum = true;
}

static void read_bytes(png_structp png, png_bytep output, size_t count) {
    png_state *state = png_get_io_ptr(png);
    while (count > 0) {
        if (state->used == state->filled) {
            state->used = 0;
            state->filled = gb_read(state->decoder, &state->position, state->buffer, sizeof state->buffer);
            if (state->filled == 0) {
                gb_fail(state->decoder, GB_CUT, "the data ends early");
                png_longjmp(png, 1);
            }
        }
        size_t step = count < state->filled - state->used ? count : state->filled - state->used;
        memcpy(output, state->buffer + state->used, step);
        state->used += step, output += step, count -= step;
    }
}

// Runs once a row is decoded, and before libpng reads the checksums that may follow it.
static void note_row(png_structp png, png_row_infop info, png_bytep samples) {
    png_state *state = png_get_io_ptr(png);
    if (info->rowbytes > state->row_size) png_error(png, "a row is longer than its header allows");
    memcpy(state->row, samples, info->rowbytes);
    state->written = info->rowbytes;
}

static bool open_png(gb_decoder *decoder) {
    png_state *state = decoder->state;
    state->decoder = decoder;
    state->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, state, fail_with_message, judge_warning);
    state->info = state->png ? png_create_info_struct(state->png) : NULL;
    if (!state->info) return gb_fail_for_memory(decoder);
    png_structp png = state->png;
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, state, read_bytes);
    // A count of -1 skips every ancillary chunk but tRNS without storing or inflating it.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    // Truncation loses the buffer that libpng was filling, so keep it to a thousandth of a file with no IEND.
    char last_chunk[4] = {0};
    gb_read_at(decoder, decoder->end - 8, last_chunk, sizeof last_chunk);
    if (memcmp(last_chunk, "IEND", 4) != 0 && decoder->end < 1 << 23)
        png_set_compression_buffer_size(png, (size_t)(decoder->end >> 10) + 1);
    if (state->reads_bytewise) png_set_compression_buffer_size(png, 1);
    png_read_info(png, state->info);
    png_set_expand(png);
    if (decoder->settings.is_from_xcode) png_set_bgr(png);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) png_set_swap(png);
    png_set_read_user_transform_fn(png, note_row);
    png_read_update_info(png, state->info);

    // This is the layout after libpng's transforms, which is the only one that says what a row holds.
    int type = png_get_color_type(png, state->info);
    state->row_size = png_get_rowbytes(png, state->info);
    state->is_interlaced = png_get_interlace_type(png, state->info) != PNG_INTERLACE_NONE;
    decoder->picture = (gb_picture){
        .width = png_get_image_width(png, state->info),
        .height = png_get_image_height(png, state->info),
        .model = type & PNG_COLOR_MASK_COLOR ? GB_RGB : GB_GRAY,
        .alpha = !(type & PNG_COLOR_MASK_ALPHA)    ? GB_OPAQUE
                 : decoder->settings.is_from_xcode ? GB_PREMULTIPLIED_ALPHA
                                                   : GB_STRAIGHT_ALPHA,
        .bits = png_get_bit_depth(png, state->info) == 16 ? 16 : 8,
    };
    return true;
}

// Interlaced passes are delivered as they are stored, so that no image needs more than a row of memory.
static bool place_next_row(png_state *state, gb_row *row) {
    int width = (int)state->decoder->picture.width, height = (int)state->decoder->picture.height;
    if (!state->is_interlaced) {
        *row = (gb_row){state->row, width, 0, state->pass_row++, 1, 0};
        return row->y < height;
    }
    for (; state->pass < PNG_INTERLACE_ADAM7_PASSES; state->pass++, state->pass_row = 0) {
        int pass = state->pass, count = PNG_PASS_COLS(width, pass);
        if (count == 0 || state->pass_row == PNG_PASS_ROWS(height, pass)) continue;
        int y = PNG_ROW_FROM_PASS_ROW(state->pass_row, pass);
        *row = (gb_row){state->row, count, PNG_PASS_START_COL(pass), y, PNG_PASS_COL_OFFSET(pass), 0};
        state->pass_row++;
        return true;
    }
    return false;
}

static bool read_row(gb_decoder *decoder, gb_row *row) {
    png_state *state = decoder->state;
    state->written = 0;
    if (setjmp(png_jmpbuf(state->png))) {
        // A file that lacks only its trailer has all of its pixels.
        bool lacks_checksum = strstr(decoder->message, NO_MORE_DATA);
        if (state->written == 0 || (decoder->outcome != GB_CUT && !lacks_checksum)) return false;
        decoder->has_bad_checksum |= lacks_checksum && !decoder->settings.is_from_xcode;
        decoder->outcome = GB_FINE;
        row->size = state->written;
        return true;
    }
    if (!state->row && !(state->row = calloc(state->row_size, 1))) return gb_fail_for_memory(decoder);
    if (!place_next_row(state, row)) return false;
    png_read_row(state->png, NULL, NULL);
    row->size = state->written;
    return true;
}

static void close_png(gb_decoder *decoder) {
    png_state *state = decoder->state;
    png_destroy_read_struct(&state->png, &state->info, NULL);
    free(state->row);
}

// A wrong checksum in the same buffer as the last row makes libpng lose that row. Not every libpng can skip
// the check, so decoding restarts with a one-byte buffer, which keeps libpng from reading that far ahead.
static bool next_png_row(gb_decoder *decoder, gb_row *row) {
    png_state *state = decoder->state;
    int64_t wanted = ++state->rows_read;
    if (read_row(decoder, row)) return true;
    if (state->reads_bytewise || decoder->outcome != GB_CORRUPT || !strstr(decoder->message, WRONG_ADLER))
        return false;
    close_png(decoder);
    *state = (png_state){.reads_bytewise = true};
    decoder->outcome = GB_FINE, decoder->has_bad_checksum = true;
    *decoder->message = 0;
    bool is_read = open_png(decoder);
    while (is_read && wanted-- > 0) is_read = read_row(decoder, row);
    return is_read;
}

gb_codec gb_png_codec(void) { return (gb_codec){sizeof(png_state), open_png, next_png_row, close_png}; }
