/* --preloaded-classes-denylist. */
#include "compat/profman/denylist.h"

#include "base/lines.h"

bool hs_profman_read_denylist(hs_names *out, const hs_profman *job, hs_error *error)
{
    *out = (hs_names){job->arena};
    for (size_t i = 0; i < job->denylists.count; i++) {
        hs_file file;
        hs_lines lines;
        if (!hs_file_read(&file, job->arena, job->denylists.items[i], error) ||
            !hs_lines_open(&lines, &file, error))
            return false;
        for (hs_text line; hs_lines_next_code(&line, &lines);)
            hs_names_add(out, hs_name_to_mutf8(job->arena, hs_text_trim(hs_text_cut(&line, '#'))));
    }
    return true;
}

void hs_profman_record_denylist(hs_art_indexer *index, const hs_names *denylist)
{
    hs_arena *arena = index->all.arena;
    hs_buffer descriptor = {arena};
    hs_texts missing = {0};
    for (size_t i = 0; i < denylist->texts.count; i++) {
        hs_text name = denylist->texts.items[i];
        hs_dex_ref class;
        descriptor.size = 0;
        hs_descriptor_from_java(&descriptor, name);
        if (!hs_app_find_class(&class, index->find.symbols->app, hs_buffer_view(&descriptor))) {
            HS_PUSH(arena, &missing, name);
            continue;
        }
        hs_art_dex *entry = hs_art_indexer_entry(index, class.dex);
        if (entry && class.index < HS_ART_NO_TYPE)
            hs_bits_add(&entry->no_preload, arena, class.index);
        else
            hs_warn("%.*s is not recorded as a class not to preload: the profile has no place for "
                    "it, or for its dex file",
                    HS_SHOW(name));
    }
    /* One list often serves several sets of JARs, so this is no mistake. */
    if (missing.count)
        hs_note("no --apk defines %s of the denylist, such as %.*s",
                hs_format_noun(arena, missing.count, "class"), HS_SHOW(missing.items[0]));
}
