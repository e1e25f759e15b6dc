#include "base/child.h"

#include <errno.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/os/os.h"

enum { INPUT, OUTPUT, MESSAGES };
enum { CHUNK_BYTES = 65536, FOR_EVER = -1, EXIT_CHECK_MILLISECONDS = 20 };

struct hs_child {
    const char *name;
    hs_os_child process; /* 0 once it has ended */
    int status;
    int failure;       /* the errno value with which a pipe broke on our side, or 0 */
    uint64_t deadline; /* by hs_os_milliseconds; 0 for none */
    hs_os_pipe *pipes[HS_OS_STREAM_COUNT]; /* NULL for a closed one */
    hs_text unsent, unread;
    bool is_input_complete;
    hs_buffer messages;
    char chunk[CHUNK_BYTES]; /* holds `unread` */
};

static void close_pipe(hs_child *child, int stream)
{
    if (child->pipes[stream])
        hs_os_pipe_close(child->pipes[stream]);
    child->pipes[stream] = NULL;
}

static bool is_set_in(const char *variable, hs_strings variables, size_t first)
{
    for (size_t i = first; i < variables.count; i++)
        if (strncmp(variable, variables.items[i], strcspn(variable, "=") + 1) == 0)
            return true;
    return false;
}

static hs_strings make_environment(hs_arena *arena, hs_strings variables)
{
    hs_strings all = {0};
    for (size_t i = 0; i < variables.count; i++)
        if (!is_set_in(variables.items[i], variables, i + 1))
            HS_PUSH(arena, &all, variables.items[i]);
    for (char *const *ours = hs_os_environment(); *ours; ours++)
        if (!is_set_in(*ours, variables, 0))
            HS_PUSH(arena, &all, *ours);
    HS_PUSH(arena, &all, NULL);
    return all;
}

static void stop(void *child)
{
    hs_child_stop(child);
}

bool hs_child_start(hs_child **out, hs_arena *arena, const char *const *arguments,
                    hs_strings variables, hs_child_messages messages, hs_error *error)
{
    hs_child *child = HS_NEW(arena, hs_child, 1);
    hs_strings environment = make_environment(arena, variables);
    hs_os_file theirs[] = {HS_OS_NO_FILE, HS_OS_NO_FILE, HS_OS_NO_FILE};
    child->name = arguments[0];
    child->messages.arena = arena;
    bool done = true;
    for (int i = 0; done && i <= (messages == HS_MESSAGES_KEPT ? MESSAGES : OUTPUT); i++)
        done = (child->pipes[i] = hs_os_pipe_open(&theirs[i], i == INPUT)) != NULL;
    const hs_os_file streams[] = {theirs[INPUT], theirs[OUTPUT],
                                  theirs[messages == HS_MESSAGES_IN_OUTPUT ? OUTPUT : MESSAGES]};
    done = (done && hs_os_spawn(&child->process, arguments, environment.items, streams)) ||
           hs_fail(error, HS_IO, "cannot run %s: %s", arguments[0], hs_os_cause(errno));
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        if (theirs[i] != HS_OS_NO_FILE)
            hs_os_close(theirs[i]);
    if (!done) {
        child->process = 0;
        hs_child_stop(child);
        return false;
    }
    hs_arena_defer(arena, stop, child);
    *out = child;
    return true;
}

/* The bytes that a read or write has moved. Closes a pipe that has ended. */
static size_t count_moved(hs_child *child, int stream, ptrdiff_t result)
{
    bool has_failed = result < 0 && errno != EAGAIN;
    if (has_failed && errno != EPIPE)
        child->failure = errno;
    if (has_failed || result == 0)
        close_pipe(child, stream);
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
    ptrdiff_t got = hs_os_pipe_read(child->pipes[MESSAGES], space, CHUNK_BYTES);
    kept->size -= CHUNK_BYTES - count_moved(child, MESSAGES, got);
}

/* Waits until a pipe is ready, and serves each one that is. */
static void serve(hs_child *child, int milliseconds)
{
    hs_os_pipe **pipes = child->pipes;
    hs_os_pipe *const awaited[] = {child->unsent.size || child->is_input_complete ? pipes[INPUT]
                                                                                  : NULL,
                                   child->unread.size ? NULL : pipes[OUTPUT], pipes[MESSAGES]};
    bool is_ready[HS_OS_STREAM_COUNT];
    if (!hs_os_pipes_wait(is_ready, awaited, milliseconds))
        hs_out_of_memory();
    if (is_ready[INPUT] && !child->unsent.size) {
        close_pipe(child, INPUT);
    } else if (is_ready[INPUT]) {
        size_t size = HS_MIN(child->unsent.size, CHUNK_BYTES);
        ptrdiff_t sent = hs_os_pipe_write(pipes[INPUT], child->unsent.data, size);
        child->unsent = hs_text_from(child->unsent, count_moved(child, INPUT, sent));
    }
    if (is_ready[OUTPUT]) {
        ptrdiff_t got = hs_os_pipe_read(pipes[OUTPUT], child->chunk, CHUNK_BYTES);
        child->unread = (hs_text){child->chunk, count_moved(child, OUTPUT, got)};
    }
    if (is_ready[MESSAGES])
        keep_messages(child);
    if (child->deadline && child->process && hs_os_milliseconds() >= child->deadline) {
        hs_os_kill(child->process);
        close_pipe(child, OUTPUT);
        child->failure = ETIMEDOUT;
    }
}

/* Empty at the end of the output. */
static hs_text take_output(hs_child *child, size_t most)
{
    while (!child->unread.size && child->pipes[OUTPUT])
        serve(child, child->deadline ? EXIT_CHECK_MILLISECONDS : FOR_EVER);
    hs_text taken = hs_text_slice(child->unread, 0, most);
    child->unread = hs_text_from(child->unread, taken.size);
    return taken;
}

void hs_child_limit_time(hs_child *child, uint32_t seconds)
{
    child->deadline = hs_os_milliseconds() + (uint64_t)seconds * 1000;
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
    if (child->failure == ETIMEDOUT)
        return hs_fail(error, HS_IO, "%s timed out", child->name);
    /* The program would take a part of its input for all of it, and we a part of its output. */
    return !child->failure || hs_fail(error, HS_IO, "cannot use the pipe to %s: %s", child->name,
                                      hs_os_cause(child->failure));
}

/* Keeps what is in the pipe by now. One that is still being written to would never run dry. */
static void catch_up_on_messages(hs_child *child)
{
    enum { READS = 2 }; /* the first may only end a read that began long before */
    for (int i = 0; i < READS && child->pipes[MESSAGES]; i++)
        keep_messages(child);
}

hs_text hs_child_take_messages(hs_child *child)
{
    catch_up_on_messages(child);
    hs_text taken = hs_buffer_view(&child->messages);
    child->messages.size = 0;
    return taken;
}

int hs_child_stop(hs_child *child)
{
    close_pipe(child, INPUT);
    close_pipe(child, OUTPUT);
    /* What it has started, such as ssh, may keep standard error open long after it has ended. */
    while (child->process) {
        if (child->pipes[MESSAGES])
            serve(child, EXIT_CHECK_MILLISECONDS);
        if (hs_os_reap(&child->status, child->process, !child->pipes[MESSAGES]))
            child->process = 0;
    }
    catch_up_on_messages(child);
    close_pipe(child, MESSAGES);
    return child->status;
}
