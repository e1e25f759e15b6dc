#include "compat/profman/flags.h"

#include <time.h>

#include "base/process.h"

#define AT(field) offsetof(hs_profman_flags, field)
#define BOOLEAN "true|false"
#define TEST "generate-test-profile"

enum { FIRST_RELEASE = 13, LAST_RELEASE = 16, PERCENT_FROM_14 = 2 };

/* The numbers of a flag whose value is "FD" are descriptors. */
const hs_option hs_profman_options[] = {
    {"android", HS_OPTION_CHOICE, AT(android), "13|14|15|16", "whose behaviour to have (13)"},
    {"profile-file", HS_OPTION_PATHS, AT(profiles), "FILE", "an input"},
    {"profile-file-fd", HS_OPTION_TEXTS, AT(profile_descriptors), "FD", "the same, already open"},
    {"reference-profile-file", HS_OPTION_PATH, AT(reference), "FILE", "the reference, or output"},
    {"reference-profile-file-fd", HS_OPTION_NUMBER, AT(reference_descriptor), "FD",
     "the same, already open"},
    {"apk", HS_OPTION_PATHS, AT(apks), "FILE", "an APK, JAR or dex file"},
    {"apk-fd", HS_OPTION_TEXTS, AT(apk_descriptors), "FD", "the same, already open"},
    {"dex-location", HS_OPTION_TEXTS, AT(job.locations), "PATH", "each APK's place on a device"},

    {"min-new-methods-percent-change", HS_OPTION_PERCENT, AT(job.percents[HS_METHOD]), "P",
     "the growth that calls for a compile (20; from 14, 2)"},
    {"min-new-classes-percent-change", HS_OPTION_PERCENT, AT(job.percents[HS_CLASS]), "P",
     "the same for classes (20; from 14, 2)"},
    {"boot-image-merge", HS_OPTION_SWITCH, AT(job.merges_boot), NULL, "merge boot profiles"},
    {"force-merge", HS_OPTION_SWITCH, AT(job.is_forced), NULL, "always save, and skip bad inputs"},
    {"force-merge-and-analyze", HS_OPTION_SWITCH, AT(job.is_forced_if_changed), NULL,
     "save if anything is new, and skip bad inputs"},

    {"dump-only", HS_OPTION_SWITCH, AT(dumps), NULL, "print all that the profiles hold"},
    {"dump-classes-and-methods", HS_OPTION_SWITCH, AT(dumps_rules), NULL, "print them as rules"},
    {"dump-output-to-fd", HS_OPTION_NUMBER, AT(dump_descriptor), "FD", "where to print"},
    {"create-profile-from", HS_OPTION_PATH, AT(job.rules), "FILE", "make a profile of rules"},
    {"output-profile-type", HS_OPTION_CHOICE, AT(type), "app|boot|bprof", "of that profile (app)"},
    {"record-preloaded-classes-denylist", HS_OPTION_SWITCH, AT(job.records_denylist), NULL,
     "put the denylist in that profile"},
    {"copy-and-update-profile-key", HS_OPTION_SWITCH, AT(updates_keys), NULL,
     "give a profile the keys of the APKs"},

    {"generate-boot-image-profile", HS_OPTION_SWITCH, AT(makes_boot_image), NULL,
     "list what many packages use"},
    {"out-profile-path", HS_OPTION_PATH, AT(job.boot_output), "FILE", "its rules"},
    {"out-preloaded-classes-path", HS_OPTION_PATH, AT(job.preloaded_output), "FILE",
     "its classes to preload"},
    {"method-threshold", HS_OPTION_PERCENT, AT(job.boot.method_threshold), "P",
     "the uses that a method needs (10)"},
    {"class-threshold", HS_OPTION_PERCENT, AT(job.boot.class_threshold), "P", "a class (10)"},
    {"clean-class-threshold", HS_OPTION_PERCENT, AT(job.boot.clean_class_threshold), "P",
     "a class with no static state (5)"},
    {"preloaded-class-threshold", HS_OPTION_PERCENT, AT(job.boot.preloaded_threshold), "P",
     "a class to preload (10)"},
    {"preloaded-classes-denylist", HS_OPTION_PATHS, AT(job.denylists), "FILE",
     "classes never to preload"},
    {"special-package", HS_OPTION_TEXTS, AT(special_packages), "NAME:P",
     "a threshold for what one package uses"},
    {"upgrade-startup-to-hot", HS_OPTION_CHOICE, AT(upgrades_startup), BOOLEAN, "S adds H (true)"},
    {"debug-append-uses", HS_OPTION_CHOICE, AT(appends_uses), BOOLEAN,
     "end each line with its packages (false)"},

    {TEST, HS_OPTION_PATH, AT(job.random_output), "FILE", "make a random profile"},
    {TEST "-num-dex", HS_OPTION_NUMBER, AT(job.random.dex_count), "N", "with no APK (20)"},
    {TEST "-method-percentage", HS_OPTION_NUMBER, AT(job.random.method_percent), "P", "(5)"},
    {TEST "-class-percentage", HS_OPTION_NUMBER, AT(job.random.class_percent), "P", "(5)"},
    {TEST "-seed", HS_OPTION_NUMBER, AT(job.random.seed), "N", "(the clock)"},
    {0},
};

