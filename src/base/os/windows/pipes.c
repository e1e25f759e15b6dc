/* An anonymous pipe cannot be waited for, so these are named ones. Each has at most one transfer
 * under way, through a buffer of its own, and is ready when that has ended. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

enum { BUFFER_BYTES = 65536 };

struct hs_os_pipe {
    HANDLE end;
    OVERLAPPED transfer;
    bool is_under_way;
    DWORD start, stop; /* what the buffer has that is yet to be read */
    char buffer[BUFFER_BYTES];
};

/* The one instance is new and is taken at once, so no other process can stand in for an end. */
static bool connect_ends(hs_os_pipe *pipe, hs_os_file *theirs, bool we_write)
{
    static atomic_uint count;
    wchar_t name[80];
    (void)swprintf(name, ARRAYSIZE(name), L"\\\\.\\pipe\\hotset-%lu-%llu-%u", GetCurrentProcessId(),
                   GetTickCount64(), count++);
    DWORD mode = (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) | FILE_FLAG_OVERLAPPED |
                 FILE_FLAG_FIRST_PIPE_INSTANCE;
    pipe->end = CreateNamedPipeW(name, mode, PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1,
                                 BUFFER_BYTES, BUFFER_BYTES, 0, NULL);
    if (pipe->end == INVALID_HANDLE_VALUE)
        return false;
    DWORD rights =
        we_write ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    *theirs = (hs_os_file)CreateFileW(name, rights, 0, NULL, OPEN_EXISTING, 0, NULL);
    return *theirs != HS_OS_NO_FILE;
}

hs_os_pipe *hs_os_pipe_open(hs_os_file *theirs, bool we_write)
{
    hs_os_pipe *pipe = calloc(1, sizeof *pipe);
    if (!pipe)
        return NULL;
    pipe->end = INVALID_HANDLE_VALUE;
    pipe->transfer.hEvent = CreateEventW(NULL, TRUE, TRUE, NULL);
    if (hs_win32_check(pipe->transfer.hEvent && connect_ends(pipe, theirs, we_write)))
        return pipe;
    hs_os_pipe_close(pipe);
    return NULL;
}

void hs_os_pipe_close(hs_os_pipe *pipe)
{
    if (pipe->is_under_way) {
        CancelIoEx(pipe->end, &pipe->transfer);
        GetOverlappedResult(pipe->end, &pipe->transfer, &(DWORD){0}, TRUE);
    }
    if (pipe->end != INVALID_HANDLE_VALUE)
        CloseHandle(pipe->end);
    if (pipe->transfer.hEvent)
        CloseHandle(pipe->transfer.hEvent);
    free(pipe);
}

/* Takes the result of the call that begins a transfer. */
static bool note_start(hs_os_pipe *pipe, BOOL has_ended)
{
    pipe->is_under_way = has_ended || GetLastError() == ERROR_IO_PENDING;
    return hs_win32_check(pipe->is_under_way);
}

static bool finish_transfer(DWORD *moved, hs_os_pipe *pipe)
{
    bool done = hs_win32_check(GetOverlappedResult(pipe->end, &pipe->transfer, moved, FALSE));
    pipe->is_under_way = !done && errno == EAGAIN;
    return done;
}

ptrdiff_t hs_os_pipe_read(hs_os_pipe *pipe, void *out, size_t size)
{
    /* A write of nothing also ends a transfer. */
    while (pipe->start == pipe->stop) {
        DWORD moved = 0;
        bool has_started =
            pipe->is_under_way || note_start(pipe, ReadFile(pipe->end, pipe->buffer, BUFFER_BYTES,
                                                            NULL, &pipe->transfer));
        if (!has_started || !finish_transfer(&moved, pipe))
            return errno == EPIPE ? 0 : -1;
        pipe->start = 0;
        pipe->stop = moved;
    }
    DWORD taken = (DWORD)min(size, pipe->stop - pipe->start);
    memcpy(out, pipe->buffer + pipe->start, taken);
    pipe->start += taken;
    return taken;
}

ptrdiff_t hs_os_pipe_write(hs_os_pipe *pipe, const void *data, size_t size)
{
    if (pipe->is_under_way && !finish_transfer(&(DWORD){0}, pipe))
        return -1;
    DWORD taken = (DWORD)min(size, BUFFER_BYTES);
    memcpy(pipe->buffer, data, taken);
    return note_start(pipe, WriteFile(pipe->end, pipe->buffer, taken, NULL, &pipe->transfer))
               ? (ptrdiff_t)taken
               : -1;
}

static bool is_idle(const hs_os_pipe *pipe)
{
    return !pipe->is_under_way || WaitForSingleObject(pipe->transfer.hEvent, 0) == WAIT_OBJECT_0;
}

bool hs_os_pipes_wait(bool is_ready[HS_OS_STREAM_COUNT],
                      hs_os_pipe *const pipes[HS_OS_STREAM_COUNT], int milliseconds)
{
    HANDLE events[HS_OS_STREAM_COUNT];
    DWORD count = 0, patience = milliseconds < 0 ? INFINITE : (DWORD)milliseconds;
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++) {
        if (pipes[i])
            events[count++] = pipes[i]->transfer.hEvent;
        if (pipes[i] && !pipes[i]->is_under_way)
            patience = 0;
    }
    if (!hs_win32_check(WaitForMultipleObjects(count, events, FALSE, patience) != WAIT_FAILED))
        return false;
    for (int i = 0; i < HS_OS_STREAM_COUNT; i++)
        is_ready[i] = pipes[i] && is_idle(pipes[i]);
    return true;
}
