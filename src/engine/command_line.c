#include "engine/command_line.h"

#include "base/outputs.h"
#include "engine/help.h"

typedef struct parser {
    hs_call *call;
    hs_option_list known;
    hs_assignments own;
    const hs_strings *arguments;
    size_t next;
} parser;

static const hs_option config_option = {"config", HS_OPTION_PATH, 0, "FILE",
                                        "the hotset.yaml to use, if not the nearest"};

static const hs_option *reword(hs_arena *arena, const hs_command *command, const hs_option *setting)
{
    hs_option *flag = HS_NEW(arena, hs_option, 1);
    *flag = *setting;
    for (size_t i = 0; i < HS_COUNT(command->rewordings) && command->rewordings[i].name; i++)
        if (strcmp(setting->name, command->rewordings[i].name) == 0)
            flag->help = command->rewordings[i].help;
    return flag;
}

/* `word` is the name of a setting, or @ and that of a group. */
static void add_settings(hs_option_list *flags, hs_arena *arena, const hs_command *command,
                         hs_text word)
{
    bool is_group = hs_text_skip(&word, HS_TEXT("@"));
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++)
        if (hs_text_is(word, is_group ? setting->group : setting->option.name))
            HS_PUSH(arena, flags, reword(arena, command, &setting->option));
}

hs_option_list hs_command_list_flags(hs_arena *arena, const hs_command *command)
{
    hs_option_list flags = {0};
    for (const hs_option *own = command->options; own && own->name; own++)
        HS_PUSH(arena, &flags, own);
    for (hs_text rest = hs_text_of(command->settings ? command->settings : ""); rest.size;)
        add_settings(&flags, arena, command, hs_text_cut(&rest, ' '));
    if (command->reads_config)
        HS_PUSH(arena, &flags, &config_option);
    return flags;
}

static bool find_flag(const hs_option **out, const parser *parse, hs_text flag, hs_error *error)
{
    hs_strings names = {0};
    hs_text name = hs_text_from(flag, 1);
    bool is_long = hs_text_skip(&name, HS_TEXT("-"));
    for (size_t i = 0; i < parse->known.count; i++) {
        *out = parse->known.items[i];
        if (is_long ? hs_text_is(name, (*out)->name)
                    : name.size == 1 && name.data[0] == (*out)->letter)
            return true;
        HS_PUSH(parse->call->arena, &names, (*out)->name);
    }
    const char *meant = hs_text_suggest(name, &names);
    hs_error_set(error, HS_USAGE, "unknown flag %.*s", HS_SHOW(flag));
    return meant && hs_hint(error, "did you mean --%s?", meant);
}

static bool take_flag(parser *parse, const char *argument, hs_error *error)
{
    hs_call *call = parse->call;
    const hs_strings *arguments = parse->arguments;
    const char *equals = strchr(argument, '=');
    hs_text rest = hs_text_of(argument);
    hs_assignment flag = {.value = equals ? equals + 1 : "true"};
    if (!find_flag(&flag.option, parse, hs_text_cut(&rest, '='), error))
        return false;
    if (!equals && flag.option->kind != HS_OPTION_SWITCH) {
        /* An empty variable in a script must not turn the next flag into a value. */
        if (parse->next == arguments->count || strncmp(arguments->items[parse->next], "--", 2) == 0)
            return hs_fail(error, HS_USAGE, "%s needs a value: %s", argument, flag.option->value);
        flag.value = arguments->items[parse->next++];
    }
    if (!hs_option_check(flag.option, flag.value, error))
        return false;
    flag.value = hs_option_respell(call->arena, flag.option, flag.value);
    if (flag.option == &config_option)
        call->config = flag.value;
    else if (flag.option ==
             hs_option_find(parse->call->command->options, hs_text_of(flag.option->name)))
        HS_PUSH(call->arena, &parse->own, flag);
    else
        HS_PUSH(call->arena, &call->flags, flag);
    return true;
}

static bool parse_arguments(parser *parse, hs_error *error)
{
    hs_call *call = parse->call;
    const hs_command *command = parse->call->command;
    for (bool takes_flags = true; parse->next < parse->arguments->count;) {
        const char *argument = parse->arguments->items[parse->next++];
        if (!takes_flags || argument[0] != '-' || !argument[1])
            HS_PUSH(call->arena, &call->operands, argument);
        else if (strcmp(argument, "--") == 0)
            takes_flags = false;
        else if (!take_flag(parse, argument, error))
            return false;
    }
    if (call->operands.count < command->least_operands)
        return hs_fail(error, HS_USAGE, "too few arguments: %s takes %s", command->name,
                       command->usage);
    if (call->operands.count > command->most_operands)
        return hs_fail(error, HS_USAGE, "unexpected argument `%s`",
                       call->operands.items[command->most_operands]);
    hs_assignments_apply(&call->settings, call->arena, &call->flags);
    hs_assignments_apply(call->options, call->arena, &parse->own);
    return true;
}

