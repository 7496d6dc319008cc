// Random access to an image's bytes, in a file or in memory.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    GB_SOURCE_SHRANK = -1,     // The file ended before its size.
    GB_SOURCE_OVERDRAWN = -2,  // A read went past the allowance.
};

// Files are read, never mapped: a mapped file that shrinks raises SIGBUS.
typedef struct {
    int descriptor;  // Used when `bytes` is NULL.
    const uint8_t *bytes;
    int64_t size;
    int64_t allowance;  // How many more bytes may be read.
    int error;          // The first failure: an errno value or one of the constants above.
} gb_source;

// Copies up to `count` bytes from `offset`, which may lie anywhere, and returns how many it copied.
size_t gb_source_read(gb_source *source, int64_t offset, void *buffer, size_t count);
