#include <limits.h>
#include <winsock2.h>

#include "base/os/windows/win32.h"

bool hs_os_socket_open(hs_os_socket *out, uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int failure = WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    if (failure)
        return hs_win32_fail((DWORD)failure);
    SOCKET opened = socket(AF_INET, SOCK_STREAM, 0);
    *out = (hs_os_socket)opened;
    if (hs_win32_check(opened != INVALID_SOCKET &&
                       ioctlsocket(opened, (long)FIONBIO, &(u_long){1}) == 0 &&
                       (connect(opened, (struct sockaddr *)&address, sizeof address) == 0 ||
                        WSAGetLastError() == WSAEWOULDBLOCK)))
        return true;
    hs_os_socket_close(*out);
    return false;
}

bool hs_os_socket_check(hs_os_socket connection)
{
    int failure = 0, size = sizeof failure;
    return hs_win32_check(getsockopt((SOCKET)connection, SOL_SOCKET, SO_ERROR, (char *)&failure,
                                     &size) == 0) &&
           (!failure || hs_win32_fail((DWORD)failure));
}

void hs_os_socket_close(hs_os_socket connection)
{
    closesocket((SOCKET)connection);
    WSACleanup();
}

/* Not WSAPoll, which on older systems misses a connection that is refused. */
bool hs_os_socket_wait(hs_os_socket connection, bool to_send, int milliseconds)
{
    fd_set ready = {1, {(SOCKET)connection}}, failed = ready;
    struct timeval patience = {milliseconds / 1000, milliseconds % 1000 * 1000};
    int count = select(0, to_send ? NULL : &ready, to_send ? &ready : NULL,
                       to_send ? &failed : NULL, &patience);
    return count > 0 || hs_win32_fail(count == 0 ? WSAEWOULDBLOCK : GetLastError());
}

ptrdiff_t hs_os_socket_send(hs_os_socket connection, const void *data, size_t size)
{
    int sent = send((SOCKET)connection, data, (int)min(size, INT_MAX), 0);
    return hs_win32_check(sent >= 0) ? sent : -1;
}

ptrdiff_t hs_os_socket_receive(hs_os_socket connection, void *out, size_t size)
{
    int received = recv((SOCKET)connection, out, (int)min(size, INT_MAX), 0);
    return hs_win32_check(received >= 0) ? received : -1;
}
