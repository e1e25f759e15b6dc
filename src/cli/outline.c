#include "cli/outline.h"

#include "cli/commands.h"

static void add_topics(hs_outline *outline, hs_arena *arena, const hs_command *command,
                       const char *name)
{
    HS_PUSH(arena, outline, (hs_topic){command, name, hs_command_list_flags(arena, command)});
    for (const hs_command *const *below = command->commands; below && *below; below++)
        add_topics(outline, arena, *below, hs_format(arena, "%s %s", name, (*below)->name));
}

hs_outline hs_outline_of_program(hs_arena *arena)
{
    hs_outline outline = {0};
    add_topics(&outline, arena, &hs_program, hs_program.name);
    return outline;
}
