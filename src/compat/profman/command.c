#include "compat/profman/command.h"
#include "base/outputs.h"
#include "base/spared.h"
#include "compat/profman/flags.h"

enum { USAGE_IN_13 = 1, USAGE_FROM_14 = 100 };

typedef struct mode {
    int (*run)(const hs_profman *job);
    const char *complaint; /* NULL if the command line has what the mode needs */
} mode;

static const char *check_random(const hs_profman *job)
{
    if (job->random.method_percent > 100 || job->random.class_percent > 100)
        return "a percentage of --generate-test-profile is above 100";
    return job->apks.count && !job->locations.count ? "each --apk needs a --dex-location" : NULL;
}

static const char *check_dump(const hs_profman *job)
{
    return job->profiles.count || job->reference.path ? NULL : "there is no profile to dump";
}

static const char *check_create(const hs_profman *job)
{
    if (!job->apks.count || !job->locations.count)
        return "--create-profile-from needs --apk and --dex-location";
    if (!job->reference.path || job->profiles.count)
        return "--create-profile-from writes --reference-profile-file, and takes no --profile-file";
    return NULL;
}

static const char *check_update_keys(const hs_profman *job)
{
    if (job->profiles.count == 1 && job->reference.path && job->apks.count)
        return NULL;
    return "--copy-and-update-profile-key needs one --profile-file, a --reference-profile-file "
           "and an --apk";
}

static const char *check_merge(const hs_profman *job)
{
    if (!job->profiles.count && job->android < 14)
        return "a merge needs a --profile-file";
    if (!job->reference.path)
        return "a merge needs a --reference-profile-file";
    if (job->profiles.count && job->profiles.items->is_descriptor != job->reference.is_descriptor)
        return "a merge takes its profiles and reference all by name or all by descriptor";
    return NULL;
}

/* The first mode that is present wins. */
static mode choose_mode(const hs_profman_flags *flags)
{
    const hs_profman *job = &flags->job;
    if (job->locations.count && job->locations.count != job->apks.count)
        return (mode){NULL, "give one --dex-location for each --apk"};
    if (job->random_output)
        return (mode){hs_profman_randomise, check_random(job)};
    if (flags->dumps || flags->dumps_rules)
        return (mode){flags->dumps ? hs_profman_dump : hs_profman_dump_rules, check_dump(job)};
    if (job->rules)
        return (mode){hs_profman_create, check_create(job)};
    if (flags->makes_boot_image)
        return (mode){hs_profman_boot_image};
    if (flags->updates_keys)
        return (mode){hs_profman_update_keys, check_update_keys(job)};
    return (mode){hs_profman_merge, check_merge(job)};
}

static void spare_named(hs_spared *inputs, const hs_handles *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (!files->items[i].is_descriptor)
            hs_spared_add(inputs, files->items[i].path);
}

/* A merge reads its reference first, and refuses one that is no profile. */
static bool spares_inputs(const hs_profman *job, mode chosen, hs_error *error)
{
    hs_spared inputs = {{job->arena}};
    hs_spared_add(&inputs, job->rules);
    hs_spared_add_all(&inputs, &job->denylists);
    spare_named(&inputs, &job->apks);
    if (chosen.run == hs_profman_create || chosen.run == hs_profman_update_keys)
        return job->reference.is_descriptor || hs_spared_check(&inputs, job->reference.path, error);
    spare_named(&inputs, &job->profiles);
    return hs_spared_check(&inputs, job->random_output, error) &&
           hs_spared_check(&inputs, job->boot_output, error) &&
           hs_spared_check(&inputs, job->preloaded_output, error);
}

static void warn_of_idle_flag(const hs_profman *job, mode chosen)
{
    if (job->records_denylist &&
        (chosen.run != hs_profman_create || job->type == HS_PROFMAN_BPROF || !job->denylists.count))
        hs_warn("--record-preloaded-classes-denylist has no effect: it needs a "
                "--preloaded-classes-denylist, and --create-profile-from for an app or boot "
                "profile");
}

static bool asks_for_help(const hs_strings *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->items[i], "--help") == 0)
            return true;
    return arguments->count == 0;
}

/* As in the original, it goes to standard error and counts as a usage error. */
static void print_help(hs_arena *arena)
{
    const hs_command *command = &hs_profman_command;
    hs_buffer text = {arena};
    hs_buffer_format(&text, "hotset profman: %s\n\nUsage: hotset profman %s\n\n%s\n\nFlags:\n",
                     command->summary, command->usage, command->description);
    for (const hs_option *option = hs_profman_options; option->name; option++) {
        const char *value = option->value ? hs_format(arena, "=%s", option->value) : "";
        hs_buffer_format(&text, "  --%-42s %s\n", hs_format(arena, "%s%s", option->name, value),
                         option->help);
    }
    hs_buffer_format(&text, "\nExample:\n  %s\n", command->example);
    hs_output_tell(hs_buffer_view(&text));
}

static int run(hs_arena *arena, const hs_strings *arguments)
{
    hs_profman_flags flags;
    hs_error error = {0};
    if (hs_profman_parse(&flags, arena, arguments, &error)) {
        mode chosen = choose_mode(&flags);
        if (chosen.complaint) {
            hs_error_set(&error, HS_USAGE, "%s", chosen.complaint);
        } else if (spares_inputs(&flags.job, chosen, &error)) {
            warn_of_idle_flag(&flags.job, chosen);
            return chosen.run(&flags.job);
        }
    }
    if (!error.hint[0])
        hs_error_set_hint(&error, "see `hotset profman --help`");
    if (asks_for_help(arguments))
        print_help(arena);
    else
        hs_error_print(&error);
    return flags.job.android >= 14 ? USAGE_FROM_14 : USAGE_IN_13;
}

const hs_command hs_profman_command = {
    .name = "profman",
    .summary = "Android's profman: merge, dump and create ART profiles",
    .usage = "--FLAG[=VALUE]...",
    .description = "With no flag that names a mode, it merges. Exit codes of a merge: 0 forced;\n"
                   "1 compile; 2 too little is new; 3 bad profile; 4 I/O; 5 cannot open or lock;\n"
                   "6 other version; 7 all empty. A usage error is 1, or 100 from --android=14 on.",
    .example = "hotset profman --profile-file=cur.prof --reference-profile-file=ref.prof",
    .run_drop_in = run,
};
