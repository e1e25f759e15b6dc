#include "commands/check/android/installation.h"

#include "commands/check/android/installer.h"
#include "commands/check/android/kinds.h"
#include "formats/art/archive.h"
#include "formats/art/file.h"
#include "formats/art/naming.h"
#include "runtimes/android/build.h"

/* The API levels at which something changes. */
enum { FIRST_WITH_PROFILES = 24, FIRST_OF_005 = 26, FIRST_WITH_DM = 28, FIRST_OF_015 = 31 };
enum { FIRST_TO_READ_APK = 35, LAST_CHANGE = FIRST_TO_READ_APK };

#define ARTS_OWN_PROFILE "assets/art-profile/baseline.prof"

typedef enum route { BY_INSTALLER, BY_DM, BY_ART, BY_STORE, ROUTE_COUNT } route;

static const struct {
    const char *key, *title;
} routes[ROUTE_COUNT] = {{"profileinstaller", "ProfileInstaller"},
                         {"dm", "its .dm"},
                         {"art", "ART itself"},
                         {"store", "Google Play"}};

static const char *const installer_states[] = {[HS_INSTALLER_ABSENT] = "absent",
                                               [HS_INSTALLER_UNKNOWN] = "unknown",
                                               [HS_INSTALLER_IDLE] = "idle",
                                               [HS_INSTALLER_INITIALIZED] = "initialized",
                                               [HS_INSTALLER_CALLED] = "called"};

typedef struct package_facts {
    hs_arena *arena;
    const char *path;
    const hs_embedded *embedded;
    hs_dm_versions dms;
    bool is_bundle, has_manifest;
    hs_manifest manifest;
    hs_installer installer;
    bool is_profile_compressed, is_metadata_compressed;
    bool has_arts_own;
} package_facts;

/* What happens on one level. */
typedef struct outcome {
    unsigned routes;      /* a bit for each */
    const char *obstacle; /* why ProfileInstaller is not among them, or "" */
} outcome;

static bool is_compressed(const hs_dex_source *base, const char *name)
{
    hs_zip_entry entry;
    return hs_zip_find(&entry, base->zip, name) && entry.method != 0;
}

static bool read_entry(hs_bytes *out, hs_arena *arena, const hs_dex_source *base, const char *name)
{
    hs_zip_entry entry;
    return hs_zip_find(&entry, base->zip, name) &&
           hs_zip_read(out, arena, base->zip, &entry, &(hs_error){0});
}

static bool has_arts_own(hs_arena *arena, const hs_dex_source *base, const hs_app *app)
{
    hs_bytes bytes;
    hs_art_profile profile;
    return read_entry(&bytes, arena, base, ARTS_OWN_PROFILE) &&
           hs_art_read(&profile, arena, bytes, NULL, &(hs_error){0}) &&
           profile.version == HS_ART_015 && profile.dexes.count &&
           hs_art_match_dex(app, &profile, profile.dexes.items) != HS_NONE;
}

static package_facts gather(hs_android_build *android, const hs_dex_source *base)
{
    hs_arena *arena = android->symbols.arena;
    package_facts facts = {arena, .is_bundle = strcmp(base->entry.name, "classes.dex") != 0};
    hs_bytes manifest;
    facts.has_manifest =
        read_entry(&manifest, arena, base,
                   facts.is_bundle ? "base/manifest/AndroidManifest.xml" : "AndroidManifest.xml") &&
        hs_manifest_read(&facts.manifest, arena, manifest);
    if (!facts.has_manifest)
        facts.manifest = (hs_manifest){0};
    facts.installer =
        hs_installer_find(&android->symbols, base, facts.has_manifest ? &facts.manifest : NULL);
    facts.is_profile_compressed = is_compressed(base, HS_ART_APK_PROFILE);
    facts.is_metadata_compressed = is_compressed(base, HS_ART_APK_PROFILE "m");
    facts.has_arts_own = has_arts_own(arena, base, &android->app);
    return facts;
}

