#include "commands/mlpd/mlpd.h"

#include "runtimes/mono/log_facts.h"

static hs_log_catalog *read_catalog(hs_arena *arena, const char *path, hs_error *error)
{
    hs_file *file = HS_NEW(arena, hs_file, 1);
    hs_log_catalog *catalog = HS_NEW(arena, hs_log_catalog, 1);
    if (!hs_file_read(file, arena, path, error) ||
        !hs_log_catalog_read(catalog, arena, file, error))
        return NULL;
    hs_mlpd_warn_if_unfinished(catalog);
    return catalog;
}

bool hs_mlpd_calls(hs_buffer *out, const char *path, hs_error *error)
{
    const hs_log_catalog *catalog = read_catalog(out->arena, path, error);
    if (!catalog)
        return false;
    if (!catalog->counts[HS_LOG_ENTER])
        hs_note("%s has no calls; Mono records them with --profile=log:calls", path);
    hs_log_methods methods = hs_log_methods_by_name(out->arena, &catalog->methods);
    for (size_t i = 0; i < methods.count && methods.items[i].calls; i++) {
        hs_buffer_format(out, "%llu\t", (unsigned long long)methods.items[i].calls);
        hs_buffer_escape(out, methods.items[i].name);
        hs_buffer_char(out, '\n');
    }
    return true;
}

bool hs_mlpd_events(hs_log_lines **out, hs_arena *arena, const char *path, hs_error *error)
{
    const hs_log_catalog *catalog = read_catalog(arena, path, error);
    return catalog && hs_log_lines_open(out, catalog, error);
}
