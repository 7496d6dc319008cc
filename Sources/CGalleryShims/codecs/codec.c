#include "codec.h"

#include <stdarg.h>
#include <stdio.h>

bool gb_fail(gb_decoder *decoder, gb_outcome outcome, const char *format, ...) {
    if (decoder->outcome != GB_FINE) return false;
    decoder->outcome = outcome;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(decoder->message, sizeof decoder->message, format, arguments);
    va_end(arguments);
    return false;
}

bool gb_fail_for_memory(gb_decoder *decoder) {
    return gb_fail(decoder, GB_TOO_LARGE, "there is not enough memory to decode it");
}

size_t gb_read(gb_decoder *decoder, int64_t *position, void *buffer, size_t count) {
    if (*position < 0 || *position >= decoder->end) return 0;
    if (count > (uint64_t)(decoder->end - *position)) count = (size_t)(decoder->end - *position);
    size_t got = gb_source_read(decoder->source, *position, buffer, count);
    *position += (int64_t)got;
    return got;
}

bool gb_next_raster_row(const gb_decoder *decoder, gb_raster *raster, gb_row *row) {
    if (raster->next_y == decoder->picture.height) return false;
    *row = (gb_row){raster->pixels + raster->next_y * raster->stride, (int)decoder->picture.width, 0,
                    raster->next_y, 1};
    raster->next_y++;
    return true;
}
