// Random access to an image's bytes, in a file or in memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GB_SOURCE_SHRANK = -1,     // The file ended before its size.
    GB_SOURCE_OVERDRAWN = -2,  // A read went past the allowance.
    GB_SOURCE_CANCELED = -3,   // Another thread asked for the work to stop.
};

// A request to stop, which any thread may make. It starts as zeros.
typedef struct {
    bool is_set;
} gb_flag;

void gb_flag_set(gb_flag *flag);
// False for NULL, which stands for work that cannot be canceled.
bool gb_flag_is_set(const gb_flag *flag);

// Files are read, never mapped: a mapped file that shrinks raises SIGBUS.
typedef struct {
    int descriptor;  // Used when `bytes` is NULL.
    const uint8_t *bytes;
    int64_t size;
    int64_t allowance;  // How many more bytes may be read.
    int error;          // The first failure: an errno value or one of the constants above.
    // Once this is set, every read fails. That stops a library in the middle of a long call. May be NULL.
    const gb_flag *cancellation;
} gb_source;

// Copies up to `count` bytes from `offset`, which may lie anywhere, and returns how many it copied.
size_t gb_source_read(gb_source *source, int64_t offset, void *buffer, size_t count);
