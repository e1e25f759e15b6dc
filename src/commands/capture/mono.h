/* Asking a running Mono for its AOT profile, as `mono --profile=aot:port=N` offers it. */
#ifndef HS_COMMANDS_CAPTURE_MONO_H
#define HS_COMMANDS_CAPTURE_MONO_H

#include "formats/mono/aprof.h"

#define HS_CAPTURE_SECONDS 30
#define HS_MAX_CAPTURE_BYTES (256 * HS_MIB)

typedef enum hs_capture_step {
    HS_CAPTURE_FORWARDING,
    HS_CAPTURE_ASKED,
    HS_CAPTURE_RECEIVING, /* after each read */
    HS_CAPTURE_RECEIVED,
} hs_capture_step;

typedef struct hs_capture {
    uint16_t port;
    bool uses_adb; /* runs `adb forward` first */
    uint32_t seconds;
    /* Told of progress, with the bytes of the last read and of all so far. May be NULL. */
    void (*report)(const struct hs_capture *capture, hs_capture_step step, size_t last,
                   size_t total);

    hs_bytes bytes; /* the results */
    hs_aprof aprof;
} hs_capture;

/* Fails with HS_BAD_INPUT unless what arrives is a whole profile with a method in it. */
bool hs_capture_run(hs_capture *capture, hs_arena *arena, hs_error *error);
/* The same, and then writes the bytes to `path`. */
bool hs_capture_save(hs_capture *capture, hs_arena *arena, const char *path, hs_error *error);

#endif
