#include "base/socket.h"

#include <errno.h>
#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 64 << 10 };

struct hs_socket {
    int descriptor;
    uint32_t seconds;
    int64_t deadline; /* in milliseconds */
};

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static bool fail_with(hs_error *error, int code)
{
    return hs_fail(error, HS_IO, "%s", strerror(code));
}

static bool is_passing(int code)
{
    return code == EINTR || code == EAGAIN || code == EINPROGRESS;
}

static bool wait_for(const hs_socket *connection, short event, hs_error *error)
{
    for (int64_t left; (left = connection->deadline - now()) > 0;) {
        int ready =
            poll(&(struct pollfd){connection->descriptor, event}, 1, (int)HS_MIN(left, INT_MAX));
        if (ready > 0)
            return true;
        if (ready < 0 && !is_passing(errno))
            return fail_with(error, errno);
    }
    return hs_fail(error, HS_IO, "timed out after %u s", connection->seconds);
}

static void close_socket(void *connection)
{
    close(((hs_socket *)connection)->descriptor);
}

bool hs_socket_connect(hs_socket **out, hs_arena *arena, uint16_t port, uint32_t seconds,
                       hs_error *error)
{
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return fail_with(error, errno);
    *out = HS_NEW(arena, hs_socket, 1);
    **out = (hs_socket){descriptor, seconds, now() + (int64_t)seconds * 1000};
    hs_arena_defer(arena, close_socket, *out);

    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0 && !is_passing(errno))
        return fail_with(error, errno);
    if (!wait_for(*out, POLLOUT, error))
        return false;
    int failure = 0;
    if (getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure}) != 0)
        failure = errno;
    return !failure || fail_with(error, failure);
}

bool hs_socket_send(hs_socket *connection, hs_bytes bytes, hs_error *error)
{
    while (bytes.size && wait_for(connection, POLLOUT, error)) {
        ssize_t sent = send(connection->descriptor, bytes.data, bytes.size, MSG_NOSIGNAL);
        if (sent < 0 && !is_passing(errno))
            return fail_with(error, errno);
        bytes = hs_text_from(bytes, (size_t)HS_MAX(sent, 0));
    }
    return bytes.size == 0;
}

bool hs_socket_receive(hs_buffer *out, hs_socket *connection, hs_error *error)
{
    while (wait_for(connection, POLLIN, error)) {
        char *room = hs_buffer_extend(out, MOST_AT_ONCE);
        ssize_t received = recv(connection->descriptor, room, MOST_AT_ONCE, 0);
        out->size -= MOST_AT_ONCE - (size_t)HS_MAX(received, 0);
        if (received >= 0)
            return true;
        if (!is_passing(errno))
            return fail_with(error, errno);
    }
    return false;
}
