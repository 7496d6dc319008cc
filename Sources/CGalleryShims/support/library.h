// How a shim declares an optional library.
//
// A shim whose library works through opaque handles declares the few functions and constants that it
// uses, so that the runtime package is enough. With GB_CHECK_DECLARATIONS, it includes the real header as
// well, and the compiler rejects any declaration that differs.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "gb_library.h"

// Opens the first of `files` that has all of `names`, and stores their addresses. Both lists end in NULL.
gb_availability gb_library_open(const char *const *files, const char *const *names, void **addresses,
                                void **handle);

// Opens one library. A build that carries its own libraries links another definition in its place.
void *gb_library_open_file(const char *file);

#define GB_POINTER(name) __typeof__(name) *name;
#define GB_NAME(name) #name,

// Defines `api`, with a pointer for each function that the macro FUNCTIONS lists, `open_library`, and
// `library_handle` for functions that only some versions have.
#define GB_LIBRARY(FUNCTIONS, ...)                                            \
    static struct { FUNCTIONS(GB_POINTER) } api;                              \
    static void *library_handle;                                              \
    static gb_availability open_library(void) {                               \
        static const char *const files[] = {__VA_ARGS__, NULL};               \
        static const char *const names[] = {FUNCTIONS(GB_NAME) NULL};         \
        return gb_library_open(files, names, (void **)&api, &library_handle); \
    }

// Declares a local pointer to a function that only some versions of the library have, under its own name.
#define GB_OPTIONAL(name) __typeof__(name) *name = dlsym(library_handle, #name)

#define GB_TEXT(number) #number
#ifdef __APPLE__
#define GB_FILE(name, version) "lib" name "." GB_TEXT(version) ".dylib"
#else
#define GB_FILE(name, version) "lib" name ".so." GB_TEXT(version)
#endif

#ifdef GB_CHECK_DECLARATIONS
#define GB_CONSTANT(name, value) _Static_assert((name) == (value), #name)
#define GB_STRUCT(name) struct declared_##name
#define GB_CHECK_FIELD(name, field) \
    _Static_assert(offsetof(struct name, field) == offsetof(struct declared_##name, field), #field)
#else
#define GB_CONSTANT(name, value) enum { name = (value) }
#define GB_STRUCT(name) struct name
#define GB_CHECK_FIELD(name, field) _Static_assert(true, #field)
#endif