/* The version of baseline.profm that converting the profile for a level takes, or 0 for none. */
static unsigned needed_metadata(uint32_t level)
{
    return level >= FIRST_OF_015 ? 2 : level < FIRST_OF_005;
}

static const char *find_obstacle_in_profile(const package_facts *facts, uint32_t level)
{
    if (facts->embedded->obstacle)
        return facts->embedded->obstacle;
    if (facts->embedded->metadata_version >= needed_metadata(level))
        return NULL;
    return level >= FIRST_OF_015 ? "it takes a sound baseline.profm of version 002"
                                 : "it takes a sound baseline.profm";
}

static const char *find_obstacle_to_installer(const package_facts *facts, uint32_t level)
{
    const hs_installer *installer = &facts->installer;
    if (installer->state == HS_INSTALLER_ABSENT)
        return "the app has no ProfileInstaller";
    if (installer->state == HS_INSTALLER_UNKNOWN)
        return "there is no manifest to tell whether ProfileInstaller is started";
    if (installer->state == HS_INSTALLER_IDLE)
        return "nothing starts ProfileInstaller";
    if (level > installer->last_level)
        return hs_format(facts->arena,
                         "ProfileInstaller %s stops at API %u, and from 1.4.0 on it has no limit",
                         installer->version, installer->last_level);
    if (facts->is_profile_compressed || (facts->is_metadata_compressed && needed_metadata(level)))
        return "ProfileInstaller cannot open a compressed file";
    return NULL;
}

static outcome judge(const package_facts *facts, uint32_t level)
{
    if (level < FIRST_WITH_PROFILES)
        return (outcome){0, "profiles are used from API 24 on"};
    const char *in_profile = find_obstacle_in_profile(facts, level);
    const char *obstacle = in_profile ? in_profile : find_obstacle_to_installer(facts, level);
    bool has_dm = level >= FIRST_OF_015 ? facts->dms.has_015 : facts->dms.has_010;
    bool works[ROUTE_COUNT] = {[BY_INSTALLER] = !obstacle,
                               [BY_DM] = level >= FIRST_WITH_DM && has_dm,
                               [BY_ART] = level >= FIRST_TO_READ_APK && facts->has_arts_own,
                               [BY_STORE] = level >= FIRST_WITH_DM && !in_profile};
    outcome found = {0, obstacle ? obstacle : ""};
    for (unsigned i = 0; i < ROUTE_COUNT; i++)
        found.routes |= (unsigned)works[i] << i;
    return found;
}

/* `last` is 0 for all later levels. */
static json_t *tell_levels(hs_findings *findings, const char *path, uint32_t first, uint32_t last,
                           outcome found)
{
    hs_buffer text = {findings->arena};
    json_t *by = json_array();
    hs_buffer_format(&text, "on API %u%s", first, last ? "" : " and later");
    if (last > first)
        hs_buffer_format(&text, " to %u", last);
    hs_buffer_string(&text,
                     found.routes ? ", the profile is installed" : ", no profile is installed");
    for (unsigned i = 0; i < ROUTE_COUNT; i++) {
        if (!(found.routes >> i & 1))
            continue;
        const char *lead = found.routes == 1U << i && i != BY_INSTALLER ? " only" : "";
        hs_buffer_format(&text, "%s by %s", json_array_size(by) ? " or" : lead, routes[i].title);
        json_array_append_new(by, json_string(routes[i].key));
    }
    hs_buffer_format(&text, "%s%s", *found.obstacle ? ": " : "", found.obstacle);
    hs_findings_remark(findings, path, hs_buffer_finish(&text));
    return json_pack("{so so so so*}", "first", hs_json_count(first), "last",
                     last ? hs_json_count(last) : json_null(), "installed_by", by, "obstacle",
                     *found.obstacle ? hs_json_string(found.obstacle) : NULL);
}

