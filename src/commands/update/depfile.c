#include "commands/update/depfile.h"

/* In the way that both Make and Ninja read. */
static bool write_dependency(hs_buffer *out, const char *before, const char *path, hs_error *error)
{
    if (strpbrk(path, "\n\r\t"))
        return hs_fail(error, HS_USAGE, "a depfile cannot name %s: it has a tab or a line break",
                       path);
    hs_buffer_string(out, before);
    for (size_t backslashes = 0; *path; path++) {
        for (; *path == ' ' && backslashes; backslashes--)
            hs_buffer_char(out, '\\');
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        if (strchr(" #:$", *path))
            hs_buffer_char(out, *path == '$' ? '$' : '\\');
        hs_buffer_char(out, *path);
    }
    return true;
}

static void add_inputs(hs_strings *read, const hs_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        HS_PUSH(inputs->arena, read, inputs->files.items[i].file.path);
    /* A folder's time changes when a file is added to it. */
    for (size_t i = 0; i < inputs->folders.count; i++)
        HS_PUSH(inputs->arena, read, inputs->folders.items[i]);
}

bool hs_depfile_add(hs_products *products, const hs_build *build, const hs_inputs *fresh,
                    const hs_inputs *startup, hs_error *error)
{
    const hs_settings *settings = build->settings;
    hs_arena *arena = build->arena;
    if (!settings->depfile)
        return true;
    hs_strings read = {0};
    const char *single[] = {settings->config, settings->mapping, settings->reference,
                            settings->old_mapping};
    for (size_t i = 0; i < HS_COUNT(single); i++)
        if (single[i])
            HS_PUSH(arena, &read, single[i]);
    for (size_t i = 0; i < settings->apps.count; i++)
        HS_PUSH(arena, &read, settings->apps.items[i]);
    for (size_t i = 0; i < build->apps.count; i++)
        HS_PUSH(arena, &read, build->apps.items[i].path);
    for (size_t i = 0; i < settings->old_apps.count; i++)
        HS_PUSH(arena, &read, settings->old_apps.items[i]);
    add_inputs(&read, fresh);
    add_inputs(&read, startup);
    HS_SORT(&read, hs_strings_order);

    hs_buffer text = {arena};
    if (!write_dependency(&text, "", products->files.items[0].path, error))
        return false;
    hs_buffer_char(&text, ':');
    for (size_t i = 0; i < read.count; i++)
        if ((i == 0 || strcmp(read.items[i - 1], read.items[i]) != 0) &&
            !write_dependency(&text, " \\\n  ", read.items[i], error))
            return false;
    hs_buffer_char(&text, '\n');
    HS_PUSH(arena, &products->files, (hs_product){settings->depfile, hs_buffer_view(&text)});
    return true;
}
