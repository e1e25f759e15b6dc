/* hotset(1), from the same tables as --help. */
#include "cli/commands.h"
#include "cli/topics.h"
#include "engine/help.h"

/* A line that roff prints as it is, so that a flag or an example can be copied from the page. */
static void write_line(hs_buffer *out, hs_text line)
{
    static const char special[] = "\\-'`^~\"";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                          "\\(ha", "\\(ti", "\\(dq"};
    if (hs_text_starts(line, HS_TEXT(".")))
        hs_buffer_string(out, "\\&");
    for (size_t i = 0; i < line.size; i++) {
        const char *found = strchr(special, line.data[i]);
        if (found)
            hs_buffer_string(out, escapes[found - special]);
        else
            hs_buffer_char(out, line.data[i]);
    }
    hs_buffer_char(out, '\n');
}

static void write_text(hs_buffer *out, const char *before, const char *text, const char *after)
{
    hs_buffer_string(out, before);
    for (hs_text rest = hs_text_of(text); rest.size;)
        write_line(out, hs_text_cut(&rest, '\n'));
    hs_buffer_string(out, after);
}

/* Lines are filled again, but for those that end a sentence and the indented ones of a table. */
static void write_description(hs_buffer *out, const char *description)
{
    hs_buffer_string(out, ".PP\n");
    for (hs_text rest = hs_text_of(description); rest.size;) {
        hs_text line = hs_text_cut(&rest, '\n');
        write_line(out, line);
        if (hs_text_ends(line, HS_TEXT(".")) || hs_text_starts(line, HS_TEXT(" ")))
            hs_buffer_string(out, ".br\n");
    }
}

static void write_details(hs_buffer *out, const hs_topic *topic)
{
    const hs_command *command = topic->command;
    const char *description = hs_command_description(out->arena, command);
    if (description)
        write_description(out, description);
    for (size_t i = 0; i < topic->flags.count; i++) {
        write_text(out, ".TP\n.B ", hs_help_flag_form(out->arena, topic->flags.items[i]), "");
        write_text(out, "", topic->flags.items[i]->help, "");
    }
    if (command->example)
        write_text(out, ".PP\nExample:\n.RS\n.EX\n", command->example, ".EE\n.RE\n");
}

static void write_topic(hs_buffer *out, const hs_topic *topic)
{
    const hs_command *command = topic->command;
    write_text(out, ".SS ", topic->name, "");
    write_text(out, "", command->summary, "");
    if (command->run_drop_in) {
        write_text(out, ".PP\nFor its flags, see\n.B ",
                   hs_format(out->arena, "%s --help", topic->name), "");
    } else {
        write_text(out, ".PP\n.B ", topic->name, "");
        write_text(out, "", command->commands ? "COMMAND ..." : command->usage, "");
    }
    write_details(out, topic);
}

static bool run(hs_call *call, hs_error *error)
{
    hs_buffer *out = &call->out;
    hs_topics topics = hs_topics_of_program(call->arena);
    (void)error;
    hs_buffer_string(out, ".TH HOTSET 1 \"\" \"hotset " HS_VERSION "\"\n.nh\n.ad l\n");
    write_text(out, ".SH NAME\nhotset \\- ", hs_program.summary, "");
    hs_buffer_string(out, ".SH SYNOPSIS\n.B hotset\nCOMMAND ...\n.SH DESCRIPTION\n"
                          "Data goes to standard output, and messages to standard error.\n");
    write_details(out, &topics.items[0]);
    hs_buffer_string(out, ".SH COMMANDS\n");
    for (size_t i = 1; i < topics.count; i++)
        write_topic(out, &topics.items[i]);
    hs_buffer_string(out, ".SH FILES\n"
                          ".TP\n.I hotset.yaml\nTargets and their settings.\n"
                          ".TP\n.I PREFIX/libexec/hotset\nLinks that run the drop\\-ins.\n"
                          ".TP\n.I PREFIX/share/hotset\nJSON Schemas, and rules for build tools.\n"
                          ".TP\n.I PREFIX/share/doc/hotset\nThe full manual.\n");
    return true;
}

const hs_command hs_manpage_command = {
    .name = "manpage",
    .summary = "print the manual page, in roff",
    .usage = "",
    .example = "hotset manpage | man -l -",
    .run = run,
};
