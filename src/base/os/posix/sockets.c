#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/os/os.h"

bool hs_os_socket_open(hs_os_socket *out, uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0)
        return false;
    *out = descriptor;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    if (connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0 ||
        errno == EINPROGRESS || errno == EINTR)
        return true;
    int failure = errno;
    close(descriptor);
    errno = failure;
    return false;
}

bool hs_os_socket_check(hs_os_socket connection)
{
    int failure = 0;
    socklen_t size = sizeof failure;
    if (getsockopt((int)connection, SOL_SOCKET, SO_ERROR, &failure, &size) != 0)
        return false;
    errno = failure;
    return !failure;
}

void hs_os_socket_close(hs_os_socket connection)
{
    close((int)connection);
}

bool hs_os_socket_wait(hs_os_socket connection, bool to_send, int milliseconds)
{
    struct pollfd wait = {(int)connection, to_send ? POLLOUT : POLLIN};
    int count = poll(&wait, 1, milliseconds);
    if (count == 0 || (count < 0 && errno == EINTR))
        errno = EAGAIN;
    return count > 0;
}

ptrdiff_t hs_os_socket_send(hs_os_socket connection, const void *data, size_t size)
{
    return hs_os_write(connection, data, size);
}

ptrdiff_t hs_os_socket_receive(hs_os_socket connection, void *out, size_t size)
{
    return hs_os_read(connection, out, size);
}
