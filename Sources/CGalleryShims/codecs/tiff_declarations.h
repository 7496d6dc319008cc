// The part of libtiff's interface that tiff.c uses.
#pragma once

#include <stdarg.h>
#include <stdint.h>
#include <sys/types.h>

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <tiffio.h>
#endif

typedef struct tiff TIFF;
typedef void (*TIFFErrorHandler)(const char *module, const char *format, va_list arguments);

TIFF *TIFFClientOpen(const char *name, const char *mode, void *context,
                     ssize_t (*read)(void *, void *, ssize_t), ssize_t (*write)(void *, void *, ssize_t),
                     uint64_t (*seek)(void *, uint64_t, int), int (*close)(void *), uint64_t (*size)(void *),
                     int (*map)(void *, void **, uint64_t *), void (*unmap)(void *, void *, uint64_t));
// These came with libtiff 4.5.
typedef struct TIFFOpenOptions TIFFOpenOptions;
typedef int (*TIFFErrorHandlerExtR)(TIFF *, void *context, const char *module, const char *format,
                                    va_list arguments);
TIFFOpenOptions *TIFFOpenOptionsAlloc(void);
void TIFFOpenOptionsSetErrorHandlerExtR(TIFFOpenOptions *, TIFFErrorHandlerExtR, void *context);
void TIFFOpenOptionsSetWarningHandlerExtR(TIFFOpenOptions *, TIFFErrorHandlerExtR, void *context);
TIFF *TIFFClientOpenExt(const char *name, const char *mode, void *context,
                        ssize_t (*read)(void *, void *, ssize_t), ssize_t (*write)(void *, void *, ssize_t),
                        uint64_t (*seek)(void *, uint64_t, int), int (*close)(void *),
                        uint64_t (*size)(void *), int (*map)(void *, void **, uint64_t *),
                        void (*unmap)(void *, void *, uint64_t), TIFFOpenOptions *);

void TIFFClose(TIFF *);
TIFFErrorHandler TIFFSetErrorHandler(TIFFErrorHandler);
TIFFErrorHandler TIFFSetWarningHandler(TIFFErrorHandler);
int TIFFGetField(TIFF *, uint32_t tag, ...);
int TIFFGetFieldDefaulted(TIFF *, uint32_t tag, ...);
int TIFFSetField(TIFF *, uint32_t tag, ...);
int TIFFIsTiled(TIFF *);
int TIFFIsCODECConfigured(uint16_t compression);
uint32_t TIFFComputeStrip(TIFF *, uint32_t row, uint16_t sample);
uint32_t TIFFComputeTile(TIFF *, uint32_t x, uint32_t y, uint32_t z, uint16_t sample);
ssize_t TIFFReadEncodedStrip(TIFF *, uint32_t strip, void *output, ssize_t size);
ssize_t TIFFReadEncodedTile(TIFF *, uint32_t tile, void *output, ssize_t size);
int TIFFReadRGBAImageOriented(TIFF *, uint32_t width, uint32_t height, uint32_t *output, int orientation,
                              int stops_on_error);

GB_CONSTANT(TIFFTAG_IMAGEWIDTH, 256);
GB_CONSTANT(TIFFTAG_IMAGELENGTH, 257);
GB_CONSTANT(TIFFTAG_BITSPERSAMPLE, 258);
GB_CONSTANT(TIFFTAG_COMPRESSION, 259);
GB_CONSTANT(TIFFTAG_PHOTOMETRIC, 262);
GB_CONSTANT(TIFFTAG_ORIENTATION, 274);
GB_CONSTANT(TIFFTAG_SAMPLESPERPIXEL, 277);
GB_CONSTANT(TIFFTAG_ROWSPERSTRIP, 278);
GB_CONSTANT(TIFFTAG_PLANARCONFIG, 284);
GB_CONSTANT(TIFFTAG_COLORMAP, 320);
GB_CONSTANT(TIFFTAG_TILEWIDTH, 322);
GB_CONSTANT(TIFFTAG_TILELENGTH, 323);
GB_CONSTANT(TIFFTAG_EXTRASAMPLES, 338);
GB_CONSTANT(TIFFTAG_SAMPLEFORMAT, 339);
GB_CONSTANT(TIFFTAG_ICCPROFILE, 34675);
GB_CONSTANT(TIFFTAG_JPEGCOLORMODE, 65538);
GB_CONSTANT(JPEGCOLORMODE_RGB, 1);
GB_CONSTANT(COMPRESSION_JPEG, 7);
GB_CONSTANT(PHOTOMETRIC_MINISWHITE, 0);
GB_CONSTANT(PHOTOMETRIC_MINISBLACK, 1);
GB_CONSTANT(PHOTOMETRIC_RGB, 2);
GB_CONSTANT(PHOTOMETRIC_PALETTE, 3);
GB_CONSTANT(PHOTOMETRIC_SEPARATED, 5);
GB_CONSTANT(PHOTOMETRIC_YCBCR, 6);
GB_CONSTANT(PHOTOMETRIC_CIELAB, 8);
GB_CONSTANT(PLANARCONFIG_SEPARATE, 2);
GB_CONSTANT(EXTRASAMPLE_ASSOCALPHA, 1);
GB_CONSTANT(EXTRASAMPLE_UNASSALPHA, 2);
GB_CONSTANT(SAMPLEFORMAT_UINT, 1);
GB_CONSTANT(SAMPLEFORMAT_IEEEFP, 3);
