// libavif's header, and what differs between its versions. Without a usable one, FILE_VERSION is not defined.
#pragma once

#if __has_include(<avif/avif.h>)
#include <avif/avif.h>
#endif

#if defined(AVIF_VERSION) && AVIF_VERSION >= 90300
#if AVIF_VERSION_MAJOR >= 1
#define FILE_VERSION 16
#define MIRROR_FIELD axis
#else
#define MIRROR_FIELD mode
#if AVIF_VERSION_MINOR >= 11
#define FILE_VERSION 15
#elif AVIF_VERSION_MINOR == 10
#define FILE_VERSION 14
#else
#define FILE_VERSION 13
#endif
#endif
#endif
