#include "gb_encode.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

static void escape(j_common_ptr jpeg) { longjmp(*(jmp_buf *)jpeg->client_data, 1); }

uint8_t *gb_encode_jpeg(const uint8_t *pixels, int width, int height, int quality, bool is_compact,
                        size_t *size) {
    jmp_buf failure;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &failure};
    unsigned char *bytes = NULL;
    unsigned long count = 0;
    errors.error_exit = escape;
    if (setjmp(failure)) {
        jpeg_destroy_compress(&jpeg);
        return NULL;
    }
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &count);
    jpeg.image_width = (JDIMENSION)width, jpeg.image_height = (JDIMENSION)height;
    jpeg.input_components = 3, jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.optimize_coding = TRUE;
    if (is_compact)
        jpeg_simple_progression(&jpeg);
    else
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    JSAMPARRAY row = jpeg.mem->alloc_sarray((j_common_ptr)&jpeg, JPOOL_IMAGE, 3 * jpeg.image_width, 1);
    while (jpeg.next_scanline < jpeg.image_height) {
        const uint8_t *source = pixels + 4 * (size_t)jpeg.next_scanline * jpeg.image_width;
        for (size_t x = 0; x < jpeg.image_width; x++) memcpy(row[0] + 3 * x, source + 4 * x, 3);
        jpeg_write_scanlines(&jpeg, row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    *size = count;
    return bytes;
}

uint8_t *gb_encode_png(const uint8_t *pixels, int width, int height, size_t *size) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t count = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = malloc(count);
    if (bytes && png_image_write_to_memory(&image, bytes, &count, 0, pixels, 0, NULL)) {
        *size = count;
        return bytes;
    }
    free(bytes);
    return NULL;
}

void gb_encoded_free(uint8_t *bytes) { free(bytes); }
