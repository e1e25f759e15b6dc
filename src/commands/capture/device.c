#include "commands/capture/device.h"

#include "base/buffer.h"
#include "base/process.h"

#define ACTION "androidx.profileinstaller.action."
#define RECEIVER "androidx.profileinstaller.ProfileInstallReceiver"
#define SAVE_SIGNALLED "12" /* ProfileInstaller's RESULT_SAVE_PROFILE_SIGNALLED */

enum { LEVEL_WITH_ROOT = 28, LEVEL_WITH_DUMP = 33, LEVEL_WITH_NEW_PGREP = 36 };
enum { SAVING_MILLISECONDS = 1000 };

typedef struct device {
    const hs_adb *adb;
    hs_arena *arena;
    const char *package;
    uint64_t level;
    hs_texts apks; /* the base first */
    bool has_sought_root;
    const char *as_root; /* what makes a command root's, once sought; NULL if nothing does */
    hs_buffer rules;
} device;

typedef struct process {
    uint64_t pid;
    hs_text name;
} process;
typedef HS_LIST(process) processes;

static bool read_number(uint64_t *out, const hs_adb_answer *answer)
{
    return answer->lines.count && hs_text_number(out, answer->lines.items[0], 10);
}

static bool seek_root(device *on, hs_error *error)
{
    static const char *const ways[] = {"", "su root "};
    for (size_t i = 0; !on->has_sought_root && !on->as_root && i < HS_COUNT(ways); i++) {
        hs_adb_answer id;
        if (!hs_adb_shell(&id, on->adb, hs_format(on->arena, "%sid", ways[i]), error))
            return false;
        on->as_root = hs_adb_find(&id, "uid=0(").size ? ways[i] : NULL;
    }
    on->has_sought_root = true;
    return true;
}

static bool check_level(device *on, hs_error *error)
{
    hs_adb_answer answer;
    if (!hs_adb_shell(&answer, on->adb, "getprop ro.build.version.sdk", error))
        return false;
    if (!read_number(&on->level, &answer))
        return hs_adb_refuse(&answer, error);
    if (on->level >= LEVEL_WITH_DUMP)
        return true;
    if (on->level >= LEVEL_WITH_ROOT && !seek_root(on, error))
        return false;
    return on->as_root ||
           hs_fail(error, HS_BAD_INPUT, "a device of API level %u gives no profile%s",
                   (unsigned)on->level, on->level >= LEVEL_WITH_ROOT ? " without root" : "") ||
           hs_hint(error, "use level %d or later, or level %d or later after `adb root`",
                   LEVEL_WITH_DUMP, LEVEL_WITH_ROOT);
}

static bool list_apks(device *on, hs_error *error)
{
    hs_adb_answer answer;
    if (!hs_adb_shell(&answer, on->adb, hs_format(on->arena, "pm path %s", on->package), error))
        return false;
    for (size_t i = 0; i < answer.lines.count; i++) {
        hs_text path = answer.lines.items[i];
        if (hs_text_skip(&path, HS_TEXT("package:")))
            HS_PUSH(on->arena, &on->apks, path);
    }
    if (on->apks.count)
        return true;
    if (answer.lines.count || answer.message.size)
        return hs_adb_refuse(&answer, error);
    return hs_fail(error, HS_BAD_INPUT, "%s is not installed on the device", on->package) ||
           hs_hint(error, "`adb shell pm list packages -3` lists the apps that are");
}

static bool list_processes(processes *out, const device *on, hs_error *error)
{
    enum { NO_MATCH = 1 };
    hs_text package = hs_text_of(on->package);
    hs_adb_answer answer;
    if (!hs_adb_shell(&answer, on->adb,
                      hs_format(on->arena, "pgrep -l -f %s%s",
                                on->level >= LEVEL_WITH_NEW_PGREP ? "-a " : "", on->package),
                      error))
        return false;
    for (size_t i = 0; i < answer.lines.count; i++) {
        process found = {.name = answer.lines.items[i]};
        bool has_pid = hs_text_number(&found.pid, hs_text_cut(&found.name, ' '), 10);
        hs_text rest = found.name;
        if (has_pid && hs_text_equal(hs_text_cut(&rest, ':'), package))
            HS_PUSH(on->arena, out, found);
    }
    /* Where the answer tells nothing, the app may well be running. */
    if (!answer.lines.count && (answer.status != NO_MATCH || answer.message.size))
        HS_PUSH(on->arena, out, (process){0, package});
    return true;
}

