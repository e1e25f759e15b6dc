#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/os/os.h"
#include "base/os/posix/posix.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not so on macOS */

enum { WANTED_OPEN_FILES = 10240 };

const char *hs_os_cause(int code)
{
    return strerror(code);
}

void hs_posix_start(void)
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
        files.rlim_cur = files.rlim_max < WANTED_OPEN_FILES ? files.rlim_max : WANTED_OPEN_FILES;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

char *const *hs_os_arguments(char *const *words)
{
    return words;
}

char *const *hs_os_environment(void)
{
    static char *const none[] = {NULL};
    return environ ? environ : none;
}

const char *hs_os_variable(const char *name)
{
    return getenv(name);
}

uint64_t hs_os_process_id(void)
{
    return (uint64_t)getpid();
}

uint64_t hs_os_milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

void hs_os_sleep(unsigned milliseconds)
{
    struct timespec pause = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    nanosleep(&pause, NULL);
}

size_t hs_os_count_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (size_t)cores : 1;
}

static void *run_thread(void *work)
{
    (*(hs_os_work *)work)();
    return NULL;
}

bool hs_os_thread_start(hs_os_work *work)
{
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    /* musl and macOS would give a small fraction of what the main thread has. */
    pthread_attr_setstacksize(&attributes, HS_OS_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool has_started = pthread_create(&thread, &attributes, run_thread, work) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static pthread_mutex_t threads_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t sleepers = PTHREAD_COND_INITIALIZER;

void hs_os_threads_lock(void)
{
    pthread_mutex_lock(&threads_lock);
}

void hs_os_threads_unlock(void)
{
    pthread_mutex_unlock(&threads_lock);
}

void hs_os_threads_sleep(void)
{
    pthread_cond_wait(&sleepers, &threads_lock);
}

void hs_os_threads_wake(void)
{
    pthread_cond_broadcast(&sleepers);
}
