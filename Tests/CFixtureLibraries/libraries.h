// The tests call libjpeg and zlib directly, so that fixtures and reference values
// do not depend on the product's shims.
#include <stdio.h>

#include <jpeglib.h>
#include <zlib.h>
