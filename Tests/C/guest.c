// Checks that the installed C library does what its header promises. Usage: guest SNOW.png FILE...
// The other files may be damaged. `tools/check packages` also checks that nothing is printed or leaked.
#define _GNU_SOURCE
#include <assert.h>
#include <gallerybg.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, FORKS = 5, DAMAGED_COPIES = 40, PATIENCE_SECONDS = 120 };

static const char *snow;
static gallerybg_analyzer *analyzer;
static gallerybg_token *token;

static gallerybg_status analyze_snow(const gallerybg_token *stop) {
    gallerybg_record *record;
    gallerybg_status status = gallerybg_analyze_path(analyzer, snow, stop, &record);
    if (status == GALLERYBG_OK) assert(!strcmp(gallerybg_record_field(record, "hex"), "#d8e4f1"));
    if (status == GALLERYBG_CANCELED) assert(!record);
    gallerybg_record_free(record);
    return status;
}

static void *work_until_canceled(void *unused) {
    gallerybg_status status;
    do status = analyze_snow(token);
    while (status == GALLERYBG_OK);
    assert(status == GALLERYBG_CANCELED);
    return unused;
}

static void check_threads_and_forks(void) {
    pthread_t threads[THREADS];
    assert(gallerybg_token_new(&token) == GALLERYBG_OK);
    for (int i = 0; i < THREADS; i++) assert(!pthread_create(&threads[i], NULL, work_until_canceled, NULL));
    for (int i = 0; i < FORKS; i++) {
        usleep(2000);
        pid_t child = fork();
        if (!child) {
            alarm(PATIENCE_SECONDS);
            _exit((int)analyze_snow(NULL));
        }
        int status;
        assert(waitpid(child, &status, 0) == child && status == 0);
    }
    assert(gallerybg_token_cancel(token) == GALLERYBG_OK);
    for (int i = 0; i < THREADS; i++) assert(!pthread_join(threads[i], NULL));
    gallerybg_token_free(token);
}

static void check_pixels_and_descriptors(void) {
    // The fourth byte of each row is padding.
    const unsigned char rows[] = {255, 0, 0, 9, 0, 0, 255, 9};
    gallerybg_pixels pixels = {
        .samples = rows, .width = 1, .height = 2, .stride = 4, .channels = 3, .bits = 8};
    gallerybg_record *record;
    assert(gallerybg_analyze_pixels(analyzer, &pixels, NULL, &record) == GALLERYBG_OK);
    assert(!strcmp(gallerybg_record_field(record, "hex"), "#800080"));
    gallerybg_record_free(record);
    pixels.stride = 2;
    assert(gallerybg_analyze_pixels(analyzer, &pixels, NULL, &record) == GALLERYBG_BAD_ARGUMENT && !record);

    FILE *file = fopen(snow, "rb");
    assert(gallerybg_analyze_descriptor(analyzer, fileno(file), NULL, &record) == GALLERYBG_OK);
    assert(!strcmp(gallerybg_record_field(record, "hex"), "#d8e4f1") && !fclose(file));
    gallerybg_record_free(record);
    assert(gallerybg_analyze_descriptor(analyzer, -1, NULL, &record) == GALLERYBG_BAD_IMAGE);
    gallerybg_record_free(record);
}

static void check_thumbnails(void) {
    const char *options[] = {"--thumbnails=110", "--metadata", NULL};
    gallerybg_analyzer *shrinking;
    gallerybg_record *record;
    gallerybg_thumbnail thumbnail;
    assert(gallerybg_analyzer_new(options, &shrinking) == GALLERYBG_OK);
    assert(gallerybg_analyze_path(shrinking, snow, NULL, &record) == GALLERYBG_OK);
    assert(gallerybg_record_thumbnail(record, 0, &thumbnail) == GALLERYBG_OK);
    assert(thumbnail.width == 80 && thumbnail.height == 110 && !strcmp(thumbnail.format, "jpeg"));
    assert(!memcmp((const char *)thumbnail.data + thumbnail.size - 2, "\xff\xd9", 2));
    assert(gallerybg_record_thumbnail(record, 1, &thumbnail) == GALLERYBG_BAD_ARGUMENT);
    assert(!gallerybg_record_thumbnail_path(record, 0));
    gallerybg_record_free(record);
    gallerybg_analyzer_free(shrinking);

    const char *stored[] = {"--thumbnails=9x9", "--thumbnail-format=jpeg,png", "--thumbnail-folder=small",
                            NULL};
    assert(gallerybg_analyzer_new(stored, &shrinking) == GALLERYBG_OK);
    assert(gallerybg_analyze_path(shrinking, snow, NULL, &record) == GALLERYBG_OK);
    assert(gallerybg_record_thumbnail(record, 1, &thumbnail) == GALLERYBG_OK);
    assert(thumbnail.height == 9 && !strcmp(thumbnail.format, "png") && thumbnail.size == 0);
    assert(remove(gallerybg_record_thumbnail_path(record, 1)) == 0);
    assert(!gallerybg_record_thumbnail_path(record, 2));
    gallerybg_record_free(record);
    gallerybg_analyzer_free(shrinking);
}

