#include "gb_source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void gb_flag_set(gb_flag *flag) { __atomic_store_n(&flag->is_set, true, __ATOMIC_RELAXED); }

bool gb_flag_is_set(const gb_flag *flag) { return flag && __atomic_load_n(&flag->is_set, __ATOMIC_RELAXED); }

static void note_error(gb_source *source, int error) {
    if (!source->error) source->error = error;
}

size_t gb_source_read(gb_source *source, int64_t offset, void *buffer, size_t count) {
    if (gb_flag_is_set(source->cancellation)) {
        note_error(source, GB_SOURCE_CANCELED);
        return 0;
    }
    if (offset < 0 || offset >= source->size) return 0;
    if (count > (uint64_t)(source->size - offset)) count = (size_t)(source->size - offset);
    if ((int64_t)count > source->allowance) {
        note_error(source, GB_SOURCE_OVERDRAWN);
        return 0;
    }
    source->allowance -= (int64_t)count;
    if (source->bytes) {
        memcpy(buffer, source->bytes + offset, count);
        return count;
    }
    size_t done = 0;
    while (done < count) {
        ssize_t got =
            pread(source->descriptor, (uint8_t *)buffer + done, count - done, offset + (int64_t)done);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) {
            note_error(source, got < 0 ? errno : GB_SOURCE_SHRANK);
            break;
        }
        done += (size_t)got;
    }
    return done;
}
