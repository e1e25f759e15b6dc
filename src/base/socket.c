#include "base/socket.h"

#include <errno.h>
#include <limits.h>

#include "base/os/os.h"

enum { MOST_AT_ONCE = 64 << 10 };

struct hs_socket {
    hs_os_socket socket;
    uint32_t seconds;
    uint64_t deadline; /* in milliseconds */
};

static bool fail(hs_error *error)
{
    return hs_fail(error, HS_IO, "%s", hs_os_cause(errno));
}

static bool wait_for(const hs_socket *connection, bool to_send, hs_error *error)
{
    for (uint64_t now; (now = hs_os_milliseconds()) < connection->deadline;) {
        int left = (int)HS_MIN(connection->deadline - now, INT_MAX);
        if (hs_os_socket_wait(connection->socket, to_send, left))
            return true;
        if (errno != EAGAIN)
            return fail(error);
    }
    return hs_fail(error, HS_IO, "timed out after %u s", connection->seconds);
}

static void close_socket(void *connection)
{
    hs_os_socket_close(((hs_socket *)connection)->socket);
}

bool hs_socket_connect(hs_socket **out, hs_arena *arena, uint16_t port, uint32_t seconds,
                       hs_error *error)
{
    hs_os_socket opened;
    if (!hs_os_socket_open(&opened, port))
        return fail(error);
    *out = HS_NEW(arena, hs_socket, 1);
    **out = (hs_socket){opened, seconds, hs_os_milliseconds() + (uint64_t)seconds * 1000};
    hs_arena_defer(arena, close_socket, *out);
    return wait_for(*out, true, error) && (hs_os_socket_check(opened) || fail(error));
}

bool hs_socket_send(hs_socket *connection, hs_bytes bytes, hs_error *error)
{
    while (bytes.size && wait_for(connection, true, error)) {
        ptrdiff_t sent = hs_os_socket_send(connection->socket, bytes.data, bytes.size);
        if (sent < 0 && errno != EAGAIN)
            return fail(error);
        bytes = hs_text_from(bytes, (size_t)HS_MAX(sent, 0));
    }
    return bytes.size == 0;
}

bool hs_socket_receive(hs_buffer *out, hs_socket *connection, hs_error *error)
{
    while (wait_for(connection, false, error)) {
        char *room = hs_buffer_extend(out, MOST_AT_ONCE);
        ptrdiff_t received = hs_os_socket_receive(connection->socket, room, MOST_AT_ONCE);
        out->size -= MOST_AT_ONCE - (size_t)HS_MAX(received, 0);
        if (received >= 0)
            return true;
        if (errno != EAGAIN)
            return fail(error);
    }
    return false;
}
