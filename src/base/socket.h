/* A TCP connection to a port of 127.0.0.1, with one deadline for all that is done on it.
 * A failure is HS_IO, and its message is the cause alone. */
#ifndef HS_BASE_SOCKET_H
#define HS_BASE_SOCKET_H

#include "base/buffer.h"

typedef struct hs_socket hs_socket;

/* It is closed with the arena. */
bool hs_socket_connect(hs_socket **out, hs_arena *arena, uint16_t port, uint32_t seconds,
                       hs_error *error);
bool hs_socket_send(hs_socket *connection, hs_bytes bytes, hs_error *error);
/* Waits for some bytes and appends them. Appends none once the other end has closed. */
bool hs_socket_receive(hs_buffer *out, hs_socket *connection, hs_error *error);

#endif
