// The checksum that ends a zlib stream.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Continues a checksum, which starts at 1. The portable version is zlib's own.
uint32_t gb_adler32(uint32_t checksum, const uint8_t *bytes, size_t count, bool is_portable);
