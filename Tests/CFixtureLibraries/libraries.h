// The tests call libjpeg and zlib directly, to make fixtures and reference values without the product's
// shims.
#include <stdio.h>

#include <jpeglib.h>
#include <zlib.h>
