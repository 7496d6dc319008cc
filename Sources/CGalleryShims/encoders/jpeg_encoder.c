// Baseline JPEG through libjpeg. A progressive file would be 4% smaller, and take seven times as long.
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include "gb_encode.h"

static void escape(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }

// `size` counts the zero that ends the signature.
static void write_segment(j_compress_ptr jpeg, int number, const char *signature, size_t size,
                          gb_bytes body) {
    if (body.size == 0) return;
    jpeg_write_m_header(jpeg, JPEG_APP0 + number, (unsigned)(size + body.size));
    for (size_t i = 0; i < size; i++) jpeg_write_m_byte(jpeg, signature[i]);
    for (size_t i = 0; i < body.size; i++) jpeg_write_m_byte(jpeg, body.start[i]);
}

// libjpeg takes planes a row of MCUs at a time, in whole 8×8 blocks. So the rows are copied, and padded by
// repeating their edges.
static void write_planes(j_compress_ptr jpeg, const gb_encoding *encoding) {
    const JDIMENSION mcu_height = (JDIMENSION)jpeg->max_v_samp_factor * DCTSIZE;
    JSAMPARRAY rows[3];
    for (int plane = 0; plane < 3; plane++)
        rows[plane] =
            jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->image_width + DCTSIZE, mcu_height);
    for (size_t mcu_row = 0; jpeg->next_scanline < jpeg->image_height; mcu_row++) {
        if (gb_flag_is_set(encoding->cancellation)) escape((j_common_ptr)jpeg);
        for (int plane = 0; plane < 3; plane++) {
            size_t width = gb_plane_side(encoding, plane, encoding->width);
            size_t last = gb_plane_side(encoding, plane, encoding->height) - 1;
            size_t count = (size_t)jpeg->comp_info[plane].v_samp_factor * DCTSIZE;
            for (size_t i = 0, y = mcu_row * count; i < count; i++, y++) {
                memcpy(rows[plane][i], encoding->channels.colors[plane] + (y < last ? y : last) * width,
                       width);
                memset(rows[plane][i] + width, rows[plane][i][width - 1], DCTSIZE);
            }
        }
        jpeg_write_raw_data(jpeg, rows, mcu_height);
    }
}

static bool encode(const gb_encoding *encoding, FILE *file) {
    static const char exif[] = "Exif\0", xmp[] = "http://ns.adobe.com/xap/1.0/";
    static const char only_piece_of_profile[] = {'I', 'C', 'C', '_', 'P', 'R', 'O',
                                                 'F', 'I', 'L', 'E', 0,   1,   1};
    jmp_buf failure;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &failure};
    errors.error_exit = escape;
    if (setjmp(failure)) {
        jpeg_destroy_compress(&jpeg);
        return false;
    }
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = (JDIMENSION)encoding->width;
    jpeg.image_height = (JDIMENSION)encoding->height;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_YCbCr;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, encoding->quality, TRUE);
    jpeg.optimize_coding = encoding->is_compact;
    jpeg.raw_data_in = TRUE;
    if (!encoding->has_halved_chroma) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    write_segment(&jpeg, 1, exif, sizeof exif, encoding->exif);
    write_segment(&jpeg, 1, xmp, sizeof xmp, encoding->xmp);
    write_segment(&jpeg, 2, only_piece_of_profile, sizeof only_piece_of_profile, encoding->profile);
    write_planes(&jpeg, encoding);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return true;
}

gb_encoder gb_jpeg_encoder(void) { return encode; }
