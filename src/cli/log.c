#include "commands/log.h"
#include "cli/commands.h"
#include "engine/decision_text.h"
#include "store/revision.h"

#define INDENT "          "

typedef struct options {
    bool all;
} options;

static const char *format_change(hs_arena *arena, const hs_change *change)
{
    return hs_format(arena, "+%s -%s%s%s", hs_format_count(arena, change->added),
                     hs_format_count(arena, hs_change_leaving(change)), change->carried ? " ~" : "",
                     change->carried ? hs_format_count(arena, change->carried) : "");
}

/* A line for each run, the last first. */
static void write_record(hs_buffer *out, const json_t *record)
{
    hs_arena *arena = out->arena;
    const json_t *decisions = json_object_get(record, "decisions");
    for (size_t i = json_array_size(decisions); i-- > 0;) {
        const hs_decision *decision = hs_decision_from_json(arena, json_array_get(decisions, i));
        const char *line = hs_format(
            arena, "%-8s  %-7s  %-13s  %-15s  %-13s  %s",
            hs_revision_shorten(arena, hs_json_string_at(record, "revision")), decision->verdict,
            decision->reason, format_change(arena, &decision->changes[HS_METHOD]),
            format_change(arena, &decision->changes[HS_CLASS]),
            hs_json_string_at(record, "subject"));
        hs_buffer_escape(out, hs_text_trim(hs_text_of(line)));
        hs_buffer_char(out, '\n');
        hs_decision_write_adopted(out, INDENT, &decision->adopted);
    }
}

static bool run(hs_call *call, hs_error *error)
{
    hs_settings settings;
    json_t *log;
    if (!hs_call_target(&settings, call, hs_call_operand(call), error) ||
        !hs_list_records(&log, call->arena, &settings, ((const options *)call->options)->all,
                         error))
        return false;
    const json_t *records = json_object_get(log, "records");
    if (call->settings.json) {
        hs_json_write(&call->out, log);
        return true;
    }
    hs_placements adopted = hs_placements_from_json(call->arena, log, "adopted");
    if (json_array_size(records) + adopted.count == 0)
        hs_note("the target %s has no record here", settings.target);
    else
        hs_buffer_string(&call->out,
                         "revision  verdict  reason         methods          classes\n");
    hs_decision_write_adopted(&call->out, INDENT, &adopted);
    for (size_t i = 0; i < json_array_size(records); i++)
        write_record(&call->out, json_array_get(records, i));
    return true;
}

const hs_command hs_log_command = {
    .name = "log",
    .summary = "list the records along the history",
    .usage = "[TARGET] [--json] [FLAG...]",
    .description =
        "Each line is a run of `update`, with the entries that were new (+), lost, dropped\n"
        "or expired (-), and carried to other names (~). Under it are the records that it\n"
        "adopted; those at the top are adopted by the next run.",
    .example = "hotset log release --revision v2.1",
    .most_operands = 1,
    .settings = "revision store json",
    .rewordings = {{"revision", HS_HELP_REVISION}},
    .reads_config = true,
    .options = (const hs_option[]){{"all", HS_OPTION_SWITCH, offsetof(options, all), NULL,
                                    "list every record, the last written first"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};
