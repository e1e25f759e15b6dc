/* All that hotset asks of an operating system. Only src/base calls it, and it calls nothing of
 * ours. Linux is linux.c with posix/, macOS is macos.c with posix/, and Windows is windows/.
 *
 * Text is UTF-8. A call that fails returns false, -1 or NULL, and leaves the cause in errno. */
#ifndef HS_BASE_OS_OS_H
#define HS_BASE_OS_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The words for a value of errno. Valid until the thread's next call. */
const char *hs_os_cause(int code);

/* Paths */

extern const struct hs_os_naming {
    char separator;             /* a slash is one too */
    const char *program_suffix; /* in lower case; may be empty */
} hs_os_naming;

/* Whether the file system that has `path`, or would have it, ignores the case of names. */
bool hs_os_ignores_case(const char *path);
/* The size of the root that `path` starts with, such as / or C:\. It is 0 for a relative path. */
size_t hs_os_root_size(const char *path);

/* Files */

typedef intptr_t hs_os_file;
#define HS_OS_NO_FILE ((hs_os_file)-1)

enum { HS_OS_STANDARD_OUTPUT = 1, HS_OS_STANDARD_ERROR = 2 };

typedef enum hs_file_kind {
    HS_FILE_MISSING, /* or out of reach: opening it tells why */
    HS_FILE_REGULAR,
    HS_FILE_FOLDER,
    HS_FILE_STREAM, /* a pipe, device or socket */
} hs_file_kind;

typedef struct hs_os_facts {
    hs_file_kind kind; /* means nothing for a link */
    bool is_link;
    uint64_t size;
    uint64_t volume, number; /* together, which file it is */
    unsigned permissions;    /* for hs_os_set_permissions */
} hs_os_facts;

typedef enum hs_os_access {
    HS_OS_READ,
    HS_OS_WRITE,
    HS_OS_READ_AND_WRITE,
    HS_OS_CREATE,           /* to write a file that is not there yet; else EEXIST */
    HS_OS_CREATE_READ_ONLY, /* the same, and nobody can open it for writing later */
    HS_OS_INSPECT,          /* only to lock it; follows no link, and waits for no pipe */
} hs_os_access;

/* No child inherits it, and it can be renamed, replaced or removed while it is open. */
hs_os_file hs_os_open(const char *path, hs_os_access access);
/* Makes the file if need be, so that whoever may write to `folder`, which holds it, can lock it. */
hs_os_file hs_os_open_lock_file(const char *path, const char *folder);
/* A descriptor that this process was started with. */
hs_os_file hs_os_inherited(int descriptor);
/* Also ends its lock. */
void hs_os_close(hs_os_file file);

/* Each returns how many bytes it has moved. Reading gives 0 at the end. */
ptrdiff_t hs_os_read(hs_os_file file, void *out, size_t size);
ptrdiff_t hs_os_read_at(hs_os_file file, void *out, size_t size, uint64_t offset);
ptrdiff_t hs_os_write(hs_os_file file, const void *data, size_t size);
bool hs_os_seek(hs_os_file file, uint64_t offset);
bool hs_os_resize(hs_os_file file, uint64_t size);
/* Returns once the disk has the content. */
bool hs_os_sync(hs_os_file file);

bool hs_os_describe(hs_os_facts *out, hs_os_file file);
bool hs_os_only_appends(hs_os_file file);
/* Whether it is a terminal that takes ANSI's escapes. */
bool hs_os_is_terminal(hs_os_file file);
bool hs_os_set_permissions(hs_os_file file, unsigned permissions);

/* A lock holds up other locks, and no reading or writing. It ends with the process. One that does
 * not wait fails with EWOULDBLOCK. */
bool hs_os_lock(hs_os_file file, bool is_sole, bool waits);
void hs_os_unlock(hs_os_file file);

/* Memory */

/* The file's first `size` bytes, to be read. They outlast its closing. */
const void *hs_os_map(hs_os_file file, size_t size);
void hs_os_unmap(const void *data, size_t size);
/* Lets the system take back the memory of a part of a mapping. It can still be read. */
void hs_os_evict(const void *data, size_t size);
/* A hint that all of a large allocation will be used. */
void hs_os_prefer_huge_pages(void *data, size_t size);
/* A hint that the content of a large allocation is needed no more. */
void hs_os_discard(void *data, size_t size);

/* Names in folders */

