// SVG through librsvg. With no base URL, that reads nothing but `data:` URLs, and it never runs script.
//
// It cannot be interrupted, and a few bytes can ask for hours of work. So it runs on a thread of its own,
// which is left behind when it takes too long.
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "codec.h"
#include "svg_declarations.h"

#define FUNCTIONS(X)                            \
    X(rsvg_handle_new_from_data)                \
    X(rsvg_handle_set_dpi)                      \
    X(rsvg_handle_get_intrinsic_size_in_pixels) \
    X(rsvg_handle_get_intrinsic_dimensions)     \
    X(rsvg_handle_render_document)              \
    X(cairo_image_surface_create_for_data)      \
    X(cairo_create)                             \
    X(cairo_scale)                              \
    X(cairo_destroy)                            \
    X(cairo_surface_destroy)                    \
    X(g_object_unref)                           \
    X(g_error_free)
GB_LIBRARY(FUNCTIONS, GB_FILE("rsvg-2", 2))

enum {
    PIXELS_AN_INCH = 96,
    DEFAULT_WIDTH = 300,
    DEFAULT_HEIGHT = 150,  // As in browsers.
    LONGEST_MEASURED_SIDE = 1024,
    MOST_SECONDS = 10,
    MOST_LEFT_BEHIND = 4,
    // References can nest as deep as there are elements, and each level takes stack.
    MOST_TAGS = 100000,
    STACK_A_TAG = 16 << 10,
    LEAST_STACK = 8 << 20,
    BYTES_A_PIXEL = 16,  // The picture, and a few layers for groups and filters.
};

// What a decoder shares with its thread. Whichever is the last to need it frees it.
typedef struct drawing {
    void (*step)(struct drawing *);
    pthread_cond_t ended;
    bool is_running, is_left;
    uint8_t *text, *pixels;
    size_t size, tags;
    RsvgHandle *handle;
    GError *error;
    RsvgRectangle viewport;
    int width, height;
} drawing;

typedef struct {
    drawing *work;
    gb_raster raster;
} svg_state;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int left_behind;

static void destroy(drawing *work) {
    if (work->handle) api.g_object_unref(work->handle);
    if (work->error) api.g_error_free(work->error);
    pthread_cond_destroy(&work->ended);
    free(work->text), free(work->pixels), free(work);
}

static void *run_step(void *context) {
    drawing *work = context;
    work->step(work);
    pthread_mutex_lock(&lock);
    bool is_left = work->is_left;
    left_behind -= is_left;
    work->is_running = false;
    pthread_cond_signal(&work->ended);
    pthread_mutex_unlock(&lock);
    if (is_left) destroy(work);
    return NULL;
}

static bool start(drawing *work) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, LEAST_STACK + work->tags * STACK_A_TAG);
    bool has_started = pthread_create(&thread, &attributes, run_step, work) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static bool run(gb_decoder *decoder, void (*step)(drawing *)) {
    svg_state *state = decoder->state;
    drawing *work = state->work;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += MOST_SECONDS;
    work->step = step;

    pthread_mutex_lock(&lock);
    bool has_started = work->is_running = left_behind < MOST_LEFT_BEHIND && start(work);
    while (work->is_running && pthread_cond_timedwait(&work->ended, &lock, &deadline) == 0) {
    }
    bool is_left = work->is_left = work->is_running;
    left_behind += is_left;
    pthread_mutex_unlock(&lock);

    if (!has_started) return gb_fail(decoder, GB_NO_MEMORY, "no thread is free to draw it");
    if (is_left) {
        state->work = NULL;
        return gb_fail(decoder, GB_TOO_LARGE, "drawing it takes longer than the limit of %d seconds",
                       MOST_SECONDS);
    }
    if (!work->error) return true;
    const char *text = work->error->message;
    bool is_too_much = strstr(text, "exceeded") || strstr(text, "more than");
    return gb_fail(decoder, is_too_much ? GB_TOO_LARGE : GB_CORRUPT, "%s", text);
}

static void parse(drawing *work) {
    work->handle = api.rsvg_handle_new_from_data(work->text, work->size, &work->error);
}

// In pixels, or 0 for a share of the window.
static double pixels_of(RsvgLength side) {
    // By RsvgUnit: percent, px, em, ex, in, cm, mm, pt and pc.
    static const double units[] = {0, 1, 16, 8, 96, 96 / 2.54, 96 / 25.4, 96 / 72.0, 16};
    return side.unit <= RSVG_UNIT_PC ? side.length * units[side.unit] : 0;
}

