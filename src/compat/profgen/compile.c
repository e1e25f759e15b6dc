/* bin and print. */
#include "compat/profgen/files.h"
#include "compat/profgen/listing.h"
#include "compat/profgen/rules.h"
#include "formats/art/bind.h"
#include "formats/art/index.h"

static void report_idle(const hs_profgen *job, size_t idle_count, size_t count)
{
    if (count == 0)
        hs_warn("%s holds no rule", job->profile);
    else if (idle_count == count)
        hs_warn("no rule of %s matches anything in %s%s", job->profile, job->apk,
                job->mapping ? "" : "; a minified app needs --map");
    else if (idle_count > 0)
        hs_note("%s of the %s rules of %s match%s nothing in %s",
                hs_format_count(job->arena, idle_count), hs_format_count(job->arena, count),
                job->profile, idle_count == 1 ? "es" : "", job->apk);
}

/* The result is of version 010, from which the metadata leads to any other. */
static bool match(hs_art_profile *out, hs_symbols *symbols, const hs_profgen *job, hs_error *error)
{
    hs_profgen_rules rules;
    if (!hs_profgen_rules_open(&rules, job, error) || !hs_profgen_open_app(symbols, job, error))
        return false;
    hs_art_indexer index = hs_art_indexer_new(job->arena, symbols, HS_ART_010, HS_DIALECT_PROFGEN);
    hs_art_leftovers left;
    if (!hs_art_index_lines(&left, &index, &rules.lines, error))
        return false;
    size_t count = left.done_count, idle_count = 0;
    for (size_t i = 0; i < left.lines.count; i++) {
        rules.lines.number = left.lines.items[i].number;
        count += hs_profgen_rules_take(&(hs_rule){0}, &rules, left.lines.items[i].text);
        idle_count += left.lines.items[i].cause != NULL;
    }
    if (!hs_profgen_rules_finish(&rules, error))
        return false;
    if (!hs_art_index_patterns(&idle_count, &index, &rules.patterns, error))
        return hs_fail_in(error, "%s", rules.lines.path);
    report_idle(job, idle_count, count + rules.patterns.count);
    *out = hs_art_indexer_finish(&index);
    return true;
}

bool hs_profgen_compile(const hs_profgen *job, hs_error *error)
{
    hs_symbols symbols;
    hs_art_profile profile;
    if (!match(&profile, &symbols, job, error))
        return false;
    hs_art_metadata metadata = hs_art_metadata_of(job->arena, &profile, symbols.app);
    hs_outputs *outputs = hs_outputs_new(job->arena);
    hs_bytes bytes;
    return hs_profgen_encode(&bytes, job, &profile, &metadata, error) &&
           hs_profgen_stage(outputs, job, job->output, bytes, error) &&
           (!job->metadata_output ||
            hs_profgen_stage(outputs, job, job->metadata_output,
                             hs_art_metadata_write(job->arena, &metadata), error)) &&
           hs_outputs_publish(outputs, error);
}

bool hs_profgen_print(const hs_profgen *job, hs_error *error)
{
    hs_symbols symbols;
    hs_art_profile profile;
    hs_buffer text = {job->arena};
    return match(&profile, &symbols, job, error) &&
           hs_profgen_list(&text, &symbols, &profile, HS_PROFGEN_CLASSES_FIRST, job->profile,
                           error) &&
           hs_output_print(hs_buffer_view(&text), error);
}
