/* What can be said of a target, by flags or in hotset.yaml. The table's help explains each field.
 */
#ifndef HS_ENGINE_SETTINGS_H
#define HS_ENGINE_SETTINGS_H

#include "engine/option.h"
#include "profile/counts.h"
#include "profile/verdict.h"

/* The parts of an entry's name that patterns select by. */
typedef enum hs_part { HS_PART_ASSEMBLY, HS_PART_TYPE, HS_PART_METHOD, HS_PART_COUNT } hs_part;

#define HS_NO_LIMIT UINT32_MAX

/* What `check` holds a target to. */
typedef struct hs_standards {
    hs_strings rule_files, required;
    const char *order; /* "none", "line" or "name" */
    uint32_t max_unmatched, max_unmatched_percent;
    uint32_t max_methods, max_code_bytes, max_profile_bytes;
    uint32_t max_drop_percent; /* HS_NO_LIMIT unless given */
    bool is_strict;
} hs_standards;

typedef struct hs_settings {
    const char *target;
    const char *config; /* the hotset.yaml that it is from; may be NULL */
    const char *folder; /* where the search for a repository starts */

    hs_strings apps, dex_locations, fresh, emits;
    const char *mapping, *reference, *out, *depfile;

    const char *store, *revision, *base; /* NULL unless given */
    bool require_base, no_carry;

    hs_threshold thresholds[HS_KIND_COUNT];
    hs_strings includes[HS_PART_COUNT], excludes[HS_PART_COUNT];

    uint32_t min_share, expire_after;
    bool skip_bad;

    uint32_t min_calls;
    hs_hotness samples;
    uint32_t startup_window; /* in milliseconds */
    const char *credit;      /* "top" or "stack" */
    const char *ambiguous;   /* "skip" or "all" */

    hs_standards check;

    bool force, no_record, dry_run, json, exit_code;
} hs_settings;

typedef HS_LIST(hs_settings) hs_settings_list;

extern const hs_option hs_settings_options[];

hs_settings hs_settings_default(void);

#endif
