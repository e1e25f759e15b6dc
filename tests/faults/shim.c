/* Preloaded into a program, it makes one call to the C library go wrong.
 *
 *   FAULT_KIND    the calls to count: "change" to the disk, "read" of it, or "allocate"
 *   FAULT_AT      which of them goes wrong, from 1; with 0 none does, and each is logged
 *   FAULT_ACTION  it may "fail"; "fill" the disk for good; "kill" the process; or "stop" it
 *   FAULT_LOG     the file that gets a line for that call
 *
 * The program's children are left alone. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The function that ours stands in front of. */
#define NEXT(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

/* GROW is a change that needs room on the disk. */
typedef enum kind { NONE, CHANGE, GROW, READ, ALLOCATE } kind;

static kind counted;
static long fault_at;
static const char *action;
static int log_descriptor;
static atomic_long calls;

__attribute__((constructor)) static void start(void)
{
    const char *name = getenv("FAULT_KIND"), *at = getenv("FAULT_AT"), *log = getenv("FAULT_LOG");
    action = getenv("FAULT_ACTION");
    if (!name || !at || !log || !action)
        abort();
    unsetenv("LD_PRELOAD");
    fault_at = strtol(at, NULL, 10);
    log_descriptor = NEXT(open)(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    counted = strcmp(name, "change") == 0 ? CHANGE : strcmp(name, "read") == 0 ? READ : ALLOCATE;
}

static bool is_action(const char *name)
{
    return strcmp(action, name) == 0;
}

static const char *library_of(const void *code)
{
    Dl_info found;
    return dladdr(code, &found) ? found.dli_fname : "";
}

/* Counts a call, and says whether it is to go wrong. Its subject is a path, or for an allocation
 * the code that asks for it. */
static bool is_due(kind its, const char *call, const void *subject)
{
    if ((its == GROW ? CHANGE : its) != counted)
        return false;
    long number = ++calls;
    if (fault_at == 0 || number == fault_at) {
        char line[4200];
        int size = snprintf(line, sizeof line, "%s %.4096s\n", call,
                            its == ALLOCATE ? library_of(subject) : (const char *)subject);
        syscall(SYS_write, log_descriptor, line, size);
    }
    return is_action("fill") ? its == GROW && fault_at && number >= fault_at : number == fault_at;
}

/* Whether the call is to return a failure. */
static bool strike(kind its)
{
    if (is_action("kill") || is_action("stop"))
        return raise(is_action("kill") ? SIGKILL : SIGSTOP) != 0;
    errno = its == ALLOCATE ? ENOMEM : is_action("fill") ? ENOSPC : EIO;
    return true;
}

#define WRAP(its, result, failure, name, parameters, arguments, path)                              \
    result name parameters                                                                         \
    {                                                                                              \
        static __typeof__(&(name)) next;                                                           \
        next = next ? next : NEXT(name);                                                           \
        return is_due(its, #name, path) && strike(its) ? (failure) : next arguments;               \
    }

WRAP(ALLOCATE, void *, NULL, malloc, (size_t size), (size), __builtin_return_address(0))
WRAP(ALLOCATE, void *, NULL, calloc, (size_t count, size_t size), (count, size),
     __builtin_return_address(0))
WRAP(ALLOCATE, void *, NULL, realloc, (void *old, size_t size), (old, size),
     __builtin_return_address(0))

WRAP(GROW, int, -1, mkdir, (const char *path, mode_t mode), (path, mode), path)
WRAP(GROW, int, -1, link, (const char *from, const char *to), (from, to), to)
WRAP(GROW, int, -1, rename, (const char *from, const char *to), (from, to), to)
WRAP(CHANGE, int, -1, unlink, (const char *path), (path), path)
WRAP(CHANGE, int, -1, rmdir, (const char *path), (path), path)
WRAP(CHANGE, int, -1, remove, (const char *path), (path), path)
WRAP(CHANGE, int, -1, ftruncate, (int descriptor, off_t size), (descriptor, size), "")
WRAP(CHANGE, int, -1, flock, (int descriptor, int operation), (descriptor, operation), "")

WRAP(READ, int, -1, stat, (const char *path, struct stat *out), (path, out), path)
WRAP(READ, int, -1, lstat, (const char *path, struct stat *out), (path, out), path)
WRAP(READ, DIR *, NULL, opendir, (const char *path), (path), path)

/* Nothing is really synced: that takes long, and only a power cut could tell. */
int fsync(int descriptor)
{
    struct stat info;
    bool is_folder = fstat(descriptor, &info) == 0 && S_ISDIR(info.st_mode);
    return is_due(CHANGE, "fsync", is_folder ? "folder" : "file") && strike(CHANGE) ? -1 : 0;
}

/* So that each trial makes the same commit, with the same calls. */
time_t time(time_t *out)
{
    const time_t now = 1700000000;
    return out ? *out = now : now;
}

/* No lock that a trial waits for is ever given up. */
int nanosleep(const struct timespec *pause, struct timespec *left)
{
    (void)pause;
    (void)left;
    return 0;
}

/* A write that goes wrong gets halfway. Standard output and error are pipes, not on the disk. */
ssize_t write(int descriptor, const void *data, size_t size)
{
    if (descriptor <= STDERR_FILENO || !is_due(GROW, "write", ""))
        return NEXT(write)(descriptor, data, size);
    if (is_action("stop"))
        return strike(GROW) ? -1 : NEXT(write)(descriptor, data, size);
    NEXT(write)(descriptor, data, size / 2);
    strike(GROW);
    return -1;
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    /* In a build for coverage, the program is over and writes its counts. */
    if (strstr(path, ".gcda"))
        counted = NONE;
    kind its = flags & O_CREAT ? GROW : READ;
    return is_due(its, "open", path) && strike(its) ? -1 : NEXT(open)(path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