// As in an <img>: the view box gives a missing side, and with neither side it is fitted into the default
// size.
static RsvgRectangle stated_size(RsvgHandle *handle) {
    RsvgRectangle size = {0}, box = {0};
    api.rsvg_handle_set_dpi(handle, PIXELS_AN_INCH);
    if (api.rsvg_handle_get_intrinsic_size_in_pixels(handle, &size.width, &size.height)) return size;
    RsvgLength width = {0}, height = {0};
    api.rsvg_handle_get_intrinsic_dimensions(handle, NULL, &width, NULL, &height, NULL, &box);
    size.width = pixels_of(width), size.height = pixels_of(height);
    double ratio = box.width > 0 && box.height > 0 ? box.width / box.height : 0;
    if (size.width <= 0 && size.height <= 0)
        size.width = ratio ? fmin(DEFAULT_WIDTH, DEFAULT_HEIGHT * ratio) : DEFAULT_WIDTH;
    if (size.width <= 0) size.width = ratio ? size.height * ratio : DEFAULT_WIDTH;
    if (size.height <= 0) size.height = ratio ? size.width / ratio : DEFAULT_HEIGHT;
    return size;
}

static int whole(double side) { return (int)fmax(round(side), 1); }

static bool open_svg(gb_decoder *decoder) {
    drawing *work = ((svg_state *)decoder->state)->work = calloc(1, sizeof *work);
    if (!work) return gb_fail_for_memory(decoder);
    pthread_cond_init(&work->ended, NULL);
    if (!(work->text = gb_read_all(decoder))) return false;
    work->size = (size_t)decoder->end;
    for (size_t i = 0; i < work->size; i++) work->tags += work->text[i] == '<' && work->text[i + 1] != '/';
    if (work->tags > MOST_TAGS)
        return gb_fail(decoder, GB_TOO_LARGE, "it has more than the limit of %d elements", MOST_TAGS);
    if (!run(decoder, parse)) return false;

    RsvgRectangle size = work->viewport = stated_size(work->handle);
    double longer = fmax(size.width, size.height);
    if (!(size.width > 0 && size.height > 0 && isfinite(longer)))
        return gb_fail(decoder, GB_CORRUPT, "it has no size");
    double measured = fmin(longer, LONGEST_MEASURED_SIDE);
    work->width = decoder->settings.drawn_width ?: whole(size.width * measured / longer);
    work->height = decoder->settings.drawn_height ?: whole(size.height * measured / longer);
    decoder->picture = (gb_picture){
        .width = work->width,
        .height = work->height,
        .stated_width = size.width,
        .stated_height = size.height,
        .model = GB_RGB,
        .alpha = GB_PREMULTIPLIED_ALPHA,
        .bits = 8,
        .working_bytes = (int64_t)work->width * work->height * BYTES_A_PIXEL,
    };
    return true;
}

static void draw(drawing *work) {
    cairo_surface_t *surface = api.cairo_image_surface_create_for_data(
        work->pixels, CAIRO_FORMAT_ARGB32, work->width, work->height, 4 * work->width);
    cairo_t *context = api.cairo_create(surface);
    api.cairo_scale(context, work->width / work->viewport.width, work->height / work->viewport.height);
    api.rsvg_handle_render_document(work->handle, context, &work->viewport, &work->error);
    api.cairo_destroy(context);
    api.cairo_surface_destroy(surface);
    // A pixel is one word, with alpha on top and blue at the bottom.
    for (uint8_t *pixel = work->pixels; pixel < work->pixels + 4 * (size_t)work->width * (size_t)work->height;
         pixel += 4) {
        uint32_t word;
        memcpy(&word, pixel, 4);
        memcpy(pixel,
               (uint8_t[]){(uint8_t)(word >> 16), (uint8_t)(word >> 8), (uint8_t)word, (uint8_t)(word >> 24)},
               4);
    }
    // Freeing a deep document takes stack too.
    api.g_object_unref(work->handle);
    work->handle = NULL;
}

static bool next_svg_row(gb_decoder *decoder, gb_row *row) {
    svg_state *state = decoder->state;
    if (!state->raster.pixels) {
        size_t row_size = 4 * (size_t)state->work->width;
        if (!(state->work->pixels = calloc(row_size, (size_t)state->work->height)))
            return gb_fail_for_memory(decoder);
        if (!run(decoder, draw)) return false;
        state->raster = (gb_raster){state->work->pixels, (int64_t)row_size, row_size, 0};
    }
    return gb_next_raster_row(decoder, &state->raster, row);
}

static void close_svg(gb_decoder *decoder) {
    drawing *work = ((svg_state *)decoder->state)->work;
    if (work) destroy(work);
}

gb_availability gb_svg_load(void) { return open_library(); }
gb_codec gb_svg_codec(void) { return (gb_codec){sizeof(svg_state), open_svg, next_svg_row, close_svg}; }