static bool read_number(uint64_t *out, hs_text text)
{
    text = hs_text_trim(text);
    bool is_hex = hs_text_skip(&text, HS_TEXT("0x")) || hs_text_skip(&text, HS_TEXT("0X"));
    if (!is_hex)
        hs_text_skip(&text, HS_TEXT("+"));
    return hs_text_number(out, text, is_hex ? 16 : 10);
}

static const char *read_boolean(const char *value)
{
    static const char *const words[] = {"0", "1", "n", "y", "no", "yes", "off", "on"};
    for (size_t i = 0; i < HS_COUNT(words); i++)
        if (strcmp(value, words[i]) == 0)
            return i % 2 ? "true" : "false";
    return value;
}

/* Respells profman's numbers and booleans as hotset's own options take them. */
static bool check_value(hs_assignment *flag, hs_arena *arena, hs_error *error)
{
    const hs_option *option = flag->option;
    bool is_descriptor = strcmp(option->value, "FD") == 0;
    uint64_t number = UINT64_MAX;
    if (option->kind == HS_OPTION_CHOICE) {
        flag->value = strcmp(option->value, BOOLEAN) == 0 ? read_boolean(flag->value) : flag->value;
        return hs_option_check(option, flag->value, error);
    }
    if (!is_descriptor && option->kind != HS_OPTION_NUMBER && option->kind != HS_OPTION_PERCENT) {
        if (option->kind == HS_OPTION_PATH && !flag->value[0])
            flag->value = NULL;
        return true;
    }
    uint64_t most = option->kind == HS_OPTION_PERCENT            ? 100
                    : is_descriptor                              ? INT32_MAX
                    : option->offset == AT(job.random.dex_count) ? UINT16_MAX
                                                                 : UINT32_MAX;
    if (!read_number(&number, hs_text_of(flag->value)) || number > most)
        return hs_fail(error, HS_USAGE, "--%s takes a number from 0 to %u, not `%s`", option->name,
                       (unsigned)most, flag->value);
    flag->value = hs_format(arena, "%u", (unsigned)number);
    return true;
}

static bool read_flag(hs_assignment *out, hs_arena *arena, const char *argument, hs_error *error)
{
    const char *equals = strchr(argument, '=');
    hs_text rest = hs_text_of(argument), name = hs_text_cut(&rest, '=');
    bool has_dashes = hs_text_skip(&name, HS_TEXT("--"));
    *out = (hs_assignment){hs_option_find(hs_profman_options, name), equals ? equals + 1 : "true"};
    if (!has_dashes || !out->option) {
        hs_strings names = {0};
        for (const hs_option *option = hs_profman_options; option->name; option++)
            HS_PUSH(arena, &names, option->name);
        const char *meant = hs_text_suggest(name, &names);
        hs_error_set(error, HS_USAGE, "unknown argument `%s`", argument);
        return meant && hs_hint(error, "did you mean --%s?", meant);
    }
    if (out->option->kind == HS_OPTION_SWITCH)
        return !equals || hs_fail(error, HS_USAGE, "--%s takes no value", out->option->name);
    if (!equals)
        return hs_fail(error, HS_USAGE, "expected %s=%s", argument, out->option->value);
    return check_value(out, arena, error);
}

static bool add_special_package(hs_profman *job, const char *value, hs_error *error)
{
    hs_text rest = hs_text_of(value), name = hs_text_cut(&rest, ':');
    uint64_t percent;
    if (name.size == 0 || !read_number(&percent, rest) || percent > 100)
        return hs_fail(error, HS_USAGE, "--special-package takes NAME:PERCENT, not `%s`", value);
    HS_PUSH(job->arena, &job->boot.special_packages, (hs_boot_package){name, (uint32_t)percent});
    return true;
}

