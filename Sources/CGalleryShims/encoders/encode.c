#include "gb_encode.h"

#include <stdlib.h>

gb_bytes gb_encode(gb_encoder encoder, const gb_encoding *encoding) {
    char *start = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&start, &size);
    if (!file) return (gb_bytes){0};
    bool is_written = encoder(encoding, file) && !ferror(file);
    if (fclose(file) == 0 && is_written) return (gb_bytes){(uint8_t *)start, size};
    free(start);
    return (gb_bytes){0};
}

void gb_encoded_free(gb_bytes bytes) { free((void *)bytes.start); }
