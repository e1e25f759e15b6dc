/* What `hotset explain` prints without --json. */
#include "commands/explain/explain.h"

#include "engine/decision.h"
#include "store/revision.h"

/* Names and subjects come from a store, and so from anyone. A backslash stays as it is, since
 * some runtimes' names have escapes of their own. */
static void write_text(hs_buffer *out, const json_t *object, const char *key)
{
    hs_text rest = hs_text_of(hs_json_string_at(object, key));
    while (hs_text_has(rest, '\\')) {
        hs_buffer_escape(out, hs_text_cut(&rest, '\\'));
        hs_buffer_char(out, '\\');
    }
    hs_buffer_escape(out, rest);
}

static const char *spell_cause(const json_t *event)
{
    static const char *const sentences[][2] = {
        {HS_CAUSE_LOST, "the app no longer defines it"},
        {HS_CAUSE_SHRUNK, "the shrunk app lacks it; it may be inlined, so it stays listed"},
        {HS_CAUSE_COOLED, "fresh profiles no longer have it as hot; its other flags stay"},
        {HS_CAUSE_EXPIRED, "no fresh profile held it for --expire-after updates"},
        {HS_CAUSE_DROPPED, "the recording that --merge follow took lacks it"},
        {HS_CAUSE_EXCLUDED, "the include and exclude patterns leave it out"},
    };
    for (size_t i = 0; i < HS_COUNT(sentences); i++)
        if (hs_json_is(event, "cause", sentences[i][0]))
            return sentences[i][1];
    return "no cause is known";
}

static void write_detail(hs_buffer *out, const json_t *event)
{
    if (hs_json_is(event, "event", "seen")) {
        hs_buffer_string(out, "in ");
        write_text(out, event, "input");
        if (hs_json_count_at(event, "profiles"))
            hs_buffer_format(out, ", held by %s of %s profiles",
                             hs_json_format_at(out->arena, event, "holders"),
                             hs_json_format_at(out->arena, event, "profiles"));
    } else if (hs_json_is(event, "event", "entered")) {
        hs_buffer_string(out, "the reference");
    } else if (hs_json_is(event, "event", "carried")) {
        hs_buffer_string(out, "from ");
        write_text(out, event, "from");
    } else {
        write_text(out, event, "cause");
        hs_buffer_format(out, ": %s", spell_cause(event));
    }
}

static void write_revision(hs_buffer *out, const json_t *object)
{
    hs_buffer_escape(
        out, hs_text_of(hs_revision_shorten(out->arena, hs_json_string_at(object, "revision"))));
}

static void write_events(hs_buffer *out, const json_t *events)
{
    const char *revision = "";
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (!hs_json_is(event, "revision", revision)) {
            hs_buffer_string(out, "  at ");
            write_revision(out, event);
            hs_buffer_string(out, hs_json_is(event, "subject", "") ? "" : "  ");
            write_text(out, event, "subject");
            hs_buffer_char(out, '\n');
        }
        revision = hs_json_string_at(event, "revision");
        hs_buffer_format(out, "    %-7s  ", hs_json_string_at(event, "event"));
        write_detail(out, event);
        hs_buffer_char(out, '\n');
    }
}

static void write_flags(hs_buffer *out, const json_t *match, const char *key)
{
    static const char *const words[] = {"hot", "startup", "post-startup"};
    const char *letters = hs_json_string_at(match, key);
    for (size_t i = 0, count = 0; i < HS_COUNT(words); i++)
        if (strchr(letters, "HSP"[i]))
            hs_buffer_format(out, "%s%s", count++ ? ", " : "", words[i]);
}