/* Neighbouring levels with the same outcome are told as one. */
static json_t *tell_all_levels(hs_findings *findings, const package_facts *facts)
{
    json_t *all = json_array();
    uint32_t first = facts->manifest.min_sdk ? facts->manifest.min_sdk : FIRST_WITH_PROFILES;
    outcome found = judge(facts, first);
    for (uint32_t level = first; level < LAST_CHANGE; level++) {
        outcome next = judge(facts, level + 1);
        if (next.routes == found.routes && strcmp(next.obstacle, found.obstacle) == 0)
            continue;
        json_array_append_new(all, tell_levels(findings, facts->path, first, level, found));
        first = level + 1;
        found = next;
    }
    json_array_append_new(all, tell_levels(findings, facts->path, first, 0, found));
    return all;
}

/* A bundle reaches devices through a store. An APK may not, and then only a .dm can stand in. */
static bool needs_installer(const package_facts *facts)
{
    unsigned sure = 1U << BY_DM | 1U << BY_ART | (facts->is_bundle ? 1U << BY_STORE : 0);
    uint32_t first = HS_MIN(HS_MAX(facts->manifest.min_sdk, FIRST_WITH_PROFILES), LAST_CHANGE);
    for (uint32_t level = first; level <= LAST_CHANGE; level++)
        if (!(judge(facts, level).routes & sure))
            return true;
    return false;
}

static void warn_of_no_installer(const hs_checked_profile *checked, const package_facts *facts)
{
    /* Without a manifest it is an archive of code, which no device installs as it is. */
    if (!facts->has_manifest || facts->embedded->obstacle || !needs_installer(facts))
        return;
    if (facts->installer.state == HS_INSTALLER_ABSENT)
        hs_findings_add(checked->findings, facts->path, 1, HS_WARNING, "installer",
                        "the app has no ProfileInstaller, so only a store or a .dm can install its "
                        "profile; depend on androidx.profileinstaller:profileinstaller");
    else if (facts->installer.state == HS_INSTALLER_IDLE)
        hs_findings_add(
            checked->findings, facts->path, 1, HS_WARNING, "installer",
            hs_format(facts->arena,
                      "nothing starts ProfileInstaller, so only a store or a .dm can install the "
                      "profile; keep ProfileInstallerInitializer in the manifest, or call "
                      "ProfileInstaller.writeProfile%s",
                      checked->build->mapping.path
                          ? ""
                          : " (in a minified app, that call is seen only with --mapping)"));
}

void hs_check_installation(const hs_checked_profile *checked, const hs_file *package,
                           const hs_embedded *embedded, hs_dm_versions dms)
{
    hs_android_build *android = hs_android_build_of(checked->build);
    const hs_dex_source *base = android->sources.items;
    while (base < android->sources.items + android->sources.count &&
           !hs_check_is_part_of(base->file.path, package->path))
        base++;
    if (base == android->sources.items + android->sources.count || !base->zip || base->is_split)
        return;
    package_facts facts = gather(android, base);
    facts.path = package->path;
    facts.embedded = embedded;
    facts.dms = dms;
    warn_of_no_installer(checked, &facts);
    json_t *levels = tell_all_levels(checked->findings, &facts);
    if (facts.manifest.is_debuggable)
        hs_findings_remark(checked->findings, facts.path,
                           "the app is debuggable, so ART compiles none of it ahead of time");
    hs_findings_add_figures(
        checked->findings, HS_PACKAGES,
        json_pack("{so so sb ss so so}", "file", hs_json_string(facts.path), "min_sdk",
                  facts.manifest.min_sdk ? hs_json_count(facts.manifest.min_sdk) : json_null(),
                  "is_debuggable", facts.manifest.is_debuggable, "installer",
                  installer_states[facts.installer.state], "installer_version",
                  hs_json_string(facts.installer.version), "api_levels", levels));
}
