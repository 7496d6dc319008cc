// What the library in the wheel and the Node package does differently from the installed C library.
#include <complex.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// Loads the codecs that the package carries, and never a copy that the host program has loaded.
void *gb_library_open_file(const char *file) {
    char name[64];
    // The packages carry none of these, and use the machine's if it has them.
    int is_foreign =
        strstr(file, "sqlite") || strstr(file, "jxl") || strstr(file, "raw_r") || strstr(file, "openjp2");
    snprintf(name, sizeof name, "%s%s", is_foreign ? "" : "gallerybg-", file);
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

// glibc 2.35 gave these two a new symbol version, which RHEL 9 and AWS Lambda lack. The absolute value of a
// complex number is the same function, under a version that every glibc has.
double hypot(double x, double y) { return cabs(__builtin_complex(x, y)); }
float hypotf(float x, float y) { return cabsf(__builtin_complex(x, y)); }
