#include "commands/check/android/installer.h"

#include "formats/art/naming.h"
#include "formats/dex/code.h"

#define LIBRARY "Landroidx/profileinstaller/"
/* A shrinker keeps this name, and the asset's, while it renames most of the library. */
#define INITIALIZER LIBRARY "ProfileInstallerInitializer;"
#define ASSET "dexopt/baseline.prof"
#define VERSION_FILE "META-INF/androidx.profileinstaller_profileinstaller.version"

enum { CONST_CLASS = 0x1c, NEW_INSTANCE = 0x22, LONGEST_VERSION = 40 };

/* Before these releases, it does nothing on a level that is newer than it knows. */
static const struct {
    uint64_t before; /* 1.2.1 is 1002001 */
    uint32_t last_level;
} releases[] = {{1002000, 30}, {1002001, 31}, {1003001, 33}, {1004000, 34}};

static void read_version(hs_installer *out, hs_arena *arena, const hs_dex_source *base)
{
    hs_zip_entry entry;
    hs_text version;
    if (!(hs_zip_find(&entry, base->zip, VERSION_FILE) ||
          hs_zip_find(&entry, base->zip, "base/root/" VERSION_FILE)) ||
        entry.size > LONGEST_VERSION ||
        !hs_zip_read(&version, arena, base->zip, &entry, &(hs_error){0}))
        return;
    version =
        hs_text_slice(version, 0, HS_MIN(hs_text_find(version, '\r'), hs_text_find(version, '\n')));
    hs_text numbers = hs_text_slice(version, 0, hs_text_find(version, '-'));
    uint64_t release = 0, part;
    for (int i = 0; i < 3; i++) {
        if (!hs_text_number(&part, hs_text_cut(&numbers, '.'), 10) || part > 999)
            return;
        release = release * 1000 + part;
    }
    /* The limit was lifted in the next preview. */
    release -= hs_text_is(version, "1.4.0-alpha01");
    out->version = hs_text_copy(arena, version).data;
    for (size_t i = HS_COUNT(releases); i > 0 && release < releases[i - 1].before; i--)
        out->last_level = releases[i - 1].last_level;
}

static bool has_name(hs_symbols *symbols, hs_texts *names, hs_dex_ref method, hs_text prefix)
{
    hs_art_name_id(names, symbols, method);
    for (size_t i = 0; i < names->count; i++)
        if (hs_text_starts(names->items[i], prefix))
            return true;
    return false;
}

/* Whether the method calls writeProfile, or hands the initializer to androidx.startup. */
static bool starts_installer(const hs_dex *dex, uint32_t method, const hs_bits *writers,
                             uint32_t initializer)
{
    hs_code code = hs_code_of(dex, method);
    for (hs_instruction at; hs_code_next(&at, &code);) {
        if (at.operand == HS_OPERAND_METHOD && hs_bits_has(writers, at.index))
            return true;
        if ((at.opcode == CONST_CLASS || at.opcode == NEW_INSTANCE) && at.index == initializer)
            return true;
    }
    return false;
}

static bool is_called_in(hs_symbols *symbols, uint32_t position)
{
    const hs_dex *dex = hs_app_dex_at(symbols->app, position);
    uint32_t initializer = hs_dex_find_type(dex, HS_TEXT(INITIALIZER));
    hs_bits writers = {0};
    hs_texts names = {0};
    for (uint32_t method = 0; method < dex->methods.count; method++)
        if (has_name(symbols, &names, (hs_dex_ref){position, method},
                     HS_TEXT(LIBRARY "ProfileInstaller;->writeProfile(")))
            hs_bits_add(&writers, symbols->arena, method);
    for (uint32_t method = 0; method < dex->methods.count; method++)
        if (starts_installer(dex, method, &writers, initializer) &&
            !has_name(symbols, &names, (hs_dex_ref){position, method}, HS_TEXT(LIBRARY)))
            return true;
    return false;
}

static hs_installer_state find_state(hs_symbols *symbols, const hs_manifest *manifest)
{
    const hs_app *app = symbols->app;
    bool has_initializer = hs_app_find_class(&(hs_dex_ref){0}, app, HS_TEXT(INITIALIZER));
    bool has_code = has_initializer;
    for (uint32_t i = 0; !has_code && i < app->dexes.count; i++)
        has_code = hs_dex_find_string(hs_app_dex_at(app, i), HS_TEXT(ASSET)).size > 0;
    if (!has_code)
        return HS_INSTALLER_ABSENT;
    if (!manifest)
        return HS_INSTALLER_UNKNOWN;
    if (has_initializer && hs_strings_have(&manifest->initializers,
                                           "androidx.profileinstaller.ProfileInstallerInitializer"))
        return HS_INSTALLER_INITIALIZED;
    for (uint32_t i = 0; i < app->dexes.count; i++)
        if (is_called_in(symbols, i))
            return HS_INSTALLER_CALLED;
    return HS_INSTALLER_IDLE;
}

hs_installer hs_installer_find(hs_symbols *symbols, const hs_dex_source *base,
                               const hs_manifest *manifest)
{
    hs_installer found = {find_state(symbols, manifest), NULL, HS_NONE};
    if (found.state != HS_INSTALLER_ABSENT)
        read_version(&found, symbols->arena, base);
    return found;
}
