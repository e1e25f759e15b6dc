/* Completions for bash, zsh and fish, from the same tables as --help. Each script first finds the
 * longest run of words that names a command, then offers what that command takes. */
#include "cli/commands.h"
#include "cli/topics.h"

static bool takes_path(const hs_option *option)
{
    return option->kind == HS_OPTION_PATH || option->kind == HS_OPTION_PATHS ||
           option->kind == HS_OPTION_STORE;
}

static bool takes_operands(const hs_command *command)
{
    return command->most_operands || command->run_drop_in;
}

/* The fixed words that a flag takes, between spaces. */
static const char *list_choices(hs_arena *arena, const hs_option *option)
{
    if (option->kind != HS_OPTION_CHOICE)
        return option->kind == HS_OPTION_STORE ? "git none" : "";
    hs_buffer words = {arena};
    hs_buffer_replacing(&words, hs_text_of(option->value), '|', ' ');
    return hs_buffer_finish(&words);
}

/* For the inside of single quotes, in any of the three shells; `special` gets a backslash. */
static const char *escape(hs_arena *arena, const char *text, const char *special)
{
    hs_buffer escaped = {arena};
    for (; *text; text++) {
        if (*text == '\'')
            hs_buffer_string(&escaped, "'\\''");
        else
            hs_buffer_format(&escaped, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
    return hs_buffer_finish(&escaped);
}

/* The names of all commands below the program, quoted. */
static void write_names(hs_buffer *out, const hs_topics *topics, const char *separator)
{
    for (size_t i = 1; i < topics->count; i++)
        hs_buffer_format(out, "%s'%s'", i > 1 ? separator : "", topics->items[i].name);
}

static void write_bash_topic(hs_buffer *out, const hs_topic *topic)
{
    hs_buffer_format(out, "    '%s')\n        flags='--help", topic->name);
    for (size_t i = 0; i < topic->flags.count; i++)
        hs_buffer_format(out, " --%s", topic->flags.items[i]->name);
    hs_buffer_string(out, "'\n        words='");
    for (const hs_command *const *below = topic->command->commands; below && *below; below++)
        hs_buffer_format(out, "%s ", (*below)->name);
    hs_buffer_format(out, "' files=%d\n        case $previous in\n",
                     takes_operands(topic->command));
    for (size_t i = 0; i < topic->flags.count; i++) {
        const hs_option *option = topic->flags.items[i];
        if (option->kind == HS_OPTION_SWITCH)
            continue;
        hs_buffer_format(out, "        --%s", option->name);
        if (option->letter)
            hs_buffer_format(out, " | -%c", option->letter);
        hs_buffer_format(out, ") flags='' words='%s' files=%d ;;\n",
                         list_choices(out->arena, option), takes_path(option));
    }
    hs_buffer_string(out, "        esac ;;\n");
}

static bool run_bash(hs_call *call, hs_error *error)
{
    hs_buffer *out = &call->out;
    hs_topics topics = hs_topics_of_program(call->arena);
    (void)error;
    hs_buffer_string(out, "_hotset() {\n"
                          "    local current=$2 previous=$3 name=hotset word flags words files\n"
                          "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                          "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                          "        case \"$name $word\" in\n        ");
    write_names(out, &topics, " | ");
    hs_buffer_string(out, ") name+=\" $word\" ;;\n"
                          "        *) break ;;\n"
                          "        esac\n"
                          "    done\n"
                          "    case $name in\n");
    for (size_t i = 0; i < topics.count; i++)
        write_bash_topic(out, &topics.items[i]);
    hs_buffer_string(out, "    esac\n"
                          "    [[ $current != -* ]] || words+=\" $flags\" files=0\n"
                          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
                          "    if ((files && ${#COMPREPLY[@]})); then\n"
                          "        compopt -o filenames\n"
                          "        mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -f -- "
                          "\"$current\")\n"
                          "    elif ((files)); then\n"
                          "        compopt -o default\n"
                          "    fi\n"
                          "}\n"
                          "complete -F _hotset hotset\n");
    return true;
}

static void write_zsh_flag(hs_buffer *out, const hs_option *option, const char *spelling)
{
    hs_arena *arena = out->arena;
    hs_buffer_format(out, " \\\n            '%s%s[%s]", hs_option_is_list(option) ? "*" : "",
                     spelling, escape(arena, option->help, "\\[]:"));
    if (option->kind != HS_OPTION_SWITCH)
        hs_buffer_format(out, ":%s:", escape(arena, option->value, "\\:"));
    if (option->kind == HS_OPTION_STORE)
        hs_buffer_format(out, "{compadd %s; _files -/}", list_choices(arena, option));
    else if (option->kind == HS_OPTION_CHOICE)
        hs_buffer_format(out, "(%s)", list_choices(arena, option));
    else if (option->kind != HS_OPTION_SWITCH)
        hs_buffer_string(out, takes_path(option) ? "_files" : " ");
    hs_buffer_char(out, '\'');
}

static void write_zsh_topic(hs_buffer *out, const hs_topic *topic)
{
    hs_arena *arena = out->arena;
    hs_buffer_format(out, "    '%s')\n", topic->name);
    if (topic->command->commands) {
        hs_buffer_string(out, "        local -a below=(\n");
        for (const hs_command *const *below = topic->command->commands; *below; below++)
            hs_buffer_format(out, "            '%s:%s'\n", (*below)->name,
                             escape(arena, (*below)->summary, "\\"));
        hs_buffer_string(out, "        )\n        _describe command below ;;\n");
        return;
    }
    hs_buffer_string(out, "        _arguments -S '--help[show the help]'");
    for (size_t i = 0; i < topic->flags.count; i++) {
        const hs_option *option = topic->flags.items[i];
        const char *equals = option->kind == HS_OPTION_SWITCH ? "" : "=";
        write_zsh_flag(out, option, hs_format(arena, "--%s%s", option->name, equals));
        if (option->letter)
            write_zsh_flag(out, option, hs_format(arena, "-%c", option->letter));
    }
    hs_buffer_string(out, takes_operands(topic->command) ? " '*:file:_files' ;;\n" : " ;;\n");
}

static bool run_zsh(hs_call *call, hs_error *error)
{
    hs_buffer *out = &call->out;
    hs_topics topics = hs_topics_of_program(call->arena);
    (void)error;
    hs_buffer_string(out, "#compdef hotset\n"
                          "_hotset() {\n"
                          "    local name=hotset\n"
                          "    while ((CURRENT > 2)); do\n"
                          "        case \"$name $words[2]\" in\n        ");
    write_names(out, &topics, " | ");
    hs_buffer_string(out, ") name+=\" $words[2]\"; shift words; ((CURRENT--)) ;;\n"
                          "        *) break ;;\n"
                          "        esac\n"
                          "    done\n"
                          "    case $name in\n");
    for (size_t i = 0; i < topics.count; i++)
        write_zsh_topic(out, &topics.items[i]);
    hs_buffer_string(out, "    esac\n"
                          "}\n"
                          "if [[ $funcstack[1] == _hotset ]]; then _hotset \"$@\"; "
                          "else compdef _hotset hotset; fi\n");
    return true;
}

static void write_fish_topic(hs_buffer *out, const hs_topic *topic)
{
    hs_arena *arena = out->arena;
    const char *start = hs_format(arena, "complete -c hotset -n '__hotset_is %s'", topic->name);
    hs_buffer_format(out, "%s -l help -d 'show the help'\n", start);
    if (!takes_operands(topic->command))
        hs_buffer_format(out, "%s -f\n", start);
    for (const hs_command *const *below = topic->command->commands; below && *below; below++) {
        hs_text name = hs_text_of((*below)->name);
        const char *kind = hs_text_skip(&name, HS_TEXT("--")) ? "-l" : "-a";
        hs_buffer_format(out, "%s %s %s -d '%s'\n", start, kind, name.data,
                         escape(arena, (*below)->summary, "\\"));
    }
    for (size_t i = 0; i < topic->flags.count; i++) {
        const hs_option *option = topic->flags.items[i];
        hs_buffer_format(out, "%s -l %s", start, option->name);
        if (option->letter)
            hs_buffer_format(out, " -s %c", option->letter);
        if (option->kind != HS_OPTION_SWITCH)
            hs_buffer_format(out, " -r %s -a '%s'", takes_path(option) ? "-F" : "-f",
                             list_choices(arena, option));
        hs_buffer_format(out, " -d '%s'\n", escape(arena, option->help, "\\"));
    }
}

static bool run_fish(hs_call *call, hs_error *error)
{
    hs_buffer *out = &call->out;
    hs_topics topics = hs_topics_of_program(call->arena);
    (void)error;
    hs_buffer_string(out, "function __hotset_is\n"
                          "    set -l name hotset\n"
                          "    for word in (commandline -opc)[2..]\n"
                          "        contains -- \"$name $word\" ");
    write_names(out, &topics, " ");
    hs_buffer_string(out, "; or break\n"
                          "        set name \"$name $word\"\n"
                          "    end\n"
                          "    test \"$name\" = \"$argv\"\n"
                          "end\n");
    for (size_t i = 0; i < topics.count; i++)
        write_fish_topic(out, &topics.items[i]);
    return true;
}

#define SHELL(shell, how)                                                                          \
    &(const hs_command)                                                                            \
    {                                                                                              \
        .name = #shell, .summary = "print the completions for " #shell, .usage = "",               \
        .example = (how), .run = run_##shell                                                       \
    }

const hs_command hs_completion_command = {
    .name = "completion",
    .summary = "print the completions for a shell",
    .example = "source <(hotset completion bash)",
    .commands = (const hs_command *const[]){SHELL(bash, "source <(hotset completion bash)"),
                                            SHELL(zsh, "source <(hotset completion zsh)"),
                                            SHELL(fish, "hotset completion fish | source"), NULL},
};
