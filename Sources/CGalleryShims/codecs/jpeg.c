// JPEG through libjpeg. The library fills missing data with gray and merely warns, so most of this file
// is about telling a cut or damaged file from a harmless quirk.
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "codec.h"

// Encoders leave a few spare bytes after a scan. A longer run that is not padding may be a camera's own
// data, or may mean that the decoder lost its place and finished early.
enum { HARMLESS_STRAY_BYTES = 32 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr input;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    gb_decoder *decoder;
    int64_t position;
    bool ran_out;  // The file ended, and `fill_input` gave libjpeg a made-up end marker.
    bool is_cut;
    bool has_many_scans;
    int scan;
    unsigned finished,
        current;         // Bit sets of the components with DC values in earlier scans, and in this one.
    int64_t sound_rows;  // With many scans: the rows that every component reached before the cut.
    JSAMPARRAY row;
    JDIMENSION row_size;
    JOCTET buffer[1 << 14];
} jpeg_state;

static jpeg_state *state_of(void *jpeg) { return ((j_common_ptr)jpeg)->client_data; }

static unsigned all_components(const jpeg_state *state) { return (1u << state->jpeg.num_components) - 1; }

static void track_scans(j_common_ptr common) {
    jpeg_state *state = state_of(common);
    if (state->scan == state->jpeg.input_scan_number) return;
    state->scan = state->jpeg.input_scan_number;
    state->finished |= state->current;
    state->current = 0;
    if (state->jpeg.progressive_mode && (state->jpeg.Ss != 0 || state->jpeg.Ah != 0)) return;
    for (int i = 0; i < state->jpeg.comps_in_scan; i++)
        state->current |= 1u << state->jpeg.cur_comp_info[i]->component_index;
}

static void note_cut(jpeg_state *state) {
    if (state->is_cut) return;
    state->is_cut = true;
    // Block smoothing would blend the missing blocks into the decoded ones.
    state->jpeg.do_block_smoothing = FALSE;
    if (state->finished == all_components(state)) return;
    // The last rows before the cut borrow chroma from the missing ones.
    int64_t rows = (int64_t)state->jpeg.input_iMCU_row * state->jpeg.max_v_samp_factor * DCTSIZE - 2;
    if (rows > state->jpeg.image_height) rows = state->jpeg.image_height;
    state->sound_rows = (state->finished | state->current) == all_components(state) ? rows : 0;
}

static void fail_with_message(j_common_ptr common) {
    jpeg_state *state = state_of(common);
    char text[JMSG_LENGTH_MAX];
    common->err->format_message(common, text);
    int code = common->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY)
        gb_fail_for_memory(state->decoder);
    else if (state->ran_out)
        gb_fail(state->decoder, GB_CUT, "%s", text);
    else if (code == JERR_FRACT_SAMPLE_NOTIMPL || code == JERR_NOT_COMPILED || code == JERR_IMAGE_TOO_BIG)
        gb_fail(state->decoder, GB_UNSUPPORTED, "%s", text);
    else
        gb_fail(state->decoder, GB_CORRUPT, "%s", text);
    longjmp(state->escape, 1);
}

static bool stray_bytes_are_padding(jpeg_state *state) {
    uint8_t last[HARMLESS_STRAY_BYTES - 4] = {0};
    int64_t marker = state->position - (int64_t)state->input.bytes_in_buffer;
    gb_read_at(state->decoder, marker - HARMLESS_STRAY_BYTES, last, sizeof last);
    return memcmp(last, last + 1, sizeof last - 1) == 0;
}

static void judge_warning(j_common_ptr common, int level) {
    jpeg_state *state = state_of(common);
    if (level >= 0 || state->is_cut) return;
    switch (common->err->msg_code) {
    case JWRN_HIT_MARKER:
    case JWRN_MUST_RESYNC:
        if (state->jpeg.unread_marker != JPEG_EOI) fail_with_message(common);
        note_cut(state);
        break;
    case JWRN_EXTRANEOUS_DATA:
        if (state->scan > 0 && common->err->msg_parm.i[0] > HARMLESS_STRAY_BYTES &&
            !stray_bytes_are_padding(state))
            state->decoder->has_stray_bytes = true;
        break;
    case JWRN_HUFF_BAD_CODE:
    case JWRN_BOGUS_PROGRESSION: fail_with_message(common); break;
    default:
        // Not every build names the warning for a bad arithmetic code, but its text is fixed.
        if (strstr(common->err->jpeg_message_table[common->err->msg_code], "bad arithmetic code"))
            fail_with_message(common);
    }
}

static boolean fill_input(j_decompress_ptr jpeg) {
    jpeg_state *state = state_of(jpeg);
    size_t got = gb_read(state->decoder, &state->position, state->buffer, sizeof state->buffer);
    if (got == 0) {
        // With an end marker to stop at, libjpeg warns only if it needs bits that are not there.
        memcpy(state->buffer, (JOCTET[]){0xff, JPEG_EOI}, got = 2);
        state->ran_out = true;
        // Arithmetic coding reads zeros past the end by design, and never warns.
        if (jpeg->arith_code && state->scan > 0) note_cut(state);
    }
    state->input.next_input_byte = state->buffer;
    state->input.bytes_in_buffer = got;
    return TRUE;
}