/* ART saves a profile on SIGUSR1. ProfileInstaller sends that from within the app, and else root
 * can. */
static bool signal_process(bool *is_sent, device *on, const process *app, hs_error *error)
{
    const char *intent =
        hs_text_is(app->name, on->package)
            ? "SAVE_PROFILE"
            : hs_format(on->arena,
                        "BENCHMARK_OPERATION -e EXTRA_BENCHMARK_OPERATION SAVE_PROFILE "
                        "--ei EXTRA_PID %u",
                        (unsigned)app->pid);
    hs_adb_answer answer;
    if (!hs_adb_shell(
            &answer, on->adb,
            hs_format(on->arena, "am broadcast -a " ACTION "%s %s/" RECEIVER, intent, on->package),
            error))
        return false;
    hs_text result = hs_adb_find(&answer, "Broadcast completed: result=");
    *is_sent = hs_text_is(hs_text_cut(&result, ','), SAVE_SIGNALLED);
    if (*is_sent)
        return true;
    if (!seek_root(on, error))
        return false;
    *is_sent = on->as_root != NULL;
    return !*is_sent ||
           (hs_adb_shell(&answer, on->adb,
                         hs_format(on->arena, "%skillall -s SIGUSR1 %s", on->as_root,
                                   hs_adb_quote(on->arena, app->name)),
                         error) &&
            ((answer.status == 0 && !answer.lines.count) || hs_adb_refuse(&answer, error)));
}

static bool save_profiles(device *on, uint32_t wait_seconds, hs_error *error)
{
    processes running = {0};
    size_t saved = 0;
    if (!list_processes(&running, on, error))
        return false;
    if (running.count == 0) {
        hs_warn("%s is not running, so its profile is what Android saved earlier", on->package);
        return true;
    }
    for (uint32_t i = 0; i < wait_seconds; i++)
        hs_process_sleep(1000);
    for (size_t i = 0; i < running.count; i++) {
        bool is_sent;
        if (!signal_process(&is_sent, on, &running.items[i], error))
            return false;
        saved += is_sent;
        if (!is_sent && running.count > 1)
            hs_warn("the process %.*s did not save its profile; that needs a newer "
                    "androidx.profileinstaller, or `adb root`",
                    HS_SHOW(running.items[i].name));
    }
    if (saved == 0)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s did not answer the request to save its profile, so it has no "
                       "ProfileInstaller, or an old one",
                       on->package) ||
               hs_hint(error, "add androidx.profileinstaller 1.3 or later to the app, or run `adb "
                              "root`");
    hs_process_sleep(SAVING_MILLISECONDS);
    return true;
}

/* What Android calls an APK's profile: `primary`, and `maps.split` for split_maps.apk. */
static const char *name_profile(const device *on, size_t apk)
{
    hs_text name = hs_text_before_last(hs_text_after_last(on->apks.items[apk], '/'), '.');
    hs_text_skip(&name, HS_TEXT("split_"));
    return apk ? hs_format(on->arena, "%.*s.split", HS_SHOW(name)) : "primary";
}

/* profman may fail without a word, whether a profile is missing or damaged, so `ls` is asked. */
static bool ask_if_missing(bool *out, const device *on, const char *path, hs_error *error)
{
    hs_adb_answer answer;
    const char *command = hs_format(on->arena, "%sls %s", on->as_root ? on->as_root : "", path);
    if (!hs_adb_shell(&answer, on->adb, command, error))
        return false;
    *out = hs_text_ends(answer.message.size ? answer.message : hs_adb_find(&answer, "ls:"),
                        HS_TEXT("No such file or directory"));
    return true;
}

