#include "formats/perf/java_names.h"

/* A frame has no signature, so it cannot tell apart methods with the same minified name. As in
 * simpleperf the last one is taken, and a synthesized one only if there is no other. */
static const hs_mapped_method *find_method(bool *is_guess, const hs_mapped_class *class,
                                           hs_text short_name)
{
    const hs_mapped_method *found = NULL;
    for (size_t i = 0; i < class->methods.count; i++) {
        const hs_mapped_method *method = &class->methods.items[i];
        if (!hs_text_equal(method->new_name, short_name))
            continue;
        *is_guess = *is_guess || (found && !hs_text_equal(found->frame.name, method->frame.name));
        if (!found || found->is_synthesized || !method->is_synthesized)
            found = method;
    }
    return found;
}

/* The result lasts until `scratch` is used again. */
static hs_text restore(hs_perf_java_names *names, hs_buffer *scratch, const hs_mapping *mapping,
                       const hs_perf_java_name *java)
{
    scratch->size = 0;
    hs_descriptor_from_java(scratch, java->owner);
    const hs_mapped_class *class = hs_mapping_find_renamed(mapping, hs_buffer_view(scratch));
    if (!class)
        return java->bare;
    bool is_guess = false;
    const hs_mapped_method *method = find_method(&is_guess, class, java->name);
    names->guessed_count += is_guess;
    scratch->size = 0;
    if (method && method->frame.owner.size && !method->is_synthesized)
        hs_buffer_text(scratch, method->frame.owner);
    else
        hs_descriptor_to_java(scratch, class->source);
    hs_buffer_char(scratch, '.');
    hs_buffer_text(scratch, method ? method->frame.name : java->name);
    return hs_buffer_view(scratch);
}

hs_perf_java_names hs_perf_java_names_make(hs_arena *arena, const hs_perf_files *files,
                                           const hs_mapping *mapping)
{
    hs_perf_java_names names = {{hs_names_none(arena, files->symbol_count)}, {arena}};
    hs_buffer scratch = {arena};
    for (size_t i = 0; i < files->all.count; i++) {
        const hs_perf_file *file = &files->all.items[i];
        size_t count = hs_perf_file_is_java(file) ? file->symbols.count : 0;
        for (size_t at = 0; at < count; at++) {
            hs_perf_java_name java;
            if (hs_perf_java_name_split(&java, file->symbols.items[at].name))
                names.accounts.of_symbol[file->first_symbol + at] = hs_names_add_copy(
                    &names.names, mapping ? restore(&names, &scratch, mapping, &java) : java.bare);
        }
    }
    names.accounts.count = names.names.texts.count;
    return names;
}