static bool asks_for_help(const hs_strings *arguments)
{
    for (size_t i = 0; i < arguments->count && strcmp(arguments->items[i], "--") != 0; i++)
        if (strcmp(arguments->items[i], "--help") == 0 || strcmp(arguments->items[i], "-h") == 0)
            return true;
    return false;
}

static const hs_command *find_below(const hs_command *command, const hs_strings *arguments)
{
    for (const hs_command *const *below = command->commands; below && *below; below++)
        if (arguments->count && strcmp(arguments->items[0], (*below)->name) == 0)
            return *below;
    return NULL;
}

static bool fail_for_command(const parser *parse, hs_error *error)
{
    if (parse->arguments->count == 0)
        return hs_fail(error, HS_USAGE, "a command is missing");
    hs_strings names = {0};
    for (const hs_command *const *below = parse->call->command->commands; *below; below++)
        HS_PUSH(parse->call->arena, &names, (*below)->name);
    const char *meant = hs_text_suggest(hs_text_of(parse->arguments->items[0]), &names);
    hs_error_set(error, HS_USAGE, "unknown command `%s`", parse->arguments->items[0]);
    return meant && hs_hint(error, "did you mean %s?", meant);
}

static bool run_call(parser *parse, const char *name, hs_error *error)
{
    if (asks_for_help(parse->arguments)) {
        hs_help_write(&parse->call->out, parse->call->command, name, &parse->known);
        return true;
    }
    if (parse->call->command->commands)
        return fail_for_command(parse, error);
    return parse_arguments(parse, error) && parse->call->command->run(parse->call, error);
}

bool hs_call_targets(hs_settings_list *out, const hs_call *call, const hs_strings *names,
                     hs_error *error)
{
    hs_config config;
    return hs_config_load(&config, call->arena, call->config, error) &&
           hs_config_select(out, &config, names, &call->flags, error);
}

bool hs_call_target(hs_settings *out, const hs_call *call, const char *name, hs_error *error)
{
    hs_config config;
    bool has_flag = hs_option_find(call->command->options, HS_TEXT("target"));
    return hs_config_load(&config, call->arena, call->config, error) &&
           hs_config_select_one(out, &config, &(hs_strings){&name, name != NULL},
                                has_flag ? "--target " : "", &call->flags, error);
}

const char *hs_call_operand(const hs_call *call)
{
    return call->operands.count ? call->operands.items[0] : NULL;
}

bool hs_call_flush(hs_call *call, hs_error *error)
{
    hs_text text = hs_buffer_view(&call->out);
    call->out.size = 0;
    if (call->is_aside)
        hs_output_tell(text);
    return call->is_aside || hs_output_print(text, error);
}

int hs_command_run(const hs_command *command, hs_arena *arena, const char *name,
                   const hs_strings *arguments)
{
    if (command->run_drop_in)
        return command->run_drop_in(arena, arguments);
    if (command->commands && arguments->count && strcmp(arguments->items[0], "help") == 0) {
        hs_strings asking = {0};
        for (size_t i = 1; i < arguments->count; i++)
            HS_PUSH(arena, &asking, arguments->items[i]);
        HS_PUSH(arena, &asking, "--help");
        return hs_command_run(command, arena, name, &asking);
    }
    const hs_command *below = find_below(command, arguments);
    if (below)
        return hs_command_run(below, arena, hs_format(arena, "%s %s", name, below->name),
                              &(hs_strings){arguments->items + 1, arguments->count - 1});

    hs_call call = {arena, command, .options = hs_arena_alloc(arena, 1, command->options_size),
                    .settings = hs_settings_default(), .out.arena = arena};
    if (command->defaults)
        memcpy(call.options, command->defaults, command->options_size);
    parser parse = {&call, hs_command_list_flags(arena, command), .arguments = arguments};
    hs_error error = {0};
    if (run_call(&parse, name, &error) && hs_call_flush(&call, &error))
        return call.has_findings ? HS_FINDINGS : HS_OK;
    if (error.status == HS_USAGE && !error.hint[0])
        hs_error_set_hint(&error, "see `%s --help`", name);
    hs_error_print(&error);
    return (int)error.status;
}
