#include "cli/topics.h"

#include "cli/commands.h"

static void add_topics(hs_topics *topics, hs_arena *arena, const hs_command *command,
                       const char *name)
{
    HS_PUSH(arena, topics, (hs_topic){command, name, hs_command_list_flags(arena, command)});
    for (const hs_command *const *below = command->commands; below && *below; below++)
        add_topics(topics, arena, *below, hs_format(arena, "%s %s", name, (*below)->name));
}

hs_topics hs_topics_of_program(hs_arena *arena)
{
    hs_topics topics = {0};
    add_topics(&topics, arena, &hs_program, hs_program.name);
    return topics;
}
