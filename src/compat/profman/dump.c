/* --dump-only and --dump-classes-and-methods. */
#include "formats/art/dump.h"
#include "base/outputs.h"
#include "compat/profman/files.h"

enum { PRINTED_AT_ONCE = 64 * 1024 };

/* The inputs, then the reference: into `text` or into `rules`, whichever is not NULL. */
static bool dump_all(hs_buffer *text, hs_sorted_runs *rules, const hs_profman *job,
                     const hs_app *app, hs_error *error)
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
        if (done && rules) {
            size_t start = rules->count;
            hs_art_dump_rules(rules, job->arena, &profile, app, job->android >= 16);
            if (rules->count == start && profile.dexes.count)
                hs_warn("%s gives no rules: no --apk has the name and checksum of an entry",
                        file.path);
        } else if (done) {
            hs_buffer_format(text, "=== %sprofile ===\n", is_reference ? "reference " : "");
            hs_art_dump(text, &profile, app);
            hs_buffer_char(text, '\n');
        }
        hs_arena_free(scratch);
    }
    return done;
}

static bool print(const hs_profman *job, const hs_buffer *text, hs_error *error)
{
    const hs_handle *output = &job->dump_output;
    return output->path ? hs_handle_append(output, hs_buffer_view(text), error)
                        : hs_output_print(hs_buffer_view(text), error);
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
    bool done = dump_all(&text, NULL, job, &app, &error) && print(job, &text, &error);
    return done ? 0 : hs_profman_fail(HS_PROFMAN_FAILED, &error);
}

static bool print_lines(const hs_profman *job, const hs_texts *lines, hs_error *error)
{
    hs_buffer text = {job->arena};
    for (size_t i = 0; i < lines->count; i++) {
        hs_buffer_line(&text, lines->items[i]);
        if (text.size < PRINTED_AT_ONCE)
            continue;
        if (!print(job, &text, error))
            return false;
        text.size = 0;
    }
    return print(job, &text, error);
}

int hs_profman_dump_rules(const hs_profman *job)
{
    hs_app app = hs_profman_open_app(job);
    hs_sorted_runs rules = {0};
    hs_error error;
    if (!dump_all(NULL, &rules, job, &app, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    hs_texts lines = hs_runs_merge(job->arena, &rules);
    return print_lines(job, &lines, &error) ? 0 : hs_profman_fail(HS_PROFMAN_FAILED, &error);
}
