#include "commands/check/reference.h"

#include "engine/carry.h"
#include "engine/checked_in.h"
#include "engine/startup_list.h"
#include "store/revision.h"

static bool read_file(hs_reference *out, hs_build *build, const char *path, hs_error *error)
{
    hs_file file;
    return hs_file_read(&file, build->arena, path, error) &&
           hs_checked_in_read(out, build, &file, error);
}

static bool carry_base(hs_record **out, const hs_target *target, hs_build *build, hs_error *error)
{
    hs_base base;
    hs_records records;
    return hs_base_choose(&base, target, false, error) &&
           hs_base_read(&records, &base, target, error) &&
           hs_carry_and_unite(out, NULL, &records, build, error);
}

bool hs_check_find_reference(hs_check_reference *out, hs_build *build, hs_stores *stores,
                             bool carries, hs_error *error)
{
    const hs_settings *settings = build->settings;
    hs_target target;
    hs_record *record;
    *out = (hs_check_reference){settings->reference};
    if (settings->reference)
        return read_file(&out->list, build, settings->reference, error);
    /* A check needs no repository, and no first commit. */
    if (!hs_target_open(&target, stores, settings, error))
        return error->status != HS_IO && !settings->base && !settings->revision &&
               !settings->require_base;
    if (!(carries ? carry_base(&record, &target, build, error)
                  : hs_base_find(&record, &target, error)))
        return false;
    out->record = record;
    if (record)
        out->name = hs_format(build->arena, "the record of %s",
                              hs_revision_shorten(build->arena, record->revision));
    if (!hs_reference_of_record(&out->list, build, record, error))
        return false;
    hs_reference_take_in_parts(&out->list);
    return true;
}

hs_profile hs_check_find_startup_list(const char **name, const hs_check_reference *reference,
                                      hs_build *build)
{
    const char *emitted = hs_products_find_emit(build->settings, HS_STARTUP_FORMAT);
    hs_reference list;
    hs_error ignored;
    *name = reference->record ? reference->name : emitted;
    bool is_read = reference->record
                       ? hs_reference_of_startup(&list, build, reference->record, &ignored)
                       : emitted && read_file(&list, build, emitted, &ignored);
    return is_read ? list.bound : (hs_profile){build->arena};
}
