#include "commands/capture/mono.h"

#include "base/outputs.h"
#include "base/process.h"
#include "base/socket.h"

static void report(const hs_capture *capture, hs_capture_step step, size_t last, size_t total)
{
    if (capture->report)
        capture->report(capture, step, last, total);
}

static bool forward_port(const hs_capture *capture, hs_arena *arena, hs_error *error)
{
    const char *port = hs_format(arena, "tcp:%u", capture->port);
    hs_finished adb;
    report(capture, HS_CAPTURE_FORWARDING, 0, 0);
    if (!hs_process_run(&adb, arena, (const char *[]){"adb", "forward", port, port, NULL}, error))
        return hs_hint(error, "put the Android SDK's platform-tools on PATH");
    if (adb.status == 0)
        return true;
    while (hs_text_ends(adb.output, HS_TEXT("\n")) || hs_text_ends(adb.output, HS_TEXT("\r")))
        adb.output.size--;
    hs_error_set(error, HS_IO, "`adb forward %s %s` failed with exit code %d", port, port,
                 adb.status);
    hs_error_set_detail(error, "%.*s", HS_SHOW(adb.output));
    return hs_hint(error, "see `adb devices`; ANDROID_SERIAL chooses among several");
}

/* The profile has no length or framing: it ends where the connection does. */
static bool receive(hs_buffer *out, const hs_capture *capture, hs_error *error)
{
    hs_socket *connection;
    if (!hs_socket_connect(&connection, out->arena, capture->port, capture->seconds, error) ||
        !hs_socket_send(connection, HS_TEXT("save\n"), error))
        return false;
    report(capture, HS_CAPTURE_ASKED, 0, 0);
    for (size_t before = 0; hs_socket_receive(out, connection, error); before = out->size) {
        if (out->size == before)
            return true;
        if (out->size > HS_MAX_CAPTURE_BYTES)
            return hs_fail(error, HS_BAD_INPUT, "it sent more than 256 MiB");
        report(capture, HS_CAPTURE_RECEIVING, out->size - before, out->size);
    }
    return false;
}

static bool take_profile(hs_capture *capture, hs_arena *arena, hs_error *error)
{
    hs_buffer received = {.arena = arena};
    hs_error unread = {0};
    bool has_ended = receive(&received, capture, error);
    capture->bytes = hs_buffer_view(&received);
    /* Mono can crash just after it has sent the profile, which is whole all the same. */
    if (hs_aprof_read(&capture->aprof, arena, capture->bytes, &unread)) {
        report(capture, HS_CAPTURE_RECEIVED, 0, received.size);
        return capture->aprof.methods.count ||
               hs_fail(error, HS_BAD_INPUT, "the profile holds no method");
    }
    if (!has_ended)
        return false;
    return hs_fail(error, HS_BAD_INPUT, "%s",
                   received.size ? unread.message : "it closed the connection and sent nothing");
}

bool hs_capture_run(hs_capture *capture, hs_arena *arena, hs_error *error)
{
    if (capture->uses_adb && !forward_port(capture, arena, error))
        return false;
    if (take_profile(capture, arena, error))
        return true;
    hs_error_set_place(error, "cannot capture from 127.0.0.1:%u", capture->port);
    return hs_hint(error,
                   "start the app anew with --profile=aot:port=%u, which on Android is the "
                   "property debug.mono.profile; a run gives one capture",
                   capture->port);
}

bool hs_capture_save(hs_capture *capture, hs_arena *arena, const char *path, hs_error *error)
{
    /* A run gives one capture, so find out first whether it can be kept. */
    hs_outputs *trial = hs_outputs_new(arena);
    bool is_writable = hs_outputs_stage(trial, path, HS_TEXT("trial"), error);
    hs_outputs_discard(trial);
    return is_writable && hs_capture_run(capture, arena, error) &&
           hs_output_write(path, capture->bytes, error);
}
