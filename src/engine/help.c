#include "engine/help.h"

enum { FLAG_WIDTH = 28 };

const char *hs_help_flag_form(hs_arena *arena, const hs_option *option)
{
    hs_buffer form = {arena};
    if (option->letter)
        hs_buffer_format(&form, "-%c, ", option->letter);
    hs_buffer_format(&form, "--%s", option->name);
    if (option->value)
        hs_buffer_format(&form, " %s%s", option->value, hs_option_is_list(option) ? "..." : "");
    return hs_buffer_finish(&form);
}

void hs_help_write(hs_buffer *out, const hs_command *command, const char *name,
                   const hs_option_list *flags)
{
    hs_buffer_format(out, "%s: %s\n\nUsage: %s %s\n", name, command->summary, name,
                     command->commands ? "COMMAND ..." : command->usage);
    const char *description = hs_command_description(out->arena, command);
    if (description)
        hs_buffer_format(out, "\n%s\n", description);
    if (command->commands)
        hs_buffer_string(out, "\nCommands, each with a --help of its own:\n");
    int width = 0;
    for (const hs_command *const *below = command->commands; below && *below; below++)
        width = HS_MAX(width, (int)strlen((*below)->name));
    for (const hs_command *const *below = command->commands; below && *below; below++)
        hs_buffer_format(out, "  %-*s  %s\n", width, (*below)->name, (*below)->summary);
    if (flags->count)
        hs_buffer_string(out, "\nFlags:\n");
    for (size_t i = 0; i < flags->count; i++)
        hs_buffer_format(out, "  %-*s %s\n", FLAG_WIDTH,
                         hs_help_flag_form(out->arena, flags->items[i]), flags->items[i]->help);
    hs_buffer_string(out, "\nExample:\n");
    for (hs_text rest = hs_text_of(command->example); rest.size;) {
        hs_text line = hs_text_cut(&rest, '\n');
        hs_buffer_format(out, "  %.*s\n", HS_SHOW(line));
    }
}
