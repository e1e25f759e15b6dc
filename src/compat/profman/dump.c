/* --dump-only and --dump-classes-and-methods. */
#include "formats/art/dump.h"
#include "base/outputs.h"
#include "base/sort.h"
#include "compat/profman/files.h"

/* The inputs, then the reference. */
static bool dump_all(hs_buffer *out, const hs_profman *job, const hs_app *app, bool as_rules,
                     hs_error *error)
{
    bool done = true;
    for (size_t i = 0; done && i < job->profiles.count + (job->reference.path != NULL); i++) {
        bool is_reference = i == job->profiles.count;
        hs_arena *scratch = hs_arena_new();
        hs_file file;
        hs_art_profile profile;
        done =
            hs_handle_read(&file, scratch, is_reference ? &job->reference : &job->profiles.items[i],
                           HS_UNLOCKED, error) &&
            hs_profman_load(&profile, scratch, job, &file, HS_ART_015, NULL, error);
        size_t start = out->size;
        if (done && as_rules) {
            hs_art_dump_rules(out, &profile, app, job->android >= 16);
        } else if (done) {
            hs_buffer_format(out, "=== %sprofile ===\n", is_reference ? "reference " : "");
            hs_art_dump(out, &profile, app);
            hs_buffer_char(out, '\n');
        }
        if (done && out->size == start && profile.dexes.count)
            hs_warn("%s gives no rules: no --apk has the name and checksum of an entry", file.path);
        hs_arena_free(scratch);
    }
    return done;
}

static int print(const hs_profman *job, const hs_buffer *text)
{
    const hs_handle *output = &job->dump_output;
    hs_error error;
    bool done = output->path ? hs_handle_append(output, hs_buffer_view(text), &error)
                             : hs_output_print(hs_buffer_view(text), &error);
    return done ? 0 : hs_profman_fail(HS_PROFMAN_FAILED, &error);
}

int hs_profman_dump(const hs_profman *job)
{
    hs_app app = hs_profman_open_app(job);
    hs_buffer text = {job->arena};
    hs_error error;
    hs_buffer_string(&text, "=== Dex files  ===\n");
    for (size_t i = 0; i < app.dexes.count; i++)
        hs_buffer_format(&text, "%s [checksum=%x]\n", app.dexes.items[i].location,
                         app.dexes.items[i].checksum);
    if (!dump_all(&text, job, &app, false, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    return print(job, &text);
}

int hs_profman_dump_rules(const hs_profman *job)
{
    hs_app app = hs_profman_open_app(job);
    hs_buffer rules = {job->arena}, text = {job->arena};
    hs_texts lines = {0};
    hs_error error;
    if (!dump_all(&rules, job, &app, true, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    for (hs_text rest = hs_buffer_view(&rules); rest.size;)
        HS_PUSH(job->arena, &lines, hs_text_cut(&rest, '\n'));
    HS_SORT_TEXTS(&lines);
    hs_buffer_reserve(&text, rules.size);
    for (size_t i = 0; i < lines.count; i++) {
        if (i > 0 && hs_text_equal(lines.items[i], lines.items[i - 1]))
            continue;
        hs_buffer_line(&text, lines.items[i]);
    }
    return print(job, &text);
}
