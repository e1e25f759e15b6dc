#include "commands/report/report.h"

#include "commands/report/assets.h"
#include "commands/report/data.h"
#include "engine/decision_text.h"
#include "store/repeated.h"
#include "store/revision.h"

typedef struct slot {
    const char *name; /* as page.html has it, between braces */
    hs_text content;
} slot;

static hs_text replace(hs_arena *arena, hs_text text, char byte, const char *replacement)
{
    hs_buffer out = {arena};
    for (size_t at; (at = hs_text_find(text, byte)) < text.size;
         text = hs_text_from(text, at + 1)) {
        hs_buffer_text(&out, hs_text_slice(text, 0, at));
        hs_buffer_string(&out, replacement);
    }
    hs_buffer_text(&out, text);
    return hs_buffer_view(&out);
}

static hs_text as_html(hs_arena *arena, hs_text text)
{
    return replace(arena, replace(arena, text, '&', "&amp;"), '<', "&lt;");
}

/* In one pass, so that nothing in a slot is taken for another. */
static hs_text fill(hs_arena *arena, hs_text markup, const slot *slots, size_t count)
{
    hs_buffer out = {arena};
    for (size_t i = 0; i < count; i++) {
        hs_text marker = hs_text_of(hs_format(arena, "{{%s}}", slots[i].name));
        size_t at = hs_text_search(markup, marker);
        hs_buffer_text(&out, hs_text_slice(markup, 0, at));
        hs_buffer_text(&out, slots[i].content);
        markup = hs_text_from(markup, at + marker.size);
    }
    hs_buffer_text(&out, markup);
    return hs_buffer_view(&out);
}

static void write_revision(hs_buffer *out, const hs_timeline *timeline, const char *revision)
{
    hs_repository *repository = timeline->target.repository;
    const char *subject = repository ? hs_repository_subject(repository, revision) : "";
    hs_buffer_string(out, hs_revision_shorten(out->arena, revision));
    if (subject[0])
        hs_buffer_format(out, " (%s)", subject);
}

/* Says where the page's last record is not all that the revision starts from. */
static hs_text explain_head(const hs_timeline *timeline)
{
    const hs_settings *settings = timeline->target.settings;
    const char *revision = timeline->target.revision;
    hs_buffer out = {timeline->target.arena};
    if (!settings->base && !hs_strings_have(&timeline->sources, revision)) {
        hs_buffer_string(&out, settings->revision ? "" : "HEAD, ");
        write_revision(&out, timeline, revision);
        hs_buffer_format(&out, "%s has no record. The nearest is that of ",
                         settings->revision ? "" : ",");
        write_revision(&out, timeline, timeline->head->revision);
        hs_buffer_string(&out, ". ");
    }
    for (size_t i = 1; i < timeline->sources.count; i++) {
        hs_buffer_string(&out, "The next run also takes in the record of ");
        write_revision(&out, timeline, timeline->sources.items[i]);
        hs_buffer_string(&out, ". ");
    }
    return hs_text_as_utf8(out.arena, hs_text_trim(hs_buffer_view(&out)));
}

bool hs_report(hs_bytes *out, hs_arena *arena, const hs_settings *settings, size_t most_listed,
               hs_error *error)
{
    hs_timeline timeline;
    json_t *described;
    if (!hs_timeline_open(&timeline, arena, settings, error))
        return false;
    if (timeline.heads.count == 0)
        return hs_fail(error, HS_IO, "a record was removed while the report was made");
    const hs_record *head = timeline.points.items[timeline.heads.items[0]].record;
    const hs_run *run = hs_repeated_find(timeline.target.store, head);
    if (!hs_report_describe(&described, &timeline, run ? (size_t)(run - head->runs.items) : 0,
                            most_listed, error))
        return false;
    hs_buffer data = {arena}, summary = {arena};
    hs_json_write_line(&data, described);
    if (run)
        hs_decision_summarise(&summary, hs_decision_from_json(arena, run->decision));
    const char *title = hs_format(arena, "%s at %s", settings->target,
                                  hs_revision_shorten(arena, timeline.head->revision));
    const slot slots[] = {
        {"title", as_html(arena, hs_text_of(title))},
        {"style", hs_report_style},
        {"notice", as_html(arena, explain_head(&timeline))},
        {"summary", as_html(arena, hs_buffer_view(&summary))},
        /* With no `<` in it, no name can end the element. */
        {"data", replace(arena, hs_buffer_view(&data), '<', "\\u003c")},
        {"script", hs_report_script},
    };
    *out = fill(arena, hs_report_markup, slots, HS_COUNT(slots));
    return true;
}
