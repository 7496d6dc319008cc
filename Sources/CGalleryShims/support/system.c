#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "gb_system.h"

#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

static bool describe(const struct stat *info, gb_file_status *status) {
    *status = (gb_file_status){
        .kind = S_ISREG(info->st_mode)   ? GB_FILE_REGULAR
                : S_ISDIR(info->st_mode) ? GB_FILE_FOLDER
                                         : GB_FILE_OTHER,
        .size = info->st_size,
        .modified = nanoseconds(info->st_mtim),
        .changed = nanoseconds(info->st_ctim),
        .mode = info->st_mode & 0777,
        .user = info->st_uid,
        .group = info->st_gid,
        .device = (uint64_t)info->st_dev,
        .inode = info->st_ino,
    };
    return true;
}

bool gb_status_of_path(const char *path, bool follows_links, gb_file_status *status) {
    struct stat info;
    return (follows_links ? stat(path, &info) : lstat(path, &info)) == 0 && describe(&info, status);
}

bool gb_status_of_descriptor(int descriptor, gb_file_status *status) {
    struct stat info;
    return fstat(descriptor, &info) == 0 && describe(&info, status);
}

int gb_processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

int gb_terminal_columns(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static char temporary_file[PATH_MAX];

void gb_set_temporary_file(const char *path) { snprintf(temporary_file, sizeof temporary_file, "%s", path); }

static void clean_up_and_end(int number) {
    if (*temporary_file) unlink(temporary_file);
    signal(number, SIG_DFL);
    raise(number);
}

void gb_handle_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], clean_up_and_end) == SIG_IGN) signal(endings[i], SIG_IGN);
}

void gb_mute_libraries(void) {
#ifdef __GLIBC__
    FILE *nowhere = fopencookie(NULL, "w", (cookie_io_functions_t){0});
    if (nowhere) stderr = nowhere;
#endif
}
