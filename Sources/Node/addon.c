// The C library through Node-API. index.js is its only caller, and has checked the types of the arguments.
#define NAPI_VERSION 8
#include <gallerybg.h>
#include <node_api.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 4 };

// The analysis of one image on a thread of libuv's pool. It owns all that the thread touches.
typedef struct {
    char **options;
    char *image;  // A path or a file's bytes.
    size_t size;
    bool is_path;
    gallerybg_token *token;
    napi_ref token_keeper;
    napi_deferred promise;
    napi_async_work work;
    gallerybg_record *record;
    char *failure;  // Why there is no record.
} job;

static void get_arguments(napi_env env, napi_callback_info call, napi_value arguments[MOST_ARGUMENTS]) {
    size_t count = MOST_ARGUMENTS;
    napi_get_cb_info(env, call, &count, arguments, NULL, NULL);
}

static napi_value text(napi_env env, const char *utf8) {
    napi_value value = NULL;
    napi_create_string_utf8(env, utf8, NAPI_AUTO_LENGTH, &value);
    return value;
}

static napi_value throw_last_error(napi_env env) {
    napi_throw_type_error(env, NULL, gallerybg_last_error());
    return NULL;
}

static napi_value throw_for_memory(napi_env env) {
    napi_throw_range_error(env, NULL, "there is not enough memory for the call");
    return NULL;
}

// Copies a Buffer and adds a zero, since JavaScript may change or transfer it while a thread reads it.
static char *copy_of_bytes(napi_env env, napi_value buffer, size_t *size) {
    void *bytes = NULL;
    *size = 0;
    napi_get_buffer_info(env, buffer, &bytes, size);
    char *copy = malloc(*size + 1);
    if (!copy) return NULL;
    if (*size > 0) memcpy(copy, bytes, *size);
    copy[*size] = 0;
    return copy;
}

// Takes a Buffer of zero-terminated strings. Returns one allocation: a NULL-terminated array of pointers,
// followed by the strings. The pointer for an empty string is NULL too.
static char **copy_of_list(napi_env env, napi_value buffer, size_t *count) {
    char *bytes = NULL;
    size_t size = 0;
    napi_get_buffer_info(env, buffer, (void **)&bytes, &size);
    *count = 0;
    for (size_t i = 0; i < size; i++) *count += bytes[i] == 0;
    char **list = malloc((*count + 1) * sizeof *list + size);
    if (!list) return NULL;
    char *next = (char *)(list + *count + 1);
    if (size > 0) memcpy(next, bytes, size);
    for (size_t i = 0; i < *count; i++, next += strlen(next) + 1) list[i] = *next ? next : NULL;
    list[*count] = NULL;
    return list;
}

static void free_job(job *job) {
    gallerybg_record_free(job->record);
    free(job->failure);
    free(job->options);
    free(job->image);
    free(job);
}

static void run_job(napi_env env, void *data) {
    (void)env;
    job *job = data;
    gallerybg_analyzer *analyzer;
    if (gallerybg_analyzer_new((const char *const *)job->options, &analyzer) == GALLERYBG_OK) {
        if (job->is_path)
            gallerybg_analyze_path(analyzer, job->image, job->token, &job->record);
        else
            gallerybg_analyze_bytes(analyzer, job->image, job->size, job->token, &job->record);
    }
    if (!job->record) job->failure = strdup(gallerybg_last_error());
    gallerybg_analyzer_free(analyzer);
}

// Resolves to the record's JSON followed by its thumbnails, or to the message of a failure. In a worker that
// is being terminated, the Node-API calls fail, and this only frees the job.
static void finish_job(napi_env env, napi_status status, void *data) {
    (void)status;
    job *job = data;
    napi_value result = NULL, file;
    if (job->record) {
        napi_create_array(env, &result);
        napi_set_element(env, result, 0, text(env, gallerybg_record_json(job->record)));
        gallerybg_thumbnail copy;
        for (uint32_t i = 0; gallerybg_record_thumbnail(job->record, i, &copy) == GALLERYBG_OK; i++)
            if (napi_create_buffer_copy(env, copy.size, copy.data, NULL, &file) == napi_ok)
                napi_set_element(env, result, i + 1, file);
    } else {
        result = text(env, job->failure ? job->failure : "there is not enough memory for the call");
    }
    napi_resolve_deferred(env, job->promise, result);
    if (job->token_keeper) napi_delete_reference(env, job->token_keeper);
    napi_delete_async_work(env, job->work);
    free_job(job);
}

