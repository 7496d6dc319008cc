// Runs another program as a filter. The child process has ended by the time the call returns.
#pragma once

#include "gb_source.h"

typedef enum {
    GB_CHILD_SUCCEEDED,
    GB_CHILD_FAILED,
    GB_CHILD_CRASHED,
    GB_CHILD_STOPPED,      // It was killed, at the deadline or on request.
    GB_CHILD_NO_RESOURCES  // It could not be started or followed, and `error` says why.
} gb_child_ending;

typedef struct {
    gb_child_ending ending;
    int error;        // An errno value.
    uint8_t *output;  // The caller frees it.
    size_t output_size;
    char complaint[256];  // The start of its standard error.
} gb_child_result;

// `arguments` starts with the program's path, and ends in NULL.
gb_child_result gb_run_child(char *const *arguments, const uint8_t *input, size_t input_size, int seconds,
                             const gb_flag *cancellation);
