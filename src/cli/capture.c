#include "commands/capture.h"
#include "cli/commands.h"

enum { BYTES_PER_NOTE = 256 << 10 };

typedef struct options {
    uint32_t port;
    bool uses_adb;
    const char *output;
    uint32_t seconds;
} options;

static void report(const hs_capture *capture, hs_capture_step step, size_t last, size_t total)
{
    if (step == HS_CAPTURE_FORWARDING)
        hs_note("running adb forward tcp:%u tcp:%u", capture->port, capture->port);
    else if (step == HS_CAPTURE_ASKED)
        hs_note("reading from 127.0.0.1:%u", capture->port);
    else if (total / BYTES_PER_NOTE > (total - last) / BYTES_PER_NOTE)
        hs_note("%zu KiB so far", total >> 10);
}

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    if (given->port == 0 || given->port > UINT16_MAX)
        return hs_fail(error, HS_USAGE, "capture needs --port, from 1 to 65535");
    if (!given->output)
        return hs_fail(error, HS_USAGE, "capture needs -o FILE");
    hs_capture capture = {(uint16_t)given->port, given->uses_adb,
                          given->seconds ? given->seconds : HS_CAPTURE_SECONDS, report};
    if (!hs_capture_save(&capture, call->arena, given->output, error))
        return false;
    hs_note("wrote %s: %s and %s in %s", given->output,
            hs_format_noun(call->arena, capture.aprof.methods.count, "method"),
            hs_format_noun(call->arena, capture.aprof.types.count, "type"),
            hs_format_noun(call->arena, capture.bytes.size, "byte"));
    return true;
}

const hs_command hs_capture_command = {
    .name = "capture",
    .summary = "save the AOT profile of a running Mono app",
    .usage = "--port N [--adb-forward] -o FILE",
    .description = "The app must have been started with --profile=aot:port=N. It is asked on\n"
                   "127.0.0.1. Only a whole profile with a method in it is written.",
    .example = "hotset capture --port 9999 --adb-forward -o startup.aprof",
    .options =
        (const hs_option[]){
            {"port", HS_OPTION_NUMBER, offsetof(options, port), "N", "the profiler's port", 'p'},
            {"adb-forward", HS_OPTION_SWITCH, offsetof(options, uses_adb), NULL,
             "first forward that port to the Android device"},
            {"output", HS_OPTION_PATH, offsetof(options, output), "FILE", "where to write it", 'o'},
            {"timeout", HS_OPTION_NUMBER, offsetof(options, seconds), "SECONDS",
             "how long the app may take to send it all (30)"},
            {0},
        },
    .options_size = sizeof(options),
    .run = run,
};
