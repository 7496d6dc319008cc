/* gallerybg: the colors of images, and the background between the pages of a gallery.
 * Build with `pkg-config --cflags --libs gallerybg`.
 *
 * Options are those of the command, as a list that ends in NULL, such as {"--include=all", "--exact", NULL}.
 * NULL stands for no options. Any other null pointer is an error, except where noted; freeing one does
 * nothing. A call that fails sets its result to NULL.
 *
 * Any number of threads may share any object, until one frees it. Work runs on the caller's thread, which
 * should have 1 MB of stack to spare. fork() waits for the calls that are under way, and the child may go on
 * using every object, though an analyzer there leaves its cache alone.
 */
#ifndef GALLERYBG_H
#define GALLERYBG_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gallerybg_status {
    GALLERYBG_OK = 0,
    GALLERYBG_BAD_ARGUMENT =
        1,                   /* A null pointer, a wrong option or color, or a cache that cannot be opened. */
    GALLERYBG_BAD_IMAGE = 2, /* The image has no color. There is still a record, which says why. */
    GALLERYBG_CANCELED = 3
} gallerybg_status;

typedef struct gallerybg_analyzer gallerybg_analyzer;
typedef struct gallerybg_record gallerybg_record;
typedef struct gallerybg_token gallerybg_token;
typedef struct gallerybg_background gallerybg_background;

/* The library's version, such as "1.2.0". */
const char *gallerybg_version(void);

/* The message for this thread's last failure. It is valid until the thread's next failure. */
const char *gallerybg_last_error(void);

/* Limits the memory that all calls together may take for decoders that hold a whole image. Calls wait their
 * turn for it, and an image that needs more than all of it fails as "out-of-resources". Until this is called,
 * the budget is 512 MiB, and a larger image runs alone. */
gallerybg_status gallerybg_set_memory_budget(size_t bytes);

/* From now on, fork() does not wait for calls, and its child must not use the library. This is for a program
 * that forks only to run another one. */
void gallerybg_stop_guarding_forks(void);

/* Takes --include, --tone, --method, --exact, --use-thumbnails, --region, --ignore, --backdrop, --palette,
 * --max-pixels, --formats, --cache, --metadata, --thumbnails, --thumbnail-format, --thumbnail-folder,
 * --thumbnail-backdrop, --focus, --keep-credits, --quality and --gamut. */
gallerybg_status gallerybg_analyzer_new(const char *const *options, gallerybg_analyzer **analyzer);
void gallerybg_analyzer_free(gallerybg_analyzer *analyzer);

/* `token` may be NULL. A file that is cut short is no failure: its record has the status "partial". */
gallerybg_status gallerybg_analyze_path(const gallerybg_analyzer *analyzer, const char *path,
                                        const gallerybg_token *token, gallerybg_record **record);
gallerybg_status gallerybg_analyze_bytes(const gallerybg_analyzer *analyzer, const void *bytes, size_t size,
                                         const gallerybg_token *token, gallerybg_record **record);

/* Analyzes an open regular file from its start, reading only what it needs. The file offset is kept. */
gallerybg_status gallerybg_analyze_descriptor(const gallerybg_analyzer *analyzer, int descriptor,
                                              const gallerybg_token *token, gallerybg_record **record);

/* A picture that is decoded already. Its record has no format. */
typedef struct gallerybg_pixels {
    const void *samples; /* Rows from the top. */
    size_t width, height;
    size_t stride;       /* In bytes, from one row to the next. */
    int channels;        /* 1 to 4: gray, gray and alpha, RGB, or RGBA. Alpha is straight. */
    int bits;            /* 8, or 16 in the machine's byte order. */
    int is_cmyk;         /* Unless 0, the 4 channels are inks. */
    int orientation;     /* As in Exif, or 0. */
    const void *profile; /* An ICC profile, or NULL for sRGB. */
    size_t profile_size;
} gallerybg_pixels;

gallerybg_status gallerybg_analyze_pixels(const gallerybg_analyzer *analyzer, const gallerybg_pixels *pixels,
                                          const gallerybg_token *token, gallerybg_record **record);

/* The record as the command's JSON. Like a field's text, it is valid until the record is freed. */
const char *gallerybg_record_json(const gallerybg_record *record);
/* A field as text, by its column's name in the command's CSV, such as "hex", "width", "thumbhash" or "error".
 * NULL if the record has no such value. */
const char *gallerybg_record_field(const gallerybg_record *record, const char *name);

typedef struct gallerybg_thumbnail {
    size_t width, height;
    const char *format; /* "jpeg", "png", "webp" or "avif". */
    const void *data;   /* The encoded file, which holds until the record is freed. */
    size_t size;        /* 0 with --thumbnail-folder. */
} gallerybg_thumbnail;

/* Gets a thumbnail by its index from 0. They are in the order of the sizes in --thumbnails, and within a
 * size, in the order of the formats. The record of an error has none. */
gallerybg_status gallerybg_record_thumbnail(const gallerybg_record *record, size_t index,
                                            gallerybg_thumbnail *thumbnail);
/* Where a thumbnail was written, or NULL without --thumbnail-folder. Valid until the record is freed. */
const char *gallerybg_record_thumbnail_path(const gallerybg_record *record, size_t index);
void gallerybg_record_free(gallerybg_record *record);

/* Canceling a token stops every call that was or will be given it. */
gallerybg_status gallerybg_token_new(gallerybg_token **token);
gallerybg_status gallerybg_token_cancel(gallerybg_token *token);
void gallerybg_token_free(gallerybg_token *token);

typedef struct gallerybg_lookup {
    double red, green, blue; /* sRGB levels, from 0 to 255. */
    double alpha;            /* From 0 to 1. */
    double fraction;         /* How far the offset lies from `page` to `next`. */
    size_t page, next;
    size_t current; /* The nearest page. */
    char hex[10];   /* "#rrggbb", or "#rrggbbaa". */
    char text[10];  /* Black or white, whichever is easier to read on it. */
} gallerybg_lookup;

/* Takes one hex color a page, or NULL for a page that blends its neighbors. The options are --width or
 * --stops, and any of --spacing, --space, --tone, --direction and --loop. */
gallerybg_status gallerybg_background_new(const char *const *colors, size_t count, const char *const *options,
                                          gallerybg_background **background);
/* The background at a scroll offset. Offsets past either end give that end's page, and NaN the first. */
gallerybg_status gallerybg_background_at(const gallerybg_background *background, double offset,
                                         gallerybg_lookup *lookup);
void gallerybg_background_free(gallerybg_background *background);

#ifdef __cplusplus
}
#endif
#endif
