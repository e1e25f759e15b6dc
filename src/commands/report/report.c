#include "commands/report/report.h"

#include "commands/report/assets.h"
#include "commands/report/data.h"
#include "engine/decision_text.h"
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

bool hs_report(hs_bytes *out, hs_arena *arena, const hs_settings *settings, hs_error *error)
{
    hs_timeline timeline;
    hs_entry_histories histories;
    if (!hs_timeline_open(&timeline, arena, settings, error) ||
        !hs_entry_histories_read(&histories, &timeline, error))
        return false;
    hs_buffer data = {arena}, summary = {arena};
    hs_json_write_line(&data, hs_report_describe(&timeline, &histories));
    const hs_decision *decision = hs_decision_of_record(arena, timeline.head);
    if (decision)
        hs_decision_summarise(&summary, decision);
    const char *title = hs_format(arena, "%s at %s", settings->target,
                                  hs_revision_shorten(arena, timeline.head->revision));
    const slot slots[] = {
        {"title", as_html(arena, hs_text_of(title))},
        {"style", hs_report_style},
        {"summary", as_html(arena, hs_buffer_view(&summary))},
        /* With no `<` in it, no name can end the element. */
        {"data", replace(arena, hs_buffer_view(&data), '<', "\\u003c")},
        {"script", hs_report_script},
    };
    *out = fill(arena, hs_report_markup, slots, HS_COUNT(slots));
    return true;
}