bool hs_os_find(hs_os_facts *out, const char *path, bool follows_link);
bool hs_os_may_write(const char *path);
/* Calls `take` for each name but "." and "..", in any order. */
bool hs_os_list(const char *folder, void (*take)(void *context, const char *name), void *context);
bool hs_os_make_folder(const char *path);
/* Returns once the disk has its names. It is no failure if the system cannot do that there. */
bool hs_os_sync_folder(const char *path);
/* Gives `path` the permissions of the folder that holds it, as far as it can. */
void hs_os_share(const char *path, const char *folder);
/* Replaces a file at `to`. No reader finds that name missing, and whoever has the old file open or
 * mapped keeps its content. */
bool hs_os_rename(const char *from, const char *to);
/* A file, a link or an empty folder. */
bool hs_os_remove(const char *path);
/* Only an empty folder. */
bool hs_os_remove_folder(const char *path);

/* These three give a path with slashes, which the caller frees. */
char *hs_os_real_path(const char *path); /* absolute, with no links; it must exist */
char *hs_os_link_target(const char *path);
char *hs_os_path_of(hs_os_file file);

/* This process */

/* Makes a closed pipe or a size limit a failed write instead of a silent death. */
bool hs_os_start(void);
/* main's `words`, in UTF-8. Both lists end with NULL, and last as long as the process. */
char *const *hs_os_arguments(char *const *words);
char *const *hs_os_environment(void);
/* NULL if it is unset. */
const char *hs_os_variable(const char *name);
uint64_t hs_os_process_id(void);

/* Since some moment, on a clock that is never set. */
uint64_t hs_os_milliseconds(void);
void hs_os_sleep(unsigned milliseconds);

enum { HS_OS_STACK_BYTES = 8 << 20 };

size_t hs_os_count_cores(void);
typedef void (*hs_os_work)(void);
/* *work must last. Nobody waits for the thread, which ends with the process. */
bool hs_os_thread_start(hs_os_work *work);
/* The process's one lock among its threads. Sleeping gives it up meanwhile, and ends when all
 * sleepers are woken, or for no reason. */
void hs_os_threads_lock(void);
void hs_os_threads_unlock(void);
void hs_os_threads_sleep(void);
void hs_os_threads_wake(void);

/* Child processes */

typedef intptr_t hs_os_child; /* never 0 */

/* Our end of a pipe to a child. No call on it waits: one that would fails with EAGAIN. */
typedef struct hs_os_pipe hs_os_pipe;

enum { HS_OS_STREAM_COUNT = 3 };

hs_os_pipe *hs_os_pipe_open(hs_os_file *theirs, bool we_write);
/* What was written arrives only if the pipe has been ready since. */
void hs_os_pipe_close(hs_os_pipe *pipe);
ptrdiff_t hs_os_pipe_read(hs_os_pipe *pipe, void *out, size_t size);
ptrdiff_t hs_os_pipe_write(hs_os_pipe *pipe, const void *data, size_t size);
/* Waits until one of a child's pipes is ready, for ever if `milliseconds` is -1. Any may be NULL.
 */
bool hs_os_pipes_wait(bool is_ready[HS_OS_STREAM_COUNT],
                      hs_os_pipe *const pipes[HS_OS_STREAM_COUNT], int milliseconds);

/* Starts a program from PATH, with no shell, which gets exactly these arguments. Both lists end
 * with NULL. For a stream that is HS_OS_NO_FILE, it gets ours. */
bool hs_os_spawn(hs_os_child *out, const char *const *arguments, const char *const *environment,
                 const hs_os_file streams[HS_OS_STREAM_COUNT]);
/* Ends it at once. It must still be reaped. */
void hs_os_kill(hs_os_child child);
/* Whether it has ended, after which `child` is no more. *status is then its exit code, 128 plus the
 * signal that killed it, or -1. */
bool hs_os_reap(int *status, hs_os_child child, bool waits);

/* TCP connections to 127.0.0.1. Only hs_os_socket_wait waits; another call fails with EAGAIN. */

typedef intptr_t hs_os_socket;

/* Begins to connect. Once the socket is ready for sending, hs_os_socket_check has the result. */
bool hs_os_socket_open(hs_os_socket *out, uint16_t port);
bool hs_os_socket_check(hs_os_socket connection);
void hs_os_socket_close(hs_os_socket connection);
/* Fails with EAGAIN if it has not become ready. */
bool hs_os_socket_wait(hs_os_socket connection, bool to_send, int milliseconds);
ptrdiff_t hs_os_socket_send(hs_os_socket connection, const void *data, size_t size);
ptrdiff_t hs_os_socket_receive(hs_os_socket connection, void *out, size_t size);

#endif
