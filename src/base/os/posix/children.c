#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/os.h"

struct hs_os_pipe {
    int end;
    short event; /* that it is ready for */
};

hs_os_pipe *hs_os_pipe_open(hs_os_file *theirs, bool we_write)
{
    int ends[2];
    hs_os_pipe *ours = malloc(sizeof *ours);
    if (!ours || pipe(ends) != 0) {
        free(ours);
        return NULL;
    }
    *ours = (hs_os_pipe){ends[we_write], we_write ? POLLOUT : POLLIN};
    *theirs = ends[!we_write];
    /* No other child may inherit an end, or the pipe would never close. */
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ours->end, F_SETFL, O_NONBLOCK);
    return ours;
}

void hs_os_pipe_close(hs_os_pipe *pipe)
{
    close(pipe->end);
    free(pipe);
}

ptrdiff_t hs_os_pipe_read(hs_os_pipe *pipe, void *out, size_t size)
{
    return hs_os_read(pipe->end, out, size);
}

ptrdiff_t hs_os_pipe_write(hs_os_pipe *pipe, const void *data, size_t size)
{
    return hs_os_write(pipe->end, data, size);
}

bool hs_os_pipes_wait(bool is_ready[HS_OS_STREAM_COUNT],
                      hs_os_pipe *const pipes[HS_OS_STREAM_COUNT], int milliseconds)
{
    struct pollfd waits[HS_OS_STREAM_COUNT];
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        waits[i] = pipes[i] ? (struct pollfd){pipes[i]->end, pipes[i]->event} : (struct pollfd){-1};
    int count = poll(waits, HS_OS_STREAM_COUNT, milliseconds);
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        is_ready[i] = count > 0 && waits[i].revents;
    return count >= 0 || errno == EINTR || errno == EAGAIN;
}

/* An errno value, or 0. */
static int spawn_with(pid_t *out, const posix_spawnattr_t *attributes, const char *const *arguments,
                      const char *const *environment, const hs_os_file *streams)
{
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    for (int i = 0; !failure && i < HS_OS_STREAM_COUNT; i++)
        if (streams[i] != HS_OS_NO_FILE)
            failure = posix_spawn_file_actions_adddup2(&actions, (int)streams[i], i);
    if (!failure)
        failure = posix_spawnp(out, arguments[0], &actions, attributes, (char *const *)arguments,
                               (char *const *)environment);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool hs_os_spawn(hs_os_child *out, const char *const *arguments, const char *const *environment,
                 const hs_os_file streams[HS_OS_STREAM_COUNT])
{
    posix_spawnattr_t attributes;
    sigset_t ignored_by_us;
    pid_t id = 0;
    sigemptyset(&ignored_by_us);
    sigaddset(&ignored_by_us, SIGPIPE);
    sigaddset(&ignored_by_us, SIGXFSZ);
    int failure = posix_spawnattr_init(&attributes);
    if (!failure) {
        posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
        failure = spawn_with(&id, &attributes, arguments, environment, streams);
        posix_spawnattr_destroy(&attributes);
    }
    *out = id;
    errno = failure;
    return !failure;
}

void hs_os_kill(hs_os_child child)
{
    kill((pid_t)child, SIGKILL);
}

bool hs_os_reap(int *status, hs_os_child child, bool waits)
{
    int how = 0;
    pid_t ended = waitpid((pid_t)child, &how, waits ? 0 : WNOHANG);
    *status = ended < 0 ? -1 : WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
    return ended > 0 || (ended < 0 && errno != EINTR);
}
