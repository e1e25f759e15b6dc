/* What can be said of a target, by flags or in hotset.yaml. setting_rows.h lists it all. */
#ifndef HS_ENGINE_SETTINGS_H
#define HS_ENGINE_SETTINGS_H

#include "engine/option.h"
#include "profile/counts.h"
#include "profile/verdict.h"

#define HS_NO_LIMIT UINT32_MAX

/* Where max-drop-percent applies without being set. */
enum { HS_USUAL_DROP_PERCENT = 50 };

typedef struct hs_settings {
    const char *target;
    const char *config; /* the hotset.yaml that it is from; may be NULL */
    const char *folder; /* where the search for a repository starts */

#define HS_SETTING(field, name, kind, ...) HS_FIELD_##kind field;
#include "engine/setting_rows.h"
#undef HS_SETTING
} hs_settings;

typedef HS_LIST(hs_settings) hs_settings_list;

/* How a setting enters the digest of a run. A run whose digest is recorded repeats that decision.
 */
typedef enum hs_digest_part {
    HS_DIGEST_VALUE,   /* its value can change a decision */
    HS_DIGEST_CONTENT, /* the files that it is about can, so `update` adds their content, not their
                          paths */
    HS_DIGEST_NONE,    /* it cannot change a recorded decision */
} hs_digest_part;

typedef struct hs_setting {
    hs_option option;
    const char *group;
    hs_digest_part digest;
} hs_setting;

/* Up to one with no name. */
extern const hs_setting hs_all_settings[];

/* NULL if there is none. */
const hs_option *hs_setting_find(hs_text name);
hs_settings hs_settings_default(void);

/* Whether --merge is `follow`. */
bool hs_settings_follow(const hs_settings *settings);
hs_threshold hs_settings_threshold(const hs_settings *settings, hs_kind kind);
hs_hotness hs_settings_hotness(const hs_settings *settings);

#endif