static hs_handle inherited(hs_arena *arena, uint64_t descriptor)
{
    if (descriptor == HS_NONE)
        return (hs_handle){0};
    return (hs_handle){hs_format(arena, "descriptor %d", (int)descriptor), true, (int)descriptor};
}

static bool fail_for_both(hs_error *error, const char *flag)
{
    return hs_fail(error, HS_USAGE, "give --%s or --%s-fd, not both", flag, flag);
}

static bool list_handles(hs_handles *out, hs_arena *arena, const hs_strings *names,
                         const hs_strings *descriptors)
{
    for (size_t i = 0; i < names->count; i++)
        HS_PUSH(arena, out, (hs_handle){names->items[i]});
    for (size_t i = 0; i < descriptors->count; i++) {
        uint64_t descriptor;
        read_number(&descriptor, hs_text_of(descriptors->items[i]));
        HS_PUSH(arena, out, inherited(arena, descriptor));
    }
    return names->count == 0 || descriptors->count == 0;
}

static bool complete_job(hs_profman_flags *flags, hs_error *error)
{
    hs_profman *job = &flags->job;
    for (size_t kind = 0; kind < HS_KIND_COUNT; kind++)
        if (job->percents[kind] == HS_NONE)
            job->percents[kind] = job->android >= 14 ? PERCENT_FROM_14 : HS_MIN_NEW_PERCENT;
    job->type = strcmp(flags->type, "boot") == 0    ? HS_PROFMAN_BOOT
                : strcmp(flags->type, "bprof") == 0 ? HS_PROFMAN_BPROF
                                                    : HS_PROFMAN_APP;
    job->boot.upgrades_startup = strcmp(flags->upgrades_startup, "true") == 0;
    job->boot.appends_uses = strcmp(flags->appends_uses, "true") == 0;
    job->boot.has_caches = job->android >= 16;
    for (size_t i = 0; i < flags->special_packages.count; i++)
        if (!add_special_package(job, flags->special_packages.items[i], error))
            return false;

    job->dump_output = inherited(job->arena, flags->dump_descriptor);
    job->reference = inherited(job->arena, flags->reference_descriptor);
    if (flags->reference && job->reference.path)
        return fail_for_both(error, "reference-profile-file");
    if (flags->reference)
        job->reference.path = flags->reference;
    if (!list_handles(&job->profiles, job->arena, &flags->profiles, &flags->profile_descriptors))
        return fail_for_both(error, "profile-file");
    return list_handles(&job->apks, job->arena, &flags->apks, &flags->apk_descriptors) ||
           fail_for_both(error, "apk");
}

static hs_profman_flags defaults(hs_arena *arena)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    const char *android = hs_process_variable("HOTSET_PROFMAN_ANDROID");
    return (hs_profman_flags){
        .job = {.arena = arena,
                .android = FIRST_RELEASE,
                .percents = {HS_NONE, HS_NONE},
                .boot = {.method_threshold = 10,
                         .class_threshold = 10,
                         .clean_class_threshold = 5,
                         .preloaded_threshold = 10},
                .random = {5, 5, (uint32_t)(now.tv_sec ^ now.tv_nsec), 20}},
        .android = android ? android : "13",
        .type = "app",
        .upgrades_startup = "true",
        .appends_uses = "false",
        .reference_descriptor = HS_NONE,
        .dump_descriptor = HS_NONE,
    };
}

bool hs_profman_parse(hs_profman_flags *out, hs_arena *arena, const hs_strings *arguments,
                      hs_error *error)
{
    hs_assignments flags = {0};
    bool is_sound = true;
    *out = defaults(arena);
    /* All are read, since a later --android says which exit code a mistake gets. */
    for (size_t i = 0; i < arguments->count; i++) {
        hs_assignment flag;
        hs_error later;
        if (read_flag(&flag, arena, arguments->items[i], is_sound ? error : &later))
            HS_PUSH(arena, &flags, flag);
        else
            is_sound = false;
    }
    hs_assignments_apply(out, arena, &flags);
    uint64_t release;
    if (!hs_text_number(&release, hs_text_of(out->android), 10) || release < FIRST_RELEASE ||
        release > LAST_RELEASE)
        return hs_fail(error, HS_USAGE, "HOTSET_PROFMAN_ANDROID takes 13, 14, 15 or 16, not `%s`",
                       out->android);
    out->job.android = (unsigned)release;
    return is_sound && complete_job(out, error);
}
