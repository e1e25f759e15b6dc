#include "base/process.h"

#include "base/child.h"
#include "base/os/os.h"

void hs_process_start(void)
{
    if (!hs_os_start())
        hs_out_of_memory();
}

hs_strings hs_process_arguments(hs_arena *arena, char *const *words)
{
    hs_strings all = {0};
    for (words = hs_os_arguments(words); *words; words++)
        HS_PUSH(arena, &all, *words);
    if (!all.count)
        HS_PUSH(arena, &all, "");
    return all;
}

const char *hs_process_variable(const char *name)
{
    const char *value = hs_os_variable(name);
    return value && *value ? value : NULL;
}

void hs_process_sleep(unsigned milliseconds)
{
    hs_os_sleep(milliseconds);
}

static bool run(hs_finished *out, hs_arena *arena, const char *const *arguments, hs_text input,
                hs_child_messages messages, hs_error *error)
{
    hs_child *child;
    if (!hs_child_start(&child, arena, arguments, (hs_strings){0}, messages, error))
        return false;
    hs_child_send(child, input);
    bool done = hs_child_read_to_end(&out->output, child, error);
    out->status = hs_child_stop(child);
    return done;
}

bool hs_process_run(hs_finished *out, hs_arena *arena, const char *const *arguments,
                    hs_error *error)
{
    return run(out, arena, arguments, HS_TEXT(""), HS_MESSAGES_IN_OUTPUT, error);
}

bool hs_process_filter(hs_finished *out, hs_arena *arena, const char *const *arguments,
                       hs_text input, hs_error *error)
{
    return run(out, arena, arguments, input, HS_MESSAGES_SHOWN, error);
}
