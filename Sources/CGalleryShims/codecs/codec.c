#include "codec.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    return gb_fail(decoder, GB_NO_MEMORY, "there is not enough memory to decode it");
}

// The index of the piece that holds a position within the spliced file.
static size_t piece_at(const gb_splice *splice, int64_t position) {
    size_t low = 0, high = splice->count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (splice->pieces[middle].end <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t gb_read(gb_decoder *decoder, int64_t *position, void *buffer, size_t count) {
    const gb_splice *splice = &decoder->splice;
    size_t done = 0;
    while (done < count && *position >= 0 && *position < decoder->end) {
        size_t index = piece_at(splice, *position);
        gb_piece piece = splice->pieces[index];
        int64_t piece_start = index > 0 ? splice->pieces[index - 1].end : 0;
        int64_t from = piece.from + (*position - piece_start);
        size_t wanted = count - done;
        if (wanted > (uint64_t)(piece.end - *position)) wanted = (size_t)(piece.end - *position);

        uint8_t *output = (uint8_t *)buffer + done;
        size_t got = wanted;
        if (piece.is_new)
            memcpy(output, splice->new_bytes + from, wanted);
        else
            got = gb_source_read(decoder->source, from, output, wanted);
        *position += (int64_t)got;
        done += got;
        if (got < wanted) break;
    }
    return done;
}

size_t gb_read_at(gb_decoder *decoder, int64_t position, void *buffer, size_t count) {
    return gb_read(decoder, &position, buffer, count);
}

bool gb_next_raster_row(const gb_decoder *decoder, gb_raster *raster, gb_row *row) {
    if (raster->next_y == decoder->picture.height) return false;
    *row = (gb_row){raster->pixels + raster->next_y * raster->stride,
                    (int)decoder->picture.width,
                    0,
                    raster->next_y,
                    1,
                    raster->row_size};
    raster->next_y++;
    return true;
}
