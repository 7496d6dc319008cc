// What differs between operating systems, or is out of Swift's reach.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { GB_FILE_REGULAR, GB_FILE_FOLDER, GB_FILE_OTHER } gb_file_kind;

typedef struct {
    gb_file_kind kind;
    int64_t size;
    int64_t modified;  // Nanoseconds since 1970.
    int64_t changed;   // The ctime, which moves on any change, even one that sets `modified` back.
    unsigned mode;     // The permission bits.
    uint32_t user, group;
    uint64_t device, inode;
} gb_file_status;

// Each returns false, with errno set, on failure.
bool gb_status_of_path(const char *path, bool follows_links, gb_file_status *status);
bool gb_status_of_descriptor(int descriptor, gb_file_status *status);

// The number of processors that this process may run on.
int gb_processor_count(void);

// How many more bytes of memory the process's limits let it have, or INT64_MAX if they set none.
int64_t gb_memory_room(void);

// Runs a function on a new thread, which ends with it. Returns false if no thread can be had.
bool gb_start_thread(void (*run)(void *), void *context);

void gb_sleep(int milliseconds);

// Nanoseconds since 1970.
int64_t gb_now(void);

// Keeps the allocator from holding on to memory for each of `jobs` threads. Only a program's entry point
// should call it.
void gb_tune_allocator(int jobs);

// The width of the terminal at `descriptor`, or 0 if it is unknown.
int gb_terminal_columns(int descriptor);

// Makes a closed pipe or a file-size limit fail the write instead of killing the process, and makes an
// interrupt remove the temporary file first. Only a program's entry point should call it.
void gb_handle_signals(void);

// Discards what C libraries print to `stderr`: libde265 complains there, and cannot be told not to.
// Descriptor 2 itself stays as it is. Only a program's entry point should call it.
void gb_mute_libraries(void);

// Names the file to remove on an interrupt, or none with "".
void gb_set_temporary_file(const char *path);
