#include "base/process.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/child.h"

enum { MOST_THREADS = 16, WANTED_OPEN_FILES = 10240 };

void hs_process_start(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* If our parent has left it ignored, a child's exit code would be lost. */
    (void)signal(SIGCHLD, SIG_DFL);
    /* Open /dev/null on each closed standard stream, so that no file gets its number. The mode is
     * reversed, so using the stream still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    /* A run holds a lock file open for each store, and each target may have its own store. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < WANTED_OPEN_FILES) {
        files.rlim_cur = HS_MIN(files.rlim_max, WANTED_OPEN_FILES);
        setrlimit(RLIMIT_NOFILE, &files);
    }
    /* The default, spelled out: with TZ unset, libzip has it checked for each zip entry. */
    setenv("TZ", ":/etc/localtime", 0);
}

const char *hs_process_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void hs_process_sleep(unsigned milliseconds)
{
    struct timespec pause = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    nanosleep(&pause, NULL);
}

typedef struct queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *, size_t);
    void *context;
} queue;

static void *drain(void *shared)
{
    queue *tasks = shared;
    for (size_t index; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->work(tasks->context, index);
    return NULL;
}

void hs_process_parallel(size_t count, void (*work)(void *context, size_t index), void *context)
{
    queue tasks = {.count = count, .work = work, .context = context};
    long cores = count > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    size_t wanted = HS_MIN(HS_MIN(count, MOST_THREADS), (size_t)HS_MAX(cores, 1));
    pthread_t others[MOST_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&others[started], NULL, drain, &tasks) == 0)
        started++;
    drain(&tasks);
    while (started)
        pthread_join(others[--started], NULL);
}

static bool run(hs_finished *out, hs_arena *arena, const char *const *arguments, hs_text input,
                hs_child_messages messages, hs_error *error)
{
    hs_child *child;
    if (!hs_child_start(&child, arena, arguments, (hs_strings){0}, messages, error))
        return false;
    hs_child_send(child, input);
    bool done = hs_child_read_to_end(&out->output, child, error);
    out->status = hs_child_stop(child);
    return done;
}

bool hs_process_run(hs_finished *out, hs_arena *arena, const char *const *arguments,
                    hs_error *error)
{
    return run(out, arena, arguments, HS_TEXT(""), HS_MESSAGES_IN_OUTPUT, error);
}

bool hs_process_filter(hs_finished *out, hs_arena *arena, const char *const *arguments,
                       hs_text input, hs_error *error)
{
    return run(out, arena, arguments, input, HS_MESSAGES_SHOWN, error);
}
