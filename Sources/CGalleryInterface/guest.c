#include "gb_guest.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

#include "gallerybg.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static unsigned running_calls, waiting_forks, fork_count;
static bool guards_forks = true;
static _Thread_local char last_error[1024];

static void before_fork(void) {
    pthread_mutex_lock(&mutex);
    waiting_forks++;
    while (guards_forks && running_calls > 0) pthread_cond_wait(&changed, &mutex);
}

static void after_fork_in_parent(void) {
    waiting_forks--;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
}

// The threads that were waiting do not exist in the child, so the condition variable starts afresh.
static void after_fork_in_child(void) {
    waiting_forks = 0;
    fork_count++;
    pthread_cond_init(&changed, NULL);
    pthread_mutex_unlock(&mutex);
}

// Runs at load time. If the first call did this, a fork could come in the middle of it.
__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

void gallerybg_stop_guarding_forks(void) {
    pthread_mutex_lock(&mutex);
    guards_forks = false;
    pthread_mutex_unlock(&mutex);
}

void gb_enter_call(void) {
    pthread_mutex_lock(&mutex);
    while (waiting_forks > 0) pthread_cond_wait(&changed, &mutex);
    running_calls++;
    pthread_mutex_unlock(&mutex);
}

void gb_leave_call(void) {
    pthread_mutex_lock(&mutex);
    running_calls--;
    if (waiting_forks > 0) pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
}

unsigned gb_fork_count(void) { return fork_count; }

void gb_set_last_error(const char *message) { snprintf(last_error, sizeof last_error, "%s", message); }

const char *gallerybg_last_error(void) { return last_error; }

// The linker makes the Swift runtime call this instead of installing its crash handler, which would take over
// the host program's crash signals whenever the runtime finds its backtrace helper.
int __wrap__swift_installCrashHandler(void) { return 0; }
