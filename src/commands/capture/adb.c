#include "commands/capture/adb.h"

#include "base/buffer.h"
#include "base/child.h"

/* A terminal on the device and Windows may each add a CR. */
static hs_texts split_lines(hs_arena *arena, hs_text text)
{
    hs_texts lines = {0};
    while (text.size) {
        hs_text line = hs_text_cut(&text, '\n');
        while (hs_text_ends(line, HS_TEXT("\r")))
            line.size--;
        if (hs_text_trim(line).size)
            HS_PUSH(arena, &lines, hs_text_trim(line));
    }
    return lines;
}

/* Less what adb says as it starts its server. */
static hs_texts list_said(hs_arena *arena, hs_text text)
{
    hs_texts lines = split_lines(arena, text);
    while (lines.count && (hs_text_starts(lines.items[0], HS_TEXT("* daemon ")) ||
                           hs_text_starts(lines.items[0], HS_TEXT("adb server ")))) {
        lines.items++;
        lines.count--;
    }
    return lines;
}

static bool refuse_device(hs_text message, hs_error *error)
{
    hs_error_set(error, HS_IO, "adb cannot reach the device: %.*s", HS_SHOW(message));
    if (hs_text_contains(message, HS_TEXT("more than one")))
        return hs_hint(error, "choose one of `adb devices` with --serial, or with ANDROID_SERIAL");
    if (hs_text_contains(message, HS_TEXT("unauthorized")))
        return hs_hint(error, "allow USB debugging in the dialog on the device");
    return hs_hint(error, "connect it or start an emulator, until `adb devices` lists it");
}

bool hs_adb_shell(hs_adb_answer *out, const hs_adb *adb, const char *command, hs_error *error)
{
    const char *chosen[] = {"adb", "-s", adb->serial, "shell", command, NULL};
    const char *any[] = {"adb", "shell", command, NULL};
    hs_child *child;
    hs_text output;
    if (!hs_child_start(&child, adb->arena, adb->serial ? chosen : any, (hs_strings){0},
                        HS_MESSAGES_KEPT, error))
        return hs_hint(error, "put the Android SDK's platform-tools on PATH");
    hs_child_limit_time(child, adb->seconds);
    if (!hs_child_read_to_end(&output, child, error)) {
        hs_error_set_detail(error, "adb shell %s", command);
        return hs_hint(error, "check that the device is awake, or give a longer --timeout");
    }
    *out = (hs_adb_answer){command, hs_child_stop(child), list_said(adb->arena, output)};
    hs_texts messages = list_said(adb->arena, hs_child_take_messages(child));
    out->message = messages.count ? messages.items[0] : HS_TEXT("");
    bool is_from_adb = hs_text_starts(out->message, HS_TEXT("adb: ")) ||
                       hs_text_starts(out->message, HS_TEXT("adb.exe: ")) ||
                       hs_text_starts(out->message, HS_TEXT("error: "));
    return out->status == 0 || !is_from_adb || refuse_device(out->message, error);
}

bool hs_adb_refuse(const hs_adb_answer *answer, hs_error *error)
{
    hs_text said =
        answer->message.size || !answer->lines.count ? answer->message : answer->lines.items[0];
    hs_error_set(error, HS_IO, "`adb shell %s` failed", answer->command);
    hs_error_set_detail(error, "exit code %d%s%.*s", answer->status, said.size ? ": " : "",
                        HS_SHOW(said));
    return false;
}

const char *hs_adb_quote(hs_arena *arena, hs_text text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-./:=~";
    const char *word = hs_text_copy(arena, text).data;
    if (word[0] && word[0] != '~' && !word[strspn(word, plain)])
        return word;
    hs_buffer quoted = {arena};
    hs_buffer_char(&quoted, '\'');
    for (; *word; word++)
        hs_buffer_text(&quoted, *word == '\'' ? HS_TEXT("'\\''") : (hs_text){word, 1});
    hs_buffer_char(&quoted, '\'');
    return hs_buffer_finish(&quoted);
}

hs_text hs_adb_find(const hs_adb_answer *answer, const char *prefix)
{
    for (size_t i = 0; i < answer->lines.count; i++) {
        hs_text line = answer->lines.items[i];
        if (hs_text_skip(&line, hs_text_of(prefix)))
            return line;
    }
    return HS_TEXT("");
}