static void write_wait(hs_buffer *out, const json_t *match, const hs_decision *decision)
{
    bool is_class = hs_json_is(match, "kind", "class");
    hs_kind kind = is_class ? HS_CLASS : HS_METHOD;
    const char *flags = hs_json_string_at(
        match, hs_json_is(match, "status", "pending") ? "flags" : "pending_flags");
    if (is_class || strchr(flags, 'H'))
        hs_buffer_format(out, "  a compile takes %s, and there %s %s so far\n",
                         hs_format_noun(out->arena, decision->thresholds[kind],
                                        is_class ? "new class" : "new hot method"),
                         decision->changes[kind].added == 1 ? "is" : "are",
                         hs_format_count(out->arena, decision->changes[kind].added));
    else
        hs_buffer_string(out, "  only methods that become hot count towards a compile\n");
}

static void write_match(hs_buffer *out, const json_t *match, const hs_decision *decision)
{
    bool is_pending = hs_json_is(match, "status", "pending"),
         has_more = !hs_json_is(match, "pending_flags", "");
    write_text(out, match, "name");
    hs_buffer_string(out, is_pending ? "\n  pending until the next compile"
                          : hs_json_is(match, "status", "leaving")
                              ? "\n  listed until the next compile"
                          : hs_json_is(match, "status", "left") ? "\n  no longer listed or pending"
                                                                : "\n  listed");
    if (!hs_json_is(match, "flags", "") && !hs_json_is(match, "status", "left")) {
        hs_buffer_string(out, ": ");
        write_flags(out, match, "flags");
    }
    if (has_more) {
        hs_buffer_string(out, "; pending: ");
        write_flags(out, match, "pending_flags");
    }
    hs_buffer_char(out, '\n');
    if (!hs_json_is(match, "listed_as", "")) {
        hs_buffer_string(out, "  until the next compile, the list has it as ");
        write_text(out, match, "listed_as");
        hs_buffer_char(out, '\n');
    }
    if (!hs_json_is(match, "part_of", "")) {
        hs_buffer_string(out, "  its code came out of ");
        write_text(out, match, "part_of");
        hs_buffer_string(out, is_pending ? ", so the binary profile has it already\n" : "\n");
    }
    if (json_object_get(match, "unbound"))
        hs_buffer_string(
            out, "  unbound: in the minified build it is inlined, removed or numbered anew\n");
    if (is_pending || has_more)
        write_wait(out, match, decision);
    write_events(out, json_object_get(match, "events"));
}

static void write_no_match(hs_buffer *out, const json_t *result, const hs_decision *decision)
{
    uint64_t unmatched = decision->changes[HS_METHOD].unmatched;
    hs_buffer_string(out, "Nothing like `");
    write_text(out, result, "query");
    hs_buffer_format(out, "` is listed or pending for %s at ", hs_json_string_at(result, "target"));
    write_revision(out, result);
    hs_buffer_string(out, ", and no record says that it left.\n"
                          "  No fresh profile has held it, or it was turned away: by a pattern, by "
                          "--min-share,\n  or because the app does not define it");
    if (unmatched)
        hs_buffer_format(out, " (%s in the last update)",
                         hs_format_noun(out->arena, unmatched, "unmatched method"));
    hs_buffer_string(out, ".\n");
    if (decision->follows && !hs_decision_compiles(decision))
        hs_buffer_string(out, "  With --merge follow, a skip keeps nothing of its recording.\n"
                              "  `hotset report` shows what that would add.\n");
}

void hs_explain_write(hs_buffer *out, const json_t *result)
{
    const json_t *matches = json_object_get(result, "matches");
    const hs_decision *decision =
        hs_decision_from_json(out->arena, json_object_get(result, "decision"));
    size_t shown = json_array_size(matches);
    uint64_t count = hs_json_count_at(result, "match_count");
    for (size_t i = 0; i < shown; i++) {
        hs_buffer_string(out, i ? "\n" : "");
        write_match(out, json_array_get(matches, i), decision);
    }
    if (count == 0)
        write_no_match(out, result, decision);
    if (count > shown)
        hs_buffer_format(out, "\nand %s more: give more of the name, or --all\n",
                         hs_format_count(out->arena, count - shown));
}
