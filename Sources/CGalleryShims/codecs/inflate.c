// Inflates through ISA-L where it is installed, and through zlib, which libpng needs anyway, where not.
#include "gb_inflate.h"

#include <stdlib.h>
#include <zlib.h>

#include "../support/library.h"

#if __has_include(<isa-l/igzip_lib.h>)
#define HAS_ISAL 1
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#define FUNCTIONS(X)     \
    X(isal_inflate_init) \
    X(isal_inflate)      \
    X(crc32_gzip_refl)
GB_LIBRARY(FUNCTIONS, GB_FILE("isal", 2))

gb_availability gb_isal_load(void) { return open_library(); }
#else
#define HAS_ISAL 0
gb_availability gb_isal_load(void) { return GB_NOT_BUILT; }
#endif

struct gb_inflater {
    bool uses_isal;
    z_stream zlib;
#if HAS_ISAL
    struct inflate_state isal;
#endif
};

gb_inflater *gb_inflater_new(bool uses_isal) {
    gb_inflater *inflater = malloc(sizeof *inflater);
    if (!inflater) return NULL;
    inflater->uses_isal = uses_isal;
#if HAS_ISAL
    if (uses_isal) {
        api.isal_inflate_init(&inflater->isal);
        inflater->isal.crc_flag = ISAL_ZLIB;
        return inflater;
    }
#endif
    inflater->zlib = (z_stream){0};
    if (inflateInit(&inflater->zlib) == Z_OK) return inflater;
    free(inflater);
    return NULL;
}

void gb_inflater_free(gb_inflater *inflater) {
    if (inflater && !inflater->uses_isal) inflateEnd(&inflater->zlib);
    free(inflater);
}

// The two libraries name these fields alike.
#define RUN(stream, call)                                                                             \
    ((stream).next_in = (uint8_t *)buffers->input, (stream).avail_in = (uint32_t)buffers->input_size, \
     (stream).next_out = buffers->output, (stream).avail_out = (uint32_t)buffers->output_size,        \
     status = (call),                                                                                 \
     *buffers =                                                                                       \
         (gb_inflate_buffers){(stream).next_in, (stream).avail_in, (stream).next_out, (stream).avail_out})

gb_inflate_status gb_inflate(gb_inflater *inflater, gb_inflate_buffers *buffers) {
    int status;
#if HAS_ISAL
    if (inflater->uses_isal) {
        RUN(inflater->isal, api.isal_inflate(&inflater->isal));
        if (status != ISAL_DECOMP_OK) return GB_INFLATE_BAD;
        return inflater->isal.block_state == ISAL_BLOCK_FINISH ? GB_INFLATE_END : GB_INFLATE_MORE;
    }
#endif
    RUN(inflater->zlib, inflate(&inflater->zlib, Z_NO_FLUSH));
    if (status == Z_STREAM_END) return GB_INFLATE_END;
    return status == Z_OK || status == Z_BUF_ERROR ? GB_INFLATE_MORE : GB_INFLATE_BAD;
}

uint32_t gb_crc32(bool uses_isal, uint32_t crc, const uint8_t *bytes, size_t count) {
#if HAS_ISAL
    if (uses_isal) return api.crc32_gzip_refl(crc, bytes, count);
#endif
    (void)uses_isal;
    return count ? (uint32_t)crc32(crc, bytes, (uInt)count) : crc;
}
