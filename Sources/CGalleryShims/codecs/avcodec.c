// HEVC pictures through libavcodec. Its structs change with every major version, so this sets options by
// name, and touches only the first fields of a packet and of a frame, which have stayed in place since
// version 58.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "../support/library.h"
#include "gb_hevc.h"

#ifdef GB_CHECK_DECLARATIONS
#include <libavcodec/avcodec.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#else
const char *av_get_pix_fmt_name(int format);
#endif

struct AVCodec;
struct AVCodecContext;
struct AVDictionary;

GB_STRUCT(AVPacket) {
    void *buf;
    int64_t pts, dts;
    uint8_t *data;
};
GB_CHECK_FIELD(AVPacket, data);

GB_STRUCT(AVFrame) {
    uint8_t *data[8];
    int linesize[8];
    uint8_t **extended_data;
    int width, height, nb_samples, format;
};
GB_CHECK_FIELD(AVFrame, linesize);
GB_CHECK_FIELD(AVFrame, height);
GB_CHECK_FIELD(AVFrame, format);

const struct AVCodec *avcodec_find_decoder_by_name(const char *name);
struct AVCodecContext *avcodec_alloc_context3(const struct AVCodec *);
int avcodec_open2(struct AVCodecContext *, const struct AVCodec *, struct AVDictionary **options);
void avcodec_free_context(struct AVCodecContext **);
int avcodec_send_packet(struct AVCodecContext *, const struct AVPacket *);
int avcodec_receive_frame(struct AVCodecContext *, struct AVFrame *);
void avcodec_flush_buffers(struct AVCodecContext *);
struct AVPacket *av_packet_alloc(void);
int av_new_packet(struct AVPacket *, int size);
void av_packet_free(struct AVPacket **);
struct AVFrame *av_frame_alloc(void);
void av_frame_unref(struct AVFrame *);
void av_frame_free(struct AVFrame **);
int av_opt_set(void *object, const char *name, const char *value, int flags);

#define FUNCTIONS(X)                \
    X(avcodec_find_decoder_by_name) \
    X(avcodec_alloc_context3)       \
    X(avcodec_open2)                \
    X(avcodec_free_context)         \
    X(avcodec_send_packet)          \
    X(avcodec_receive_frame)        \
    X(avcodec_flush_buffers)        \
    X(av_packet_alloc)              \
    X(av_new_packet)                \
    X(av_packet_free)               \
    X(av_frame_alloc)               \
    X(av_frame_unref)               \
    X(av_frame_free)                \
    X(av_opt_set)                   \
    X(av_get_pix_fmt_name)
GB_LIBRARY(FUNCTIONS, GB_FILE("avcodec", 62), GB_FILE("avcodec", 61), GB_FILE("avcodec", 60),
           GB_FILE("avcodec", 59), GB_FILE("avcodec", 58))

typedef struct {
    struct AVCodecContext *context;
    struct AVFrame *frame;
    gb_planes latest;  // The planes of `frame`, if it has any.
} avcodec_state;

static void close_decoder(void *pointer) {
    avcodec_state *state = pointer;
    api.av_frame_free(&state->frame);
    api.avcodec_free_context(&state->context);
    free(state);
}

static void *open_decoder(void) {
    avcodec_state *state = calloc(1, sizeof *state);
    if (!state) return NULL;
    const struct AVCodec *codec = api.avcodec_find_decoder_by_name("hevc");
    state->frame = api.av_frame_alloc();
    state->context = api.avcodec_alloc_context3(codec);
    if (state->frame && state->context) {
        // The caller runs one image per thread. The log level offset silences only this decoder.
        api.av_opt_set(state->context, "threads", "1", 0);
        api.av_opt_set(state->context, "log_level_offset", "100", 0);
        api.av_opt_set(state->context, "err_detect", "explode", 0);
        api.av_opt_set(state->context, "flags", "unaligned", 0);
        if (api.avcodec_open2(state->context, codec, NULL) == 0) return state;
    }
    close_decoder(state);
    return NULL;
}

// Whether a frame has the expected size, depth and chroma layout. FFmpeg's pixel formats have names such as
// "gray", "yuv420p", "yuvj420p" and "yuv422p10le".
static bool has_format(const struct AVFrame *frame, const gb_planes *planes, bool has_chroma) {
    const char *name = api.av_get_pix_fmt_name(frame->format);
    const char *layout = !has_chroma              ? "gray"
                         : planes->chroma_shift_y ? "420p"
                         : planes->chroma_shift_x ? "422p"
                                                  : "444p";
    const char *found = name ? strstr(name, layout) : NULL;
    int bits = found && found[4] ? atoi(found + 4) : 8;
    return found && bits == planes->bits && frame->width == planes->width && frame->height == planes->height;
}

static int receive(avcodec_state *state) {
    int status = api.avcodec_receive_frame(state->context, state->frame);
    if (status != -EAGAIN) return status;
    // The stream's parameters let the decoder hold a picture back, so it is told that no more will come.
    api.avcodec_send_packet(state->context, NULL);
    status = api.avcodec_receive_frame(state->context, state->frame);
    api.avcodec_flush_buffers(state->context);
    return status;
}

static gb_outcome decode(void *pointer, const uint8_t *stream, size_t size, gb_hevc_request request,
                         gb_planes *planes) {
    avcodec_state *state = pointer;
    // The decoder's frames start as zeros but are reused, so the probes for holes are zeroed again.
    if (state->latest.samples[0]) gb_clear_probes(&state->latest);
    state->latest = (gb_planes){0};
    api.av_frame_unref(state->frame);
    api.av_opt_set(state->context, "skip_loop_filter", request.skips_filters ? "all" : "default", 0);

    struct AVPacket *packet = size < INT32_MAX / 2 ? api.av_packet_alloc() : NULL;
    int status = packet ? api.av_new_packet(packet, (int)size) : -ENOMEM;
    if (status == 0) {
        memcpy(packet->data, stream, size);
        status = api.avcodec_send_packet(state->context, packet);
    }
    api.av_packet_free(&packet);
    if (status == 0) status = receive(state);
    if (status != 0) return status == -ENOMEM ? GB_NO_MEMORY : GB_CORRUPT;
    if (!has_format(state->frame, planes, request.has_chroma)) return GB_CORRUPT;

    for (int plane = 0; plane < (request.has_chroma ? 3 : 1); plane++) {
        planes->samples[plane] = state->frame->data[plane];
        planes->strides[plane] = state->frame->linesize[plane];
    }
    state->latest = *planes;
    return GB_FINE;
}

gb_availability gb_avcodec_load(void) {
    gb_availability availability = open_library();
    // Some distributions build it without HEVC.
    return availability == GB_LOADED && !api.avcodec_find_decoder_by_name("hevc") ? GB_TOO_OLD : availability;
}

gb_hevc gb_avcodec_hevc(void) { return (gb_hevc){open_decoder, decode, close_decoder}; }
