#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/limits.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not so on macOS */

enum { INPUT, OUTPUT, MESSAGES, STREAM_COUNT };
enum { CHUNK_BYTES = 65536, FOR_EVER = -1, EXIT_CHECK_MILLISECONDS = 20 };

struct hs_child {
    const char *name;
    pid_t id; /* 0 once it has ended */
    int status;
    int failure;             /* the errno value with which a pipe broke on our side, or 0 */
    int pipes[STREAM_COUNT]; /* our ends; -1 for a closed one */
    hs_text unsent, unread;
    bool is_input_complete;
    hs_buffer messages;
    char chunk[CHUNK_BYTES]; /* holds `unread` */
};

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static bool is_set_in(const char *variable, hs_strings variables, size_t first)
{
    for (size_t i = first; i < variables.count; i++)
        if (strncmp(variable, variables.items[i], strcspn(variable, "=") + 1) == 0)
            return true;
    return false;
}

static char *const *make_environment(hs_arena *arena, hs_strings variables)
{
    hs_strings all = {0};
    for (char **ours = environ; ours && *ours; ours++)
        if (!is_set_in(*ours, variables, 0))
            HS_PUSH(arena, &all, *ours);
    for (size_t i = 0; i < variables.count; i++)
        if (!is_set_in(variables.items[i], variables, i + 1))
            HS_PUSH(arena, &all, variables.items[i]);
    HS_PUSH(arena, &all, NULL);
    return (char *const *)all.items;
}

/* An errno value, or 0. */
static int spawn(pid_t *out, const char *const *arguments, char *const *environment,
                 const int *streams)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t ignored_by_us;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGPIPE);
    sigaddset(&ignored_by_us, SIGXFSZ);
    if (posix_spawnattr_init(&attributes) ||
        posix_spawnattr_setsigdefault(&attributes, &ignored_by_us) ||
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF) ||
        posix_spawn_file_actions_init(&actions))
        hs_out_of_memory();
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0 && posix_spawn_file_actions_adddup2(&actions, streams[i], i))
            hs_out_of_memory();
    int failure = posix_spawnp(out, arguments[0], &actions, &attributes, (char *const *)arguments,
                               environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* An errno value, or 0. No other child may inherit an end, or the pipe would never close. */
static int open_pipe(int *ours, int *theirs, bool we_write)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    bool done = fcntl(*ours, F_SETFD, FD_CLOEXEC) == 0 &&
                fcntl(*theirs, F_SETFD, FD_CLOEXEC) == 0 && fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
    return done ? 0 : errno;
}

static void stop(void *child)
{
    hs_child_stop(child);
}

bool hs_child_start(hs_child **out, hs_arena *arena, const char *const *arguments,
                    hs_strings variables, hs_child_messages messages, hs_error *error)
{
    hs_child *child = HS_NEW(arena, hs_child, 1);
    int theirs[STREAM_COUNT] = {-1, -1, -1}, failure = 0;
    child->name = arguments[0];
    child->messages.arena = arena;
    memcpy(child->pipes, theirs, sizeof theirs);
    for (int i = 0; !failure && i < (messages == HS_MESSAGES_KEPT ? STREAM_COUNT : MESSAGES); i++)
        failure = open_pipe(&child->pipes[i], &theirs[i], i == INPUT);
    const int streams[] = {theirs[INPUT], theirs[OUTPUT],
                           theirs[messages == HS_MESSAGES_IN_OUTPUT ? OUTPUT : MESSAGES]};
    if (!failure)
        failure = spawn(&child->id, arguments, make_environment(arena, variables), streams);
    for (int i = 0; i < STREAM_COUNT; i++)
        close_end(&theirs[i]);
    if (failure) {
        child->id = 0;
        hs_child_stop(child);
        return hs_fail(error, HS_IO, "cannot run %s: %s", arguments[0], strerror(failure));
    }
    hs_arena_defer(arena, stop, child);
    *out = child;
    return true;
}

/* The bytes that a read or write has moved. Closes a pipe that has ended. */
static size_t count_moved(hs_child *child, int stream, ssize_t result)
{
    bool has_failed = result < 0 && errno != EINTR && errno != EAGAIN;
    if (has_failed && errno != EPIPE)
        child->failure = errno;
    if (has_failed || result == 0)
        close_end(&child->pipes[stream]);
    return (size_t)HS_MAX(result, 0);
}

