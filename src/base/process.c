#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"

enum { MOST_THREADS = 16, WANTED_OPEN_FILES = 10240 };

void hs_process_start(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Open /dev/null on each closed standard stream, so that no file gets its number. The mode is
     * reversed, so using the stream still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    /* Each staged output keeps a file open, and a run may have hundreds of targets. */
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

/* An errno value, or 0. */
static int spawn(pid_t *out, const char *const *arguments, FILE *input, int output)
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
        posix_spawn_file_actions_init(&actions) ||
        (input ? posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO)
               : posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY,
                                                  0)) ||
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
        (!input && posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO)))
        hs_out_of_memory();
    int failure =
        posix_spawnp(out, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static bool run(hs_finished *out, hs_arena *arena, const char *const *arguments, FILE *input,
                hs_error *error)
{
    int pipe_ends[2];
    if (pipe2(pipe_ends, O_CLOEXEC) != 0)
        return hs_fail(error, HS_IO, "cannot run %s: %s", arguments[0], strerror(errno));
    pid_t child = 0;
    int failure = spawn(&child, arguments, input, pipe_ends[1]);
    close(pipe_ends[1]);
    hs_file output = {0};
    bool done = failure
                    ? hs_fail(error, HS_IO, "cannot run %s: %s", arguments[0], strerror(failure))
                    : hs_file_read_descriptor(&output, arena, pipe_ends[0], arguments[0], error);
    close(pipe_ends[0]);

    int status = 0;
    while (!failure && waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return hs_fail(error, HS_IO, "cannot wait for %s: %s", arguments[0], strerror(errno));
    out->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    out->output = output.bytes;
    return done;
}

bool hs_process_run(hs_finished *out, hs_arena *arena, const char *const *arguments,
                    hs_error *error)
{
    return run(out, arena, arguments, NULL, error);
}

bool hs_process_filter(hs_finished *out, hs_arena *arena, const char *const *arguments,
                       hs_text input, hs_error *error)
{
    /* With a pipe, each side could end up waiting for the other. */
    FILE *file = tmpfile();
    bool is_ready = file && (input.size == 0 || fwrite(input.data, input.size, 1, file) == 1) &&
                    fseek(file, 0, SEEK_SET) == 0;
    bool done = is_ready ? run(out, arena, arguments, file, error)
                         : hs_fail(error, HS_IO, "cannot write a temporary file for %s: %s",
                                   arguments[0], strerror(errno));
    if (file)
        (void)fclose(file);
    return done;
}
