// Streaming zlib decompression, and PNG's checksum.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gb_inflater gb_inflater;

typedef struct {
    const uint8_t *input;
    size_t input_size;
    uint8_t *output;
    size_t output_size;
} gb_inflate_buffers;

typedef enum { GB_INFLATE_MORE, GB_INFLATE_END, GB_INFLATE_BAD } gb_inflate_status;

// `uses_isal` may be true only after gb_isal_load has succeeded. The results are the same as zlib's.
// It must be false for gzip.
gb_inflater *gb_inflater_new(bool uses_isal, bool is_gzip);
void gb_inflater_free(gb_inflater *inflater);

// Advances both buffers until one runs out. GB_INFLATE_END means that the checksum matched, too.
gb_inflate_status gb_inflate(gb_inflater *inflater, gb_inflate_buffers *buffers);

uint32_t gb_crc32(bool uses_isal, uint32_t crc, const uint8_t *bytes, size_t count);
