#include "cli/help.h"

enum { FLAG_WIDTH = 28 };

static void write_flag(hs_buffer *out, const hs_option *option)
{
    hs_buffer form = {out->arena};
    if (option->letter)
        hs_buffer_format(&form, "-%c, ", option->letter);
    hs_buffer_format(&form, "--%s", option->name);
    if (option->value)
        hs_buffer_format(&form, " %s%s", option->value, hs_option_is_list(option) ? "..." : "");
    hs_buffer_format(out, "  %-*.*s %s\n", FLAG_WIDTH, HS_SHOW(form), option->help);
}

void hs_help_write(hs_buffer *out, const hs_command *command, const char *name,
                   const hs_flags *flags)
{
    hs_buffer_format(out, "%s: %s\n\nUsage: %s %s\n", name, command->summary, name,
                     command->commands ? "COMMAND ..." : command->usage);
    if (command->description)
        hs_buffer_format(out, "\n%s\n", command->description);
    if (command->commands)
        hs_buffer_string(out, "\nCommands, each with a --help of its own:\n");
    for (const hs_command *const *below = command->commands; below && *below; below++)
        hs_buffer_format(out, "  %-10s %s\n", (*below)->name, (*below)->summary);
    if (flags->count)
        hs_buffer_string(out, "\nFlags:\n");
    for (size_t i = 0; i < flags->count; i++)
        write_flag(out, flags->items[i]);
    hs_buffer_string(out, "\nExample:\n");
    for (hs_text rest = hs_text_of(command->example); rest.size;) {
        hs_text line = hs_text_cut(&rest, '\n');
        hs_buffer_format(out, "  %.*s\n", HS_SHOW(line));
    }
}
