#include "commands/diff/side.h"

#include "engine/base_record.h"
#include "engine/build.h"
#include "engine/checked_in.h"
#include "engine/readers.h"
#include "engine/reference.h"
#include "formats/art/rule_file.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/android.h"
#include "runtimes/android/splits.h"
#include "store/git_file.h"

static bool is_on_disk(hs_arena *arena, const char *name)
{
    hs_file_kind kind = hs_file_kind_of(name);
    return kind == HS_FILE_FOLDER ? hs_android_is_split_folder(arena, name)
                                  : kind != HS_FILE_MISSING;
}

bool hs_side_is_revision(hs_arena *arena, const char *name)
{
    return !is_on_disk(arena, name) && !hs_git_file_is_named(name);
}

bool hs_side_open(hs_side *out, hs_arena *arena, const hs_settings *settings, const char *name,
                  hs_error *error)
{
    *out = (hs_side){name, *settings};
    out->settings.force = true;
    if (hs_side_is_revision(arena, name)) {
        out->build = (hs_build){arena, &out->settings};
        return true;
    }
    if (!(is_on_disk(arena, name) ? hs_android_read_file_or_splits(&out->file, arena, name, error)
                                  : hs_git_file_read(&out->file, arena, name, error)) ||
        !hs_build_open_for(&out->build, arena, &out->settings, &out->file, error))
        return false;
    const hs_reader *reader = hs_reader_of(out->file.bytes);
    out->is_metadata = reader == &hs_profm_reader;
    out->is_binary = reader == &hs_art_profile_reader || reader == &hs_art_archive_reader;
    return !out->is_binary || hs_art_read_file(&out->indexed, arena, &out->file, error);
}

static bool read_revision(hs_reference *out, hs_side *side, hs_stores *stores, hs_error *error)
{
    hs_target target;
    hs_record *record;
    side->settings.revision = side->name;
    side->settings.base = NULL;
    side->settings.require_base = false;
    if (!hs_target_open(&target, stores, &side->settings, error)) {
        hs_error cause = *error;
        hs_error_set(error, HS_BAD_INPUT, "%s is neither a file nor a revision", side->name);
        hs_error_set_detail(error, "%s", cause.message);
        return false;
    }
    if (!hs_base_find(&record, &target, error))
        return false;
    if (!record)
        return hs_fail(error, HS_BAD_INPUT, "%s is no file, and the target %s has no record there",
                       side->name, side->settings.target);
    return hs_reference_of_record(out, &side->build, record, error);
}

bool hs_side_read(hs_side *side, hs_stores *stores, hs_error *error)
{
    hs_reference reference;
    if (!(side->file.path ? hs_checked_in_read(&reference, &side->build, &side->file, error)
                          : read_revision(&reference, side, stores, error)))
        return false;
    side->profile = reference.published;
    return true;
}

bool hs_side_is_bare_rules(const hs_side *side)
{
    return side->file.path && !side->build.apps.count &&
           hs_build_can_take(&side->build, &hs_android_runtime) &&
           hs_reader_of(side->file.bytes) == &hs_art_text_reader;
}

bool hs_side_read_bare_rules(hs_side *side, hs_error *error)
{
    hs_arena *arena = side->build.arena;
    hs_rule_lines patterns = {0};
    side->profile = (hs_profile){arena};
    if (!hs_build_set_runtime(&side->build, &hs_android_runtime, side->name, error) ||
        !hs_art_read_text(&side->profile, &patterns, &side->file, error))
        return false;
    for (size_t i = 0; i < patterns.count; i++) {
        const hs_rule *rule = &patterns.items[i].rule;
        const char *name = hs_format(arena, "%.*s%s", HS_SHOW(rule->name),
                                     rule->kind == HS_RULE_WHOLE_CLASS ? "->*" : "");
        hs_profile_add(&side->profile,
                       (hs_entry){hs_text_of(name), .kind = (uint8_t)hs_rule_entry_kind(rule),
                                  .flags = rule->flags});
    }
    hs_profile_seal(&side->profile);
    side->has_open_wildcards = patterns.count > 0;
    return true;
}
