// Makes the library of the wheel and the Node package load the codecs that lie beside it, and never a copy
// that the host has loaded.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void *gb_library_open_file(const char *file) {
    char name[64];
    // They carry none of these, and use the machine's if it has them.
    int is_foreign =
        strstr(file, "sqlite") || strstr(file, "jxl") || strstr(file, "raw_r") || strstr(file, "openjp2");
    snprintf(name, sizeof name, "%s%s", is_foreign ? "" : "gallerybg-", file);
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}
