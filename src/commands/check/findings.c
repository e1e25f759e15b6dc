#include "commands/check/findings.h"

enum { SCHEMA = 1, SHOWN_OF_A_KIND = 20, SHOWN_NOTES = 3 };

static const char *const severity_names[HS_SEVERITY_COUNT] = {"error", "warning", "note"};
static const char *const topic_keys[HS_TOPIC_COUNT] = {"sizes", "layouts", "packages", "traces"};

hs_finding *hs_findings_add(hs_findings *findings, const char *file, size_t line,
                            hs_severity severity, const char *check, const char *text)
{
    if (severity == HS_WARNING && findings->is_strict)
        severity = HS_ERROR;
    findings->counts[severity]++;
    HS_PUSH(findings->arena, &findings->all, (hs_finding){file, line, severity, check, text});
    return &findings->all.items[findings->all.count - 1];
}

void hs_findings_add_failure(hs_findings *findings, const char *file, const char *check,
                             const hs_error *failure)
{
    hs_buffer text = {findings->arena};
    hs_buffer_string(&text, failure->message);
    if (failure->detail[0])
        hs_buffer_format(&text, " (%s)", failure->detail);
    if (failure->hint[0])
        hs_buffer_format(&text, "; %s", failure->hint);
    hs_findings_add(findings, file, 1, HS_ERROR, check, hs_buffer_finish(&text));
}

void hs_findings_add_file(hs_findings *findings, const char *path)
{
    if (!hs_strings_have(&findings->files, path))
        HS_PUSH(findings->arena, &findings->files, path);
}

hs_remark *hs_findings_remark(hs_findings *findings, const char *file, const char *text)
{
    HS_PUSH(findings->arena, &findings->remarks, (hs_remark){file, text});
    return &findings->remarks.items[findings->remarks.count - 1];
}

void hs_findings_add_figures(hs_findings *findings, hs_topic topic, json_t *figures)
{
    HS_PUSH(findings->arena, &findings->figures[topic], hs_json_own(findings->arena, figures));
}

static void write_finding(hs_buffer *out, const hs_finding *finding)
{
    hs_buffer_escape(out, hs_text_of(finding->file));
    hs_buffer_format(out, ":%zu: %s: ", finding->line, severity_names[finding->severity]);
    hs_buffer_escape(out, hs_text_of(finding->text));
    hs_buffer_char(out, '\n');
}

void hs_findings_write(hs_buffer *out, const hs_findings *findings, bool shows_all)
{
    hs_names kinds = {out->arena};
    size_t *seen = HS_NEW(out->arena, size_t, findings->all.count);
    size_t notes_left = 0, hidden = 0;
    for (size_t i = 0; i < findings->all.count; i++) {
        const hs_finding *finding = &findings->all.items[i];
        bool is_shown = notes_left > 0;
        if (finding->severity == HS_NOTE) {
            notes_left -= is_shown;
        } else {
            const char *kind =
                hs_format(out->arena, "%s %d %s", finding->check, finding->severity, finding->file);
            is_shown = seen[hs_names_add(&kinds, hs_text_of(kind))]++ < SHOWN_OF_A_KIND;
            notes_left = is_shown ? SHOWN_NOTES : 0;
        }
        if (is_shown || shows_all)
            write_finding(out, finding);
        else
            hidden++;
    }
    if (hidden)
        hs_buffer_format(out, "--all shows %s\n", hs_format_noun(out->arena, hidden, "more line"));
}

void hs_findings_tell_remarks(const hs_findings *findings, bool shows_all)
{
    size_t hidden = 0;
    for (size_t i = 0; i < findings->remarks.count; i++) {
        const hs_remark *remark = &findings->remarks.items[i];
        if (shows_all || !remark->is_detail)
            hs_note("%s: %s", remark->file, remark->text);
        else
            hidden++;
    }
    if (hidden)
        hs_note("--all shows %s", hs_format_noun(findings->arena, hidden, "more note"));
}

static json_t *text_if_any(hs_text text)
{
    return text.data ? hs_json_text(text) : NULL;
}

json_t *hs_findings_describe(const hs_findings *findings)
{
    json_t *all = json_array();
    for (size_t i = 0; i < findings->all.count; i++) {
        const hs_finding *finding = &findings->all.items[i];
        json_array_append_new(
            all,
            json_pack("{so so ss ss so so* so* so*}", "file", hs_json_string(finding->file), "line",
                      hs_json_count(finding->line), "severity", severity_names[finding->severity],
                      "check", finding->check, "text", hs_json_string(finding->text), "package",
                      text_if_any(finding->package), "rule", text_if_any(finding->rule), "nearest",
                      text_if_any(finding->nearest)));
    }
    json_t *whole = hs_json_own(
        findings->arena,
        json_pack("{si so so so* so so so}", "schema", SCHEMA, "errors",
                  hs_json_count(findings->counts[HS_ERROR]), "warnings",
                  hs_json_count(findings->counts[HS_WARNING]), "synthetic_rules",
                  findings->synthetic_rules ? hs_json_count(findings->synthetic_rules) : NULL,
                  "files", hs_json_strings(&findings->files), "mended",
                  hs_json_strings(&findings->mended), "findings", all));
    for (size_t topic = 0; topic < HS_TOPIC_COUNT; topic++) {
        json_t *list = json_array();
        for (size_t i = 0; i < findings->figures[topic].count; i++)
            json_array_append(list, findings->figures[topic].items[i]);
        json_object_set_new(whole, topic_keys[topic], list);
    }
    return whole;
}
