/* A program that runs beside this one, joined to it by pipes. All of its pipes are served during
 * every wait, so neither side can block the other. */
#ifndef HS_BASE_CHILD_H
#define HS_BASE_CHILD_H

#include "base/text.h"

typedef struct hs_child hs_child;

/* Where a child's standard error goes. */
typedef enum hs_child_messages {
    HS_MESSAGES_KEPT, /* for hs_child_take_messages */
    HS_MESSAGES_IN_OUTPUT,
    HS_MESSAGES_SHOWN, /* to our own standard error */
} hs_child_messages;

/* Starts a program from PATH, with no shell. `arguments` ends with NULL. Each of `variables` is
 * "NAME=VALUE", and the last of a name holds. The child is stopped when the arena is freed. */
bool hs_child_start(hs_child **out, hs_arena *arena, const char *const *arguments,
                    hs_strings variables, hs_child_messages messages, hs_error *error);
/* Kills it if it is still waited for after that long. Reading its output then fails. */
void hs_child_limit_time(hs_child *child, uint32_t seconds);
/* The text is sent during the reads that follow, and must last until they have their answer. */
void hs_child_send(hs_child *child, hs_text input);
/* Waits for exactly `size` bytes of output. False if the output ends first. */
bool hs_child_read(char *out, hs_child *child, size_t size);
/* Ends the input once it is sent, and gives the rest of the output, in the child's arena. */
bool hs_child_read_to_end(hs_text *out, hs_child *child, hs_error *error);
/* What it has written to standard error since the last call, or the end of that if it is long.
 * Valid until the next call on this child. */
hs_text hs_child_take_messages(hs_child *child);
/* Closes its input and output, and waits for it. Returns the exit code, or 128 plus the signal. */
int hs_child_stop(hs_child *child);

#endif
