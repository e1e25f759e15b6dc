#include "cli/commands.h"
#include "commands/capture/android.h"
#include "commands/capture/mono.h"

enum { BYTES_PER_NOTE = 256 << 10, WAIT_SECONDS = 5 };

typedef struct options {
    const char *package, *serial;
    uint32_t wait_seconds;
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

static bool capture_android(hs_call *call, uint32_t seconds, hs_error *error)
{
    const options *given = call->options;
    hs_adb adb = {call->arena, given->serial, seconds};
    hs_profile_size size;
    if (!hs_capture_package(&size, &adb, &call->settings, given->package, given->wait_seconds,
                            given->output, error))
        return false;
    hs_note("wrote %s: %s and %s", given->output,
            hs_format_noun(call->arena, size.methods, "method"),
            hs_format_noun(call->arena, size.classes, "class"));
    return true;
}

static bool capture_mono(hs_call *call, uint32_t seconds, hs_error *error)
{
    const options *given = call->options;
    hs_capture capture = {(uint16_t)given->port, given->uses_adb, seconds, report};
    if (!hs_capture_save(&capture, call->arena, given->output, error))
        return false;
    hs_note("wrote %s: %s and %s in %s", given->output,
            hs_format_noun(call->arena, capture.aprof.methods.count, "method"),
            hs_format_noun(call->arena, capture.aprof.types.count, "type"),
            hs_format_noun(call->arena, capture.bytes.size, "byte"));
    return true;
}

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    if (given->package && (given->port || given->uses_adb))
        return hs_fail(error, HS_USAGE,
                       "--package is for ART's profile, and --port and "
                       "--adb-forward for Mono's; give one kind");
    if (!given->package && (given->port == 0 || given->port > UINT16_MAX))
        return hs_fail(error, HS_USAGE, "capture needs --package, or --port from 1 to 65535");
    if (!given->package &&
        (given->serial || given->wait_seconds != WAIT_SECONDS || call->flags.count))
        return hs_fail(error, HS_USAGE,
                       "--serial, --wait, --app, --mapping and --force go only with --package");
    if (!given->output)
        return hs_fail(error, HS_USAGE, "capture needs -o FILE");
    return (given->package ? capture_android : capture_mono)(
        call, given->seconds ? given->seconds : HS_CAPTURE_SECONDS, error);
}

const hs_command hs_capture_command = {
    .name = "capture",
    .summary = "save the profile of a running Android or Mono app",
    .usage = "(--package NAME | --port N [--adb-forward]) -o FILE",
    .description =
        "With --package, it saves what ART has recorded of an app, as rules, through adb.\n"
        "That needs API level 33, or 28 with root. For a minified app, give --app and\n"
        "--mapping. With --port, it asks a Mono app on 127.0.0.1 that was started with\n"
        "--profile=aot:port=N. An empty or partial profile is not written.",
    .example = "hotset capture --package com.example.app -o device.txt\n"
               "hotset capture --port 9999 --adb-forward -o startup.aprof",
    .settings = "app mapping force",
    .rewordings = {{"app", "the build that is installed, for its --mapping"},
                   {"force", HS_HELP_FORCE}},
    .defaults = &(const options){.wait_seconds = WAIT_SECONDS},
    .options =
        (const hs_option[]){
            {"package", HS_OPTION_TEXT, offsetof(options, package), "NAME", "the Android app"},
            {"serial", HS_OPTION_TEXT, offsetof(options, serial), "SERIAL",
             "its device, among several (ANDROID_SERIAL)", 's'},
            {"wait", HS_OPTION_NUMBER, offsetof(options, wait_seconds), "SECONDS",
             "how long ART gets to catch up before it saves (5)"},
            {"port", HS_OPTION_NUMBER, offsetof(options, port), "N", "the port of Mono's profiler",
             'p'},
            {"adb-forward", HS_OPTION_SWITCH, offsetof(options, uses_adb), NULL,
             "first forward that port to the Android device"},
            {"output", HS_OPTION_PATH, offsetof(options, output), "FILE", "where to write it", 'o'},
            {"timeout", HS_OPTION_NUMBER, offsetof(options, seconds), "SECONDS",
             "how long Mono, or each adb command, may take (30)"},
            {0},
        },
    .options_size = sizeof(options),
    .run = run,
};