static void skip_input(j_decompress_ptr jpeg, long count) {
    jpeg_state *state = state_of(jpeg);
    if (count <= 0) return;
    size_t buffered =
        (size_t)count < state->input.bytes_in_buffer ? (size_t)count : state->input.bytes_in_buffer;
    state->input.next_input_byte += buffered;
    state->input.bytes_in_buffer -= buffered;
    state->position += count - (long)buffered;
}

static void do_nothing(j_decompress_ptr jpeg) { (void)jpeg; }

static bool open_jpeg(gb_decoder *decoder) {
    jpeg_state *state = decoder->state;
    j_decompress_ptr jpeg = &state->jpeg;
    state->decoder = decoder;
    jpeg->client_data = state;
    jpeg->err = jpeg_std_error(&state->errors);
    state->errors.error_exit = fail_with_message;
    state->errors.emit_message = judge_warning;
    if (setjmp(state->escape)) return false;
    jpeg_create_decompress(jpeg);
    state->input = (struct jpeg_source_mgr){
        NULL, 0, do_nothing, fill_input, skip_input, jpeg_resync_to_restart, do_nothing};
    state->progress.progress_monitor = track_scans;
    jpeg->src = &state->input;
    jpeg->progress = &state->progress;
    jpeg_read_header(jpeg, TRUE);
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)decoder->settings.shrink;

    gb_picture *picture = &decoder->picture;
    *picture = (gb_picture){.width = jpeg->image_width, .height = jpeg->image_height, .bits = 8};
    state->sound_rows = picture->height;
    state->has_many_scans = jpeg_has_multiple_scans(jpeg);
    for (int i = 0; state->has_many_scans && i < jpeg->num_components; i++)
        picture->working_bytes += (int64_t)jpeg->comp_info[i].width_in_blocks *
                                  jpeg->comp_info[i].height_in_blocks * (int64_t)sizeof(JBLOCK);
    switch (jpeg->out_color_space) {
    case JCS_GRAYSCALE: picture->model = GB_GRAY; return true;
    case JCS_RGB: picture->model = GB_RGB; return true;
    // Browsers take CMYK samples as inverted, whether or not Adobe's marker says so.
    case JCS_CMYK: picture->model = GB_INVERTED_CMYK; return true;
    default: return gb_fail(decoder, GB_UNSUPPORTED, "it has %d color components", jpeg->num_components);
    }
}

// Detects a file that ends between two scans, for which libjpeg gives no warning.
static void check_scans_are_complete(jpeg_state *state) {
    if (state->is_cut) return;
    state->finished |= state->current;
    if (state->finished != all_components(state)) note_cut(state);
    for (int i = 0; state->ran_out && state->jpeg.coef_bits && i < state->jpeg.num_components; i++)
        for (int k = 0; k < DCTSIZE2; k++)
            if (state->jpeg.coef_bits[i][k] != 0) note_cut(state);
}

// Reads on to the end marker, to detect stray bytes. Errors there are ignored, since every row is finished.
static bool finish(jpeg_state *state) {
    if (!setjmp(state->escape))
        jpeg_finish_decompress(&state->jpeg);
    else
        state->decoder->outcome = GB_FINE;
    return false;
}

static bool next_jpeg_row(gb_decoder *decoder, gb_row *row) {
    jpeg_state *state = decoder->state;
    j_decompress_ptr jpeg = &state->jpeg;
    if (setjmp(state->escape)) return false;
    if (!state->row) {
        jpeg_start_decompress(jpeg);
        if (state->has_many_scans) check_scans_are_complete(state);
        state->row_size = jpeg->output_width * (JDIMENSION)jpeg->output_components;
        state->row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_PERMANENT, state->row_size + 4, 1);
        // Misaligned, since libjpeg-turbo writes an aligned row past the cache, which makes it slow to read.
        state->row[0] += 4;
        memset(state->row[0], 0, state->row_size);
    }
    *row =
        (gb_row){state->row[0], (int)jpeg->output_width, 0, (int)jpeg->output_scanline, 1, state->row_size};
    if ((int64_t)row->y * decoder->settings.shrink >= state->sound_rows)
        return state->is_cut ? gb_fail(decoder, GB_CUT, "the data ends early") : finish(state);
    if (jpeg_read_scanlines(jpeg, state->row, 1) != 1)
        return gb_fail(decoder, GB_CORRUPT, "its rows end early");
    return state->is_cut && !state->has_many_scans ? gb_fail(decoder, GB_CUT, "the data ends early") : true;
}

static void close_jpeg(gb_decoder *decoder) {
    jpeg_destroy_decompress(&((jpeg_state *)decoder->state)->jpeg);
}

gb_codec gb_jpeg_codec(void) { return (gb_codec){sizeof(jpeg_state), open_jpeg, next_jpeg_row, close_jpeg}; }
