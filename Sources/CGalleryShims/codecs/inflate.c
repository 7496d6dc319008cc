// Inflates through ISA-L where it is installed, and through zlib, which libpng needs anyway, where not.
#include "gb_inflate.h"

#include <stdlib.h>
#include <zlib.h>

#include "../support/library.h"
#include "gb_adler.h"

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

// A big-endian number, which may arrive a byte at a time.
typedef struct {
    uint32_t value;
    int size;
} field;

struct gb_inflater {
    bool uses_isal;
    z_stream zlib;
#if HAS_ISAL
    struct inflate_state isal;
    field header, trailer;
    uint32_t checksum;
#endif
};

gb_inflater *gb_inflater_new(bool uses_isal, bool is_gzip) {
    gb_inflater *inflater = malloc(sizeof *inflater);
    if (!inflater) return NULL;
    inflater->uses_isal = uses_isal;
#if HAS_ISAL
    if (uses_isal) {
        api.isal_inflate_init(&inflater->isal);
        inflater->header = inflater->trailer = (field){0};
        inflater->checksum = 1;
        return inflater;
    }
#endif
    inflater->zlib = (z_stream){0};
    enum { GZIP_WRAPPER = 16 };
    if (inflateInit2(&inflater->zlib, MAX_WBITS + (is_gzip ? GZIP_WRAPPER : 0)) == Z_OK) return inflater;
    free(inflater);
    return NULL;
}

void gb_inflater_free(gb_inflater *inflater) {
    if (inflater && !inflater->uses_isal) inflateEnd(&inflater->zlib);
    free(inflater);
}

// Runs one inflate call on `buffers`. zlib and ISA-L have the same names for their streams' fields.
#define RUN(stream, call)                                                                             \
    ((stream).next_in = (uint8_t *)buffers->input, (stream).avail_in = (uint32_t)buffers->input_size, \
     (stream).next_out = buffers->output, (stream).avail_out = (uint32_t)buffers->output_size,        \
     status = (call),                                                                                 \
     *buffers =                                                                                       \
         (gb_inflate_buffers){(stream).next_in, (stream).avail_in, (stream).next_out, (stream).avail_out})

#if HAS_ISAL
static void append(field *number, uint8_t byte) {
    *number = (field){number->value << 8 | byte, number->size + 1};
}

static bool complete(field *number, int size, gb_inflate_buffers *buffers) {
    for (; number->size < size && buffers->input_size > 0; buffers->input_size--)
        append(number, *buffers->input++);
    return number->size == size;
}

// A valid zlib header has deflate, a window of 32 KiB or less, no preset dictionary, and correct check bits.
static bool is_sound(uint32_t header) { return (header & 0x8f20) == 0x0800 && header % 31 == 0; }

// ISA-L gets the bare deflate data, so that gb_adler32 can stand in for its checksum.
static gb_inflate_status inflate_with_isal(gb_inflater *inflater, gb_inflate_buffers *buffers) {
    struct inflate_state *isal = &inflater->isal;
    if (!complete(&inflater->header, 2, buffers)) return GB_INFLATE_MORE;
    if (!is_sound(inflater->header.value)) return GB_INFLATE_BAD;
    if (isal->block_state != ISAL_BLOCK_FINISH) {
        const uint8_t *output = buffers->output;
        int status;
        RUN(*isal, api.isal_inflate(isal));
        if (status != ISAL_DECOMP_OK) return GB_INFLATE_BAD;
        inflater->checksum =
            gb_adler32(inflater->checksum, output, (size_t)(buffers->output - output), false);
        if (isal->block_state != ISAL_BLOCK_FINISH) return GB_INFLATE_MORE;
        // ISA-L reads ahead, so the trailer starts at the first whole byte of the bits that it holds.
        for (int bit = isal->read_in_length % 8; bit < isal->read_in_length && inflater->trailer.size < 4;
             bit += 8)
            append(&inflater->trailer, (uint8_t)(isal->read_in >> bit));
    }
    if (!complete(&inflater->trailer, 4, buffers)) return GB_INFLATE_MORE;
    return inflater->trailer.value == inflater->checksum ? GB_INFLATE_END : GB_INFLATE_BAD;
}
#endif

gb_inflate_status gb_inflate(gb_inflater *inflater, gb_inflate_buffers *buffers) {
#if HAS_ISAL
    if (inflater->uses_isal) return inflate_with_isal(inflater, buffers);
#endif
    int status;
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