static void check_bad_arguments(void) {
    gallerybg_analyzer *made = analyzer;
    gallerybg_record *record;
    gallerybg_background *background;
    gallerybg_lookup lookup;
    const char *wrong[] = {"--method=median", NULL};
    const char *width[] = {"--width=390", NULL};
    assert(gallerybg_analyzer_new(wrong, &made) == GALLERYBG_BAD_ARGUMENT && !made);
    assert(strstr(gallerybg_last_error(), "'median'"));
    gallerybg_status statuses[] = {
        gallerybg_analyzer_new(NULL, NULL),
        gallerybg_analyzer_new(width, &made),
        gallerybg_analyze_path(NULL, snow, NULL, &record),
        gallerybg_analyze_path(analyzer, NULL, NULL, &record),
        gallerybg_analyze_path(analyzer, snow, NULL, NULL),
        gallerybg_analyze_bytes(analyzer, NULL, 9, NULL, &record),
        gallerybg_analyze_bytes(analyzer, "", (size_t)-1, NULL, &record),
        gallerybg_token_new(NULL),
        gallerybg_token_cancel(NULL),
        gallerybg_set_memory_budget(0),
        gallerybg_background_new(NULL, 1, width, &background),
        gallerybg_background_new(wrong, 1, width, &background),
        gallerybg_background_new((const char *[]){"#000"}, 1, NULL, &background),
        gallerybg_background_at(NULL, 0, &lookup),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert(statuses[i] == GALLERYBG_BAD_ARGUMENT);
    assert(!gallerybg_record_json(NULL) && !gallerybg_record_field(NULL, "hex"));
    gallerybg_analyzer_free(NULL);

    assert(gallerybg_analyze_path(analyzer, "missing", NULL, &record) == GALLERYBG_BAD_IMAGE);
    assert(!strcmp(gallerybg_record_field(record, "error"), "not-found"));
    assert(!gallerybg_record_field(record, "hex") && !gallerybg_record_field(record, NULL));
    gallerybg_record_free(record);
}

static void check_background(void) {
    const char *colors[] = {"#000", "#f00", "#00f"};
    const char *options[] = {"--width", "390", NULL};
    gallerybg_background *background;
    gallerybg_lookup lookup;
    assert(gallerybg_background_new(colors, 3, options, &background) == GALLERYBG_OK);
    assert(gallerybg_background_at(background, 540, &lookup) == GALLERYBG_OK);
    assert(!strcmp(lookup.hex, "#9d0062") && !strcmp(lookup.text, "#ffffff"));
    assert(lookup.page == 1 && lookup.next == 2 && fabs(lookup.blue - 255.0 * 150 / 390) < 1e-6);
    assert(gallerybg_background_at(background, NAN, &lookup) == GALLERYBG_OK && lookup.current == 0);
    assert(gallerybg_background_at(background, 0, NULL) == GALLERYBG_BAD_ARGUMENT);
    gallerybg_background_free(background);
}

// Half of the damaged copies are truncated. The rest have a byte changed near the start, in the headers.
static void check_damaged_copies(const char *path) {
    static unsigned char bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    assert(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (int i = 0; i <= DAMAGED_COPIES && size > 0; i++) {
        size_t place = (size_t)rand() % (size < 900 ? size : 900);
        unsigned char change = i > 0 && i % 2 == 0 ? (unsigned char)(1 << rand() % 8) : 0;
        size_t length = i % 2 ? (size_t)rand() % size : size;
        gallerybg_record *record;
        bytes[place] ^= change;
        gallerybg_status status = gallerybg_analyze_bytes(analyzer, bytes, length, NULL, &record);
        bytes[place] ^= change;
        assert((status == GALLERYBG_BAD_IMAGE) == (gallerybg_record_field(record, "error") != NULL));
        gallerybg_record_free(record);
    }
}

static void check_no_signal_is_handled(void) {
    for (int number = 1; number <= SIGSYS; number++) {
        struct sigaction action;
        if (!sigaction(number, NULL, &action))
            assert(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
}

int main(int count, char **paths) {
    const char *options[] = {"--include=all", "--palette=3", "--max-pixels=4000000", NULL};
    snow = paths[1];
    assert(gallerybg_analyzer_new(options, &analyzer) == GALLERYBG_OK);
    check_threads_and_forks();
    check_bad_arguments();
    check_pixels_and_descriptors();
    check_thumbnails();
    check_background();
    for (int i = 2; i < count; i++) check_damaged_copies(paths[i]);
    gallerybg_analyzer_free(analyzer);
    check_no_signal_is_handled();
    return 0;
}
