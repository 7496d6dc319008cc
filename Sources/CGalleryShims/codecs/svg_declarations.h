// The part of the interfaces of librsvg, cairo and GLib that svg.c uses.
#pragma once

#include "../support/library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <librsvg/rsvg.h>
#else
typedef struct {
    double x, y, width, height;
} RsvgRectangle;
typedef struct {
    double length;
    unsigned unit;
} RsvgLength;
typedef struct {
    unsigned domain;
    int code;
    char *message;
} GError;
typedef int cairo_format_t;
#endif

typedef struct _RsvgHandle RsvgHandle;
typedef struct _cairo cairo_t;
typedef struct _cairo_surface cairo_surface_t;

RsvgHandle *rsvg_handle_new_from_data(const unsigned char *, unsigned long size, GError **);
void rsvg_handle_set_dpi(RsvgHandle *, double);
int rsvg_handle_get_intrinsic_size_in_pixels(RsvgHandle *, double *width, double *height);
void rsvg_handle_get_intrinsic_dimensions(RsvgHandle *, int *has_width, RsvgLength *width, int *has_height,
                                          RsvgLength *height, int *has_box, RsvgRectangle *box);
int rsvg_handle_render_document(RsvgHandle *, cairo_t *, const RsvgRectangle *viewport, GError **);
cairo_surface_t *cairo_image_surface_create_for_data(unsigned char *, cairo_format_t, int width, int height,
                                                     int stride);
cairo_t *cairo_create(cairo_surface_t *);
void cairo_scale(cairo_t *, double, double);
void cairo_destroy(cairo_t *);
void cairo_surface_destroy(cairo_surface_t *);
void g_object_unref(void *);
void g_error_free(GError *);

GB_CONSTANT(CAIRO_FORMAT_ARGB32, 0);

GB_CONSTANT(RSVG_UNIT_PC, 8);
