#include "library.h"

#include <dlfcn.h>

gb_availability gb_library_open(const char *const *files, const char *const *names, void **addresses) {
    for (; *files; files++) {
        void *library = dlopen(*files, RTLD_LAZY | RTLD_LOCAL);
        if (!library) continue;
        size_t found = 0;
        while (names[found] && (addresses[found] = dlsym(library, names[found]))) found++;
        if (!names[found]) return GB_LOADED;
        dlclose(library);
    }
    return GB_NOT_INSTALLED;
}
