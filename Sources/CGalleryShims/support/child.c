// This code runs inside other people's programs. So it calls no fork handler, installs no signal handler, and
// talks through sockets, which unlike pipes can be written to without the risk of SIGPIPE.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "gb_child.h"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#define SOCK_CLOEXEC 0
#else
#define POSIX_SPAWN_CLOEXEC_DEFAULT 0
#endif

enum { OURS, THEIRS };
enum { PIECE_SIZE = 1 << 16, MILLISECONDS_BETWEEN_CHECKS = 10 };

static int start(pid_t *child, char *const *arguments, int data, int complaints) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, data, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, data, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
#if __GLIBC__ == 2 && __GLIBC_MINOR__ >= 34
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#endif
    // The child would otherwise inherit the signals that this thread blocks.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_CLOEXEC_DEFAULT);

    int error = posix_spawn(child, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Whether a call on a socket has found its other end closed.
static bool has_ended(ssize_t count) {
    return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

// This function and the next return false once there is no more to read.
static bool read_output(int socket, gb_child_result *result, size_t *room) {
    if (*room - result->output_size < PIECE_SIZE) {
        uint8_t *larger = realloc(result->output, *room = 2 * *room + PIECE_SIZE);
        if (!larger) return result->error = ENOMEM, false;
        result->output = larger;
    }
    ssize_t count =
        recv(socket, result->output + result->output_size, *room - result->output_size, MSG_DONTWAIT);
    if (count > 0) result->output_size += (size_t)count;
    return !has_ended(count);
}

static bool read_complaint(int socket, gb_child_result *result) {
    char piece[sizeof result->complaint];
    ssize_t count = recv(socket, piece, sizeof piece - 1, MSG_DONTWAIT);
    piece[count > 0 ? count : 0] = '\0';
    strncat(result->complaint, piece, sizeof result->complaint - 1 - strlen(result->complaint));
    return !has_ended(count);
}

// Feeds the child and reads from it until it ends. Returns false if it must be killed.
static bool exchange(int data, int complaints, const uint8_t *input, size_t left, double deadline,
                     const gb_flag *cancellation, gb_child_result *result) {
    struct pollfd sockets[] = {{.fd = data, .events = POLLIN | POLLOUT},
                               {.fd = complaints, .events = POLLIN}};
    size_t room = 0;
    while (sockets[0].fd >= 0 || sockets[1].fd >= 0) {
        if (result->error || gb_flag_is_set(cancellation) || now() > deadline) return false;
        if (poll(sockets, 2, MILLISECONDS_BETWEEN_CHECKS) <= 0) continue;
        if (sockets[0].revents & POLLOUT) {
            ssize_t count = send(data, input, left, MSG_DONTWAIT | MSG_NOSIGNAL);
            if (count > 0) input += count, left -= (size_t)count;
            if (left == 0 || has_ended(count)) {
                shutdown(data, SHUT_WR);
                sockets[0].events = POLLIN;
            }
        }
        if (sockets[0].revents & ~POLLOUT && !read_output(data, result, &room)) sockets[0].fd = -1;
        if (sockets[1].revents && !read_complaint(complaints, result)) sockets[1].fd = -1;
    }
    return !result->error;
}

// If the host program reaps every child itself, the status is lost, and the child counts as having succeeded.
static gb_child_ending wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return GB_CHILD_CRASHED;
    return WEXITSTATUS(status) == 0 ? GB_CHILD_SUCCEEDED : GB_CHILD_FAILED;
}

gb_child_result gb_run_child(char *const *arguments, const uint8_t *input, size_t input_size, int seconds,
                             const gb_flag *cancellation) {
    gb_child_result result = {0};
    int data[2] = {-1, -1}, complaints[2] = {-1, -1};
    pid_t child = 0;
    bool has_sockets = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, data) == 0 &&
                       socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, complaints) == 0;
    result.error = has_sockets ? start(&child, arguments, data[THEIRS], complaints[THEIRS]) : errno;
    close(data[THEIRS]);
    close(complaints[THEIRS]);

    if (!result.error) {
        bool is_done =
            exchange(data[OURS], complaints[OURS], input, input_size, now() + seconds, cancellation, &result);
        if (!is_done) kill(child, SIGKILL);
        result.ending = wait_for(child);
        if (!is_done) result.ending = GB_CHILD_STOPPED;
    }
    if (result.error) result.ending = GB_CHILD_NO_RESOURCES;
    close(data[OURS]);
    close(complaints[OURS]);
    return result;
}
