// Checks the frame size in an AV1 sequence header. Decoders allocate by it, whatever the container claims.
#include "gb_codec.h"

enum {
    SEQUENCE_HEADER = 1,
    MOST_PADDING = 128,  // An encoder may round the size up to whole blocks.
};

typedef struct {
    const uint8_t *data;
    size_t size, position;  // The position is in bits. Bits past the end read as zeros.
} reader;

static uint64_t take(reader *bits, int count) {
    uint64_t value = 0;
    for (; count > 0; count--, bits->position++) {
        size_t byte = bits->position / 8;
        value = value << 1 | (byte < bits->size ? bits->data[byte] >> (7 - bits->position % 8) & 1 : 0);
    }
    return value;
}

// Skips the sequence header's timing and operating points, by section 5.5 of the AV1 specification.
static void skip_operating_points(reader *bits) {
    int delay_bits = 0;
    if (take(bits, 1)) {  // Timing.
        take(bits, 64);
        if (take(bits, 1)) {
            int zeros = 0;
            while (zeros < 32 && !take(bits, 1)) zeros++;
            take(bits, zeros % 32);
        }
        if (take(bits, 1)) {  // A decoder model.
            delay_bits = (int)take(bits, 5) + 1;
            take(bits, 42);
        }
    }
    bool has_display_delays = take(bits, 1);
    for (int points = (int)take(bits, 5) + 1; points > 0; points--) {
        take(bits, 12);
        if (take(bits, 5) > 7) take(bits, 1);  // The level, and its tier.
        if (delay_bits && take(bits, 1)) take(bits, 2 * delay_bits + 1);
        if (has_display_delays && take(bits, 1)) take(bits, 4);
    }
}

static bool header_exceeds(reader bits, int64_t width, int64_t height) {
    take(&bits, 4);  // The profile, and whether it is a still.
    bool is_reduced = take(&bits, 1);
    if (is_reduced)
        take(&bits, 5);
    else
        skip_operating_points(&bits);
    int width_bits = (int)take(&bits, 4) + 1;
    int height_bits = (int)take(&bits, 4) + 1;
    int64_t most_width = (int64_t)take(&bits, width_bits) + 1;
    int64_t most_height = (int64_t)take(&bits, height_bits) + 1;
    return most_width > width + MOST_PADDING || most_height > height + MOST_PADDING;
}

bool gb_av1_exceeds(const uint8_t *data, size_t size, int64_t width, int64_t height) {
    for (size_t position = 0; position < size;) {
        uint8_t header = data[position];
        bool has_extension = header & 4, has_size = header & 2;
        position += 1u + has_extension;
        uint64_t length = 0;
        for (int shift = 0; has_size && shift < 56 && position < size; shift += 7) {
            length |= (uint64_t)(data[position] & 127) << shift;
            if (data[position++] < 128) break;
        }
        if (position >= size) break;
        if (!has_size || length > size - position) length = size - position;
        if ((header >> 3 & 15) == SEQUENCE_HEADER &&
            header_exceeds((reader){data + position, length, 0}, width, height))
            return true;
        position += length;
    }
    return false;
}
