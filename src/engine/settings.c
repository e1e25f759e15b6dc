#include "engine/settings.h"

#include "base/limits.h"

const hs_setting hs_all_settings[] = {
#define HS_SETTING(field, name, kind, initial, group, digest, value, help)                         \
    {{name, HS_OPTION_##kind, offsetof(hs_settings, field), value, help},                          \
     group,                                                                                        \
     HS_DIGEST_##digest},
#include "engine/setting_rows.h"
#undef HS_SETTING
    {{0}},
};

const hs_option *hs_setting_find(hs_text name)
{
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++)
        if (hs_text_is(name, setting->option.name))
            return &setting->option;
    return NULL;
}

hs_settings hs_settings_default(void)
{
    return (hs_settings){
        .target = "default",
        .folder = ".",
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a list's default is in braces */
#define HS_SETTING(field, name, kind, initial, ...) .field = initial,
#include "engine/setting_rows.h"
#undef HS_SETTING
    };
}

bool hs_settings_follow(const hs_settings *settings)
{
    return strcmp(settings->merge, "follow") == 0;
}

hs_threshold hs_settings_threshold(const hs_settings *settings, hs_kind kind)
{
    return kind == HS_METHOD
               ? (hs_threshold){settings->min_new_methods, settings->min_new_methods_percent}
               : (hs_threshold){settings->min_new_classes, settings->min_new_classes_percent};
}

hs_hotness hs_settings_hotness(const hs_settings *settings)
{
    return (hs_hotness){settings->min_samples, settings->sample_coverage};
}
