#include "library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static _Thread_local char failure[256];

const char *gb_library_failure(void) { return failure; }

// The loader has no error codes, and with no descriptor to spare it may even say that there is no such file.
static gb_availability cause_of(const char *text) {
    if (strstr(text, "failed to map") || strstr(text, "cannot map") || strstr(text, "allocate memory"))
        return GB_NO_ROOM;
    if (strstr(text, "Too many open files")) return GB_NO_DESCRIPTORS;
    int probe = open("/", O_RDONLY | O_CLOEXEC);
    if (probe < 0) return errno == EMFILE || errno == ENFILE ? GB_NO_DESCRIPTORS : GB_NOT_INSTALLED;
    close(probe);
    return GB_NOT_INSTALLED;
}

__attribute__((weak)) void *gb_library_open_file(const char *file) {
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
#ifdef __APPLE__
    // The loader does not look in Homebrew's folders, for Apple silicon and for Intel.
    static const char *const folders[] = {"/opt/homebrew/lib", "/usr/local/lib"};
    for (size_t i = 0; !library && i < sizeof folders / sizeof *folders; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folders[i], file);
        library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    }
#endif
    return library;
}

gb_availability gb_library_open(const char *const *files, const char *const *names, void **addresses,
                                void **handle) {
    gb_availability outcome = GB_NOT_INSTALLED;
    *failure = '\0';
    for (; *files; files++) {
        void *library = gb_library_open_file(*files);
        if (!library) {
            const char *text = dlerror() ?: "";
            // A version that is installed but fails, as for a missing dependency, gives a more useful message
            // than one that is absent.
            bool is_absent = strstr(text, *files) && strstr(text, "o such file");
            if (!*failure || !is_absent) snprintf(failure, sizeof failure, "%s", text);
            gb_availability cause = cause_of(text);
            if (cause != GB_NOT_INSTALLED) return cause;
            continue;
        }
        size_t found = 0;
        while (names[found] && (addresses[found] = dlsym(library, names[found]))) found++;
        if (!names[found]) return *handle = library, *failure = '\0', GB_LOADED;
        snprintf(failure, sizeof failure, "%s has no %s", *files, names[found]);
        dlclose(library);
        outcome = GB_TOO_OLD;
    }
    return outcome;
}
