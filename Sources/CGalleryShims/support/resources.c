// Memory and threads, of which a container may grant very little.
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "gb_system.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MEGABYTE = 1 << 20,
    STACK_BYTES = 4 * MEGABYTE,  // The video decoders keep large tables on the stack.
};

static rlim_t memory_limit(void) {
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY}, data = addresses;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    return addresses.rlim_cur < data.rlim_cur ? addresses.rlim_cur : data.rlim_cur;
}

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>

// The process's virtual size, which counts toward its limit. A trial mapping could starve other threads.
static int64_t mapped_bytes(void) {
    static int64_t last_known;
    char text[32] = {0};
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        if (read(file, text, sizeof text - 1) > 0)
            __atomic_store_n(&last_known, atoll(text) * sysconf(_SC_PAGESIZE), __ATOMIC_RELAXED);
        close(file);
    }
    return __atomic_load_n(&last_known, __ATOMIC_RELAXED);
}
#else
static int64_t mapped_bytes(void) { return 0; }
#endif

int64_t gb_memory_room(void) {
    rlim_t limit = memory_limit();
    if (limit >= INT64_MAX) return INT64_MAX;
    int64_t room = (int64_t)limit - mapped_bytes();
    return room > 0 ? room : 0;
}

typedef struct {
    void (*run)(void *);
    void *context;
} task;

static void *run_task(void *pointer) {
    task work = *(task *)pointer;
    free(pointer);
    work.run(work.context);
    return NULL;
}

bool gb_start_thread(void (*run)(void *), void *context) {
    task *work = malloc(sizeof *work);
    if (!work) return false;
    *work = (task){run, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    bool has_started = pthread_create(&thread, &attributes, run_task, work) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started) free(work);
    return has_started;
}

void gb_sleep(int milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

int64_t gb_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void gb_tune_allocator(int jobs) {
#ifdef __GLIBC__
    bool is_limited = memory_limit() < INT64_MAX;
    // Each thread's own arena would reserve 64 MB of addresses.
    if (is_limited) mallopt(M_ARENA_MAX, 1);
    // glibc's own default. To work it out, a worker would open a file, and might take the last descriptor.
    const int arenas_a_processor = 8;
    if (!is_limited && !getenv("MALLOC_ARENA_MAX"))
        mallopt(M_ARENA_MAX, arenas_a_processor * (int)sysconf(_SC_NPROCESSORS_ONLN));
    // An arena that keeps 64 MB of what was freed need not fault its pages in again for the next picture.
    // Only a few arenas can afford that.
    if (is_limited || jobs > 2)
        mallopt(M_MMAP_THRESHOLD, MEGABYTE), mallopt(M_TRIM_THRESHOLD, 4 * MEGABYTE);
    else
        mallopt(M_MMAP_THRESHOLD, 32 * MEGABYTE), mallopt(M_TRIM_THRESHOLD, 64 * MEGABYTE);
#else
    (void)jobs;
#endif
}