static void keep_messages(hs_child *child)
{
    hs_buffer *kept = &child->messages;
    if (kept->size > 2 * (size_t)CHUNK_BYTES) {
        memmove(kept->data, kept->data + kept->size - CHUNK_BYTES, CHUNK_BYTES);
        kept->size = CHUNK_BYTES;
    }
    char *space = hs_buffer_extend(kept, CHUNK_BYTES);
    ssize_t got = read(child->pipes[MESSAGES], space, CHUNK_BYTES);
    kept->size -= CHUNK_BYTES - count_moved(child, MESSAGES, got);
}

/* Waits until a pipe is ready, and serves each one that is. */
static void serve(hs_child *child, int milliseconds)
{
    int *ends = child->pipes;
    if (child->is_input_complete && !child->unsent.size)
        close_end(&ends[INPUT]);
    struct pollfd waits[] = {{child->unsent.size ? ends[INPUT] : -1, POLLOUT},
                             {child->unread.size ? -1 : ends[OUTPUT], POLLIN},
                             {ends[MESSAGES], POLLIN}};
    if (poll(waits, STREAM_COUNT, milliseconds) < 0 && errno != EINTR && errno != EAGAIN)
        hs_out_of_memory();
    if (waits[INPUT].revents) {
        ssize_t sent =
            write(ends[INPUT], child->unsent.data, HS_MIN(child->unsent.size, CHUNK_BYTES));
        child->unsent = hs_text_from(child->unsent, count_moved(child, INPUT, sent));
    }
    if (waits[OUTPUT].revents) {
        ssize_t got = read(ends[OUTPUT], child->chunk, CHUNK_BYTES);
        child->unread = (hs_text){child->chunk, count_moved(child, OUTPUT, got)};
    }
    if (waits[MESSAGES].revents)
        keep_messages(child);
}

/* Empty at the end of the output. */
static hs_text take_output(hs_child *child, size_t most)
{
    while (!child->unread.size && child->pipes[OUTPUT] >= 0)
        serve(child, FOR_EVER);
    hs_text taken = hs_text_slice(child->unread, 0, most);
    child->unread = hs_text_from(child->unread, taken.size);
    return taken;
}

void hs_child_send(hs_child *child, hs_text input)
{
    child->unsent = input;
}

bool hs_child_read(char *out, hs_child *child, size_t size)
{
    for (size_t done = 0; done < size;) {
        hs_text taken = take_output(child, size - done);
        if (!taken.size)
            return false;
        memcpy(out + done, taken.data, taken.size);
        done += taken.size;
    }
    return true;
}

bool hs_child_read_to_end(hs_text *out, hs_child *child, hs_error *error)
{
    hs_buffer all = {child->messages.arena};
    child->is_input_complete = true;
    for (hs_text taken; (taken = take_output(child, CHUNK_BYTES)).size;) {
        hs_buffer_text(&all, taken);
        if (all.size > HS_MAX_PIPE_BYTES)
            return hs_fail(error, HS_IO, "the output of %s is over the limit for a pipe, %zu MiB",
                           child->name, HS_MAX_PIPE_BYTES / HS_MIB);
    }
    *out = hs_buffer_view(&all);
    /* The program would take a part of its input for all of it, and we a part of its output. */
    return !child->failure || hs_fail(error, HS_IO, "cannot use the pipe to %s: %s", child->name,
                                      strerror(child->failure));
}

hs_text hs_child_take_messages(hs_child *child)
{
    if (child->pipes[MESSAGES] >= 0)
        keep_messages(child);
    hs_text taken = hs_buffer_view(&child->messages);
    child->messages.size = 0;
    return taken;
}

int hs_child_stop(hs_child *child)
{
    close_end(&child->pipes[INPUT]);
    close_end(&child->pipes[OUTPUT]);
    /* What it has started, such as ssh, may keep standard error open long after it has ended. */
    while (child->id) {
        int status = 0;
        if (child->pipes[MESSAGES] >= 0)
            serve(child, EXIT_CHECK_MILLISECONDS);
        pid_t ended = waitpid(child->id, &status, child->pipes[MESSAGES] >= 0 ? WNOHANG : 0);
        if (ended == 0 || (ended < 0 && errno == EINTR))
            continue;
        child->id = 0;
        child->status = ended < 0           ? -1
                        : WIFEXITED(status) ? WEXITSTATUS(status)
                                            : 128 + WTERMSIG(status);
    }
    if (child->pipes[MESSAGES] >= 0)
        keep_messages(child);
    close_end(&child->pipes[MESSAGES]);
    return child->status;
}
