#include "commands/size/parts.h"

#include "runtimes/android/build.h"

typedef struct divider {
    hs_symbols *symbols;
    const hs_profile *bound;
    bool has_several_files;
    hs_texts names;
    hs_buffer scratch;
} divider;

/* A method that a shrinker has merged goes by the first of its names that the profile has. */
static hs_name_parts name_method(divider *divide, hs_dex_ref method)
{
    const hs_texts *names = &divide->names;
    size_t at = 0;
    hs_symbols_name_method(&divide->names, divide->symbols, method);
    while (at + 1 < names->count && !hs_profile_find(divide->bound, HS_METHOD, names->items[at]))
        at++;
    return hs_android_runtime.split_name(&(hs_entry){names->items[at]}, &divide->scratch);
}

static hs_text name_dex(divider *divide, uint32_t position)
{
    const hs_dex_source *source = divide->symbols->app->dexes.items[position].source;
    if (!source->zip || !divide->has_several_files)
        return hs_text_of(source->zip ? source->entry.name : source->file.path);
    divide->scratch.size = 0;
    hs_buffer_format(&divide->scratch, "%s!/%s", source->file.path, source->entry.name);
    return hs_buffer_view(&divide->scratch);
}

static hs_text name_row(divider *divide, const hs_art_listed_method *method, hs_size_grouping by)
{
    if (by == HS_SIZE_BY_FLAG)
        return hs_text_of(hs_flags_spell(method->flags));
    if (by == HS_SIZE_BY_DEX)
        return name_dex(divide, method->id.dex);
    hs_name_parts name = name_method(divide, method->id);
    return by == HS_SIZE_BY_CLASS ? name.parts[HS_PART_TYPE] : name.group;
}

static bool has_several_files(const hs_dex_sources *sources)
{
    return strcmp(sources->items[0].file.path, sources->items[sources->count - 1].file.path) != 0;
}

hs_size_rows hs_size_divide(hs_build *build, const hs_profile *bound,
                            const hs_art_listed_code *code, hs_size_grouping by)
{
    hs_android_build *android = hs_android_build_of(build);
    divider divide = {&android->symbols, bound, has_several_files(&android->sources),
                      .scratch.arena = build->arena};
    hs_names names = {build->arena};
    hs_size_rows rows = {0};
    for (size_t i = 0; i < code->methods.count; i++) {
        const hs_art_listed_method *method = &code->methods.items[i];
        uint32_t number = hs_names_add_copy(&names, name_row(&divide, method, by));
        if (number >= rows.count)
            HS_PUSH(build->arena, &rows, (hs_size_row){names.texts.items[number]});
        hs_code_amount_add(&rows.items[number].all, method->code_bytes);
    }
    return rows;
}
