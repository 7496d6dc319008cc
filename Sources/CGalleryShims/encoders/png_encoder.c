// PNG through libpng.
#include <png.h>

#include "gb_encode.h"

// zlib's default of 6 takes three times as long, for files that are a few percent smaller.
enum { COMPRESSION_LEVEL = 4 };

static void escape(png_structp png, png_const_charp text) { (void)text, png_longjmp(png, 1); }
static void ignore(png_structp png, png_const_charp text) { (void)png, (void)text; }

static void write_metadata(png_structp png, const gb_encoding *encoding) {
    // The zeros end the keyword, and say that the text has no compression, language or translation.
    static const png_byte keyword[] = "XML:com.adobe.xmp\0\0\0\0";
    if (encoding->exif.size)
        png_write_chunk(png, (png_const_bytep) "eXIf", encoding->exif.start, encoding->exif.size);
    if (encoding->xmp.size == 0) return;
    png_write_chunk_start(png, (png_const_bytep) "iTXt", (png_uint_32)(sizeof keyword + encoding->xmp.size));
    png_write_chunk_data(png, keyword, sizeof keyword);
    png_write_chunk_data(png, encoding->xmp.start, encoding->xmp.size);
    png_write_chunk_end(png);
}

static bool encode(const gb_encoding *encoding, FILE *file) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, escape, ignore);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info || setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_init_io(png, file);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_IHDR(png, info, (png_uint_32)encoding->width, (png_uint_32)encoding->height, 8,
                 encoding->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (encoding->profile.size)
        png_set_iCCP(png, info, "Display P3", PNG_COMPRESSION_TYPE_BASE, encoding->profile.start,
                     (png_uint_32)encoding->profile.size);
    png_write_info(png, info);
    write_metadata(png, encoding);
    if (!encoding->has_alpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < encoding->height; y++) {
        if (gb_flag_is_set(encoding->cancellation)) png_longjmp(png, 1);
        png_write_row(png, encoding->pixels + 4 * (size_t)y * (size_t)encoding->width);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return true;
}

gb_encoder gb_png_encoder(void) { return encode; }