/* `optional` is the quoted path of the file that the command reads, if that need not exist, as for
 * a split with no code. An old adb shows a failure only by the program's name in its output. */
static bool add_rules(device *on, const char *program, const char *command, const char *optional,
                      hs_error *error)
{
    hs_adb_answer answer;
    if (!hs_adb_shell(&answer, on->adb, command, error))
        return false;
    if (answer.status || answer.message.size || hs_adb_find(&answer, program).size) {
        bool is_missing = false;
        return (!optional || ask_if_missing(&is_missing, on, optional, error)) &&
               (is_missing || hs_adb_refuse(&answer, error));
    }
    /* As in Macrobenchmark, array classes are left out: a baseline profile cannot hold them. */
    for (size_t i = 0; i < answer.lines.count; i++)
        if (!hs_text_starts(answer.lines.items[i], HS_TEXT("[")))
            hs_buffer_line(&on->rules, answer.lines.items[i]);
    return true;
}

static bool dump_by_package_manager(device *on, hs_error *error)
{
    hs_adb_answer answer;
    if (!hs_adb_shell(
            &answer, on->adb,
            hs_format(on->arena, "pm dump-profiles --dump-classes-and-methods %s", on->package),
            error))
        return false;
    /* Android 13 says nothing when all is well. */
    if (answer.status || (answer.lines.count && !hs_adb_find(&answer, "Profile saved to ").size))
        return hs_adb_refuse(&answer, error);
    for (size_t i = 0; i < on->apks.count; i++) {
        const char *path = hs_format(on->arena, "/data/misc/profman/%s-%s.prof.txt", on->package,
                                     name_profile(on, i));
        path = hs_adb_quote(on->arena, hs_text_of(path));
        if (!add_rules(on, "cat:", hs_format(on->arena, "cat %s", path), i ? path : NULL, error) ||
            !hs_adb_shell(&answer, on->adb, hs_format(on->arena, "rm -f %s", path), error))
            return false;
    }
    return true;
}

/* A profile is in `cur` until Android compiles the app, and then in `ref`. */
static bool dump_by_profman(device *on, hs_error *error)
{
    hs_adb_answer answer;
    uint64_t user;
    if (!hs_adb_shell(&answer, on->adb, "am get-current-user", error))
        return false;
    if (!read_number(&user, &answer))
        return hs_adb_refuse(&answer, error);
    const char *folders[] = {"ref", hs_format(on->arena, "cur/%u", (unsigned)user)};
    for (size_t apk = 0; apk < on->apks.count; apk++) {
        for (size_t i = 0; i < HS_COUNT(folders); i++) {
            const char *profile = hs_format(on->arena, "/data/misc/profiles/%s/%s/%s.prof",
                                            folders[i], on->package, name_profile(on, apk));
            profile = hs_adb_quote(on->arena, hs_text_of(profile));
            const char *command = hs_format(
                on->arena, "%sprofman --dump-classes-and-methods --profile-file=%s --apk=%s",
                on->as_root, profile, hs_adb_quote(on->arena, on->apks.items[apk]));
            if (!add_rules(on, "profman", command, profile, error))
                return false;
        }
    }
    return true;
}

bool hs_device_take_rules(hs_text *out, const hs_adb *adb, const char *package,
                          uint32_t wait_seconds, hs_error *error)
{
    device on = {adb, adb->arena, package, .rules.arena = adb->arena};
    if (!check_level(&on, error) || !list_apks(&on, error) ||
        !save_profiles(&on, wait_seconds, error) ||
        !(on.level >= LEVEL_WITH_DUMP ? dump_by_package_manager : dump_by_profman)(&on, error))
        return false;
    *out = hs_buffer_view(&on.rules);
    return out->size ||
           hs_fail(error, HS_BAD_INPUT, "the profile of %s on the device is empty", package) ||
           hs_hint(error, "start the app, use it, and capture while it runs; a debuggable build "
                          "may keep no profile");
}