// analyze(options, image, isPath, token)
static napi_value analyze(napi_env env, napi_callback_info call) {
    napi_value arguments[MOST_ARGUMENTS], promise = NULL;
    get_arguments(env, call, arguments);
    job *job = calloc(1, sizeof *job);
    if (!job) return throw_for_memory(env);
    size_t option_count;
    job->options = copy_of_list(env, arguments[0], &option_count);
    job->image = copy_of_bytes(env, arguments[1], &job->size);
    napi_get_value_bool(env, arguments[2], &job->is_path);
    if (!job->options || !job->image || napi_create_promise(env, &job->promise, &promise) != napi_ok ||
        napi_create_async_work(env, NULL, text(env, "gallerybg"), run_job, finish_job, job, &job->work) !=
            napi_ok) {
        free_job(job);
        return throw_for_memory(env);
    }
    napi_get_value_external(env, arguments[3], (void **)&job->token);
    napi_create_reference(env, arguments[3], 1, &job->token_keeper);
    napi_queue_async_work(env, job->work);
    return promise;
}

static void free_token(napi_env env, void *token, void *hint) {
    (void)env, (void)hint;
    gallerybg_token_free(token);
}

static napi_value new_token(napi_env env, napi_callback_info call) {
    (void)call;
    gallerybg_token *token;
    if (gallerybg_token_new(&token) != GALLERYBG_OK) return throw_last_error(env);
    napi_value handle = NULL;
    napi_create_external(env, token, free_token, NULL, &handle);
    return handle;
}

// cancel(token)
static napi_value cancel(napi_env env, napi_callback_info call) {
    napi_value arguments[MOST_ARGUMENTS];
    get_arguments(env, call, arguments);
    void *token = NULL;
    napi_get_value_external(env, arguments[0], &token);
    return gallerybg_token_cancel(token) == GALLERYBG_OK ? NULL : throw_last_error(env);
}

static void free_background(napi_env env, void *background, void *hint) {
    (void)env, (void)hint;
    gallerybg_background_free(background);
}

// newBackground(colors, options)
static napi_value new_background(napi_env env, napi_callback_info call) {
    napi_value arguments[MOST_ARGUMENTS], handle = NULL;
    get_arguments(env, call, arguments);
    size_t count, option_count;
    char **colors = copy_of_list(env, arguments[0], &count),
         **options = copy_of_list(env, arguments[1], &option_count);
    gallerybg_background *background;
    if (!colors || !options)
        throw_for_memory(env);
    else if (gallerybg_background_new((const char *const *)colors, count, (const char *const *)options,
                                      &background) != GALLERYBG_OK)
        throw_last_error(env);
    else
        napi_create_external(env, background, free_background, NULL, &handle);
    free(colors);
    free(options);
    return handle;
}

static void set_number(napi_env env, napi_value object, const char *name, double number) {
    napi_value value;
    if (napi_create_double(env, number, &value) == napi_ok) napi_set_named_property(env, object, name, value);
}

// lookUp(background, offset)
static napi_value look_up(napi_env env, napi_callback_info call) {
    napi_value arguments[MOST_ARGUMENTS], result = NULL;
    get_arguments(env, call, arguments);
    void *background = NULL;
    double offset = 0;
    napi_get_value_external(env, arguments[0], &background);
    napi_get_value_double(env, arguments[1], &offset);
    gallerybg_lookup found;
    if (gallerybg_background_at(background, offset, &found) != GALLERYBG_OK) return throw_last_error(env);
    napi_create_object(env, &result);
    napi_set_named_property(env, result, "hex", text(env, found.hex));
    napi_set_named_property(env, result, "text", text(env, found.text));
    set_number(env, result, "page", (double)found.page);
    set_number(env, result, "next", (double)found.next);
    set_number(env, result, "fraction", found.fraction);
    set_number(env, result, "current", (double)found.current);
    return result;
}

// setMemoryBudget(bytes)
static napi_value set_memory_budget(napi_env env, napi_callback_info call) {
    napi_value arguments[MOST_ARGUMENTS];
    get_arguments(env, call, arguments);
    int64_t bytes = 0;
    napi_get_value_int64(env, arguments[0], &bytes);
    return gallerybg_set_memory_budget(bytes > 0 ? (size_t)bytes : 0) == GALLERYBG_OK ? NULL
                                                                                      : throw_last_error(env);
}

NAPI_MODULE_INIT() {
    // libuv forks on the event loop's thread to spawn a program, so waiting for calls would freeze the loop.
    gallerybg_stop_guarding_forks();
    const napi_property_descriptor members[] = {
        {.utf8name = "analyze", .method = analyze},
        {.utf8name = "newToken", .method = new_token},
        {.utf8name = "cancel", .method = cancel},
        {.utf8name = "newBackground", .method = new_background},
        {.utf8name = "lookUp", .method = look_up},
        {.utf8name = "setMemoryBudget", .method = set_memory_budget},
        {.utf8name = "version", .value = text(env, gallerybg_version())},
    };
    napi_define_properties(env, exports, sizeof members / sizeof *members, members);
    return exports;
}
