/* profgen's commands, run as hotset's own once their arguments are respelled. */
#include <ctype.h>

#include "base/path.h"
#include "base/spared.h"
#include "compat/profgen/command.h"
#include "compat/profgen/profgen.h"

enum { FAILED = 1, BAD_RULES = 255 };

typedef struct flags {
    hs_profgen job;
    const char *format;
    bool is_strict; /* accepted and ignored, since hotset is always strict */
} flags;

#define AT(field) offsetof(flags, field)
#define RULES "profile", HS_OPTION_PATH, AT(job.profile), "RULES", "the rules", 'p'
#define APK "apk", HS_OPTION_PATH, AT(job.apk), "APK", "the app, as an APK, bundle or dex file", 'a'
#define MAP "map", HS_OPTION_PATH, AT(job.mapping), "MAPPING", "its R8 or ProGuard mapping", 'm'
#define OUTPUT(value, help) "output", HS_OPTION_PATH, AT(job.output), value, help, 'o'
#define FORMAT                                                                                     \
    "profile-format", HS_OPTION_CHOICE, AT(format),                                                \
        "v0_0_1_n|v0_0_5_o|v0_0_9_omr1|v0_1_0_p|v0_1_5_s", "the version (v0_1_0_p); also -pf"

static const hs_option bin_options[] = {
    {APK},
    {OUTPUT("PROF", "the profile to write")},
    {MAP},
    {"output-meta", HS_OPTION_PATH, AT(job.metadata_output), "PROFM", "its metadata; also -om"},
    {FORMAT},
    {0},
};
static const hs_option dump_options[] = {
    {"profile", HS_OPTION_PATH, AT(job.profile), "PROF", "a profile of any version, or a .dm", 'p'},
    {APK},
    {OUTPUT("RULES", "the rules to write")},
    {MAP},
    {"strict", HS_OPTION_SWITCH, AT(is_strict), NULL, "refuse another build; always on", 's'},
    {0},
};
static const hs_option expand_options[] = {{RULES}, {OUTPUT("RULES", "the rules to write")}, {0}};
static const hs_option extract_options[] = {
    {APK},
    {"output-dex-metadata", HS_OPTION_PATH, AT(job.output), "DM", "the archive; also -odm"},
    {FORMAT},
    {0},
};
static const hs_option print_options[] = {{RULES}, {APK}, {MAP}, {0}};

static bool is_required(const hs_option *option)
{
    return option->offset == AT(job.profile) || option->offset == AT(job.apk) ||
           option->offset == AT(job.output);
}

/* `v0_1_5_s` is 015. */
static hs_art_version version_of(const char *format)
{
    return format ? (hs_art_version)((format[3] - '0') * 10 + format[5] - '0') : HS_ART_010;
}

/* Only expandWildcards writes what it reads, rules, so only it may work in place. */
static bool check_outputs(const hs_profgen *job, hs_error *error)
{
    if (hs_path_is_same(job->arena, job->output, job->metadata_output) &&
        hs_file_kind_of(job->output) != HS_FILE_STREAM)
        return hs_fail(error, HS_USAGE, "%s would be written twice", job->output);
    hs_spared inputs = {{job->arena}};
    hs_spared_add(&inputs, job->apk);
    hs_spared_add(&inputs, job->mapping);
    hs_spared_add_all(&inputs, &job->programs);
    if (!job->programs.count)
        hs_spared_add(&inputs, job->profile);
    return hs_spared_check(&inputs, job->output, error) &&
           hs_spared_check(&inputs, job->metadata_output, error);
}

static bool run_job(hs_call *call, bool (*job)(const hs_profgen *, hs_error *), hs_error *error)
{
    flags *given = call->options;
    given->job.arena = call->arena;
    given->job.version = version_of(given->format);
    if (given->job.profile)
        given->job.programs = call->operands;
    else if (call->operands.count)
        given->job.profile = call->operands.items[0];
    return check_outputs(&given->job, error) && job(&given->job, error);
}

#define RUN(job)                                                                                   \
    static bool run_##job(hs_call *call, hs_error *error)                                          \
    {                                                                                              \
        return run_job(call, hs_profgen_##job, error);                                             \
    }
RUN(compile)
RUN(validate)
RUN(dump)
RUN(expand)
RUN(extract)
RUN(print)

static const hs_command *const commands[] = {
    &(hs_command){
        .name = "bin",
        .summary = "compile rules into a binary profile",
        .usage = "RULES -a APK -o PROF [-m MAPPING] [-om PROFM] [-pf FORMAT]",
        .example = "hotset profgen bin baseline-prof.txt -a app.apk -o baseline.prof",
        .least_operands = 1,
        .most_operands = 1,
        .options = bin_options,
        .options_size = sizeof(flags),
        .run = run_compile,
    },
    &(hs_command){
        .name = "validate",
        .summary = "show each bad line of a file of rules",
        .usage = "RULES",
        .example = "hotset profgen validate baseline-prof.txt",
        .least_operands = 1,
        .most_operands = 1,
        .options_size = sizeof(flags),
        .run = run_validate,
    },
    &(hs_command){
        .name = "dumpProfile",
        .summary = "turn a binary profile into rules",
        .usage = "-p PROF -a APK -o RULES [-m MAPPING]",
        .example = "hotset profgen dumpProfile -p baseline.prof -a app.apk -o rules.txt",
        .options = dump_options,
        .options_size = sizeof(flags),
        .run = run_dump,
    },
    &(hs_command){
        .name = "expandWildcards",
        .summary = "replace wildcards by what they match in class files",
        .usage = "-p RULES -o RULES PROGRAM...",
        .description = "A PROGRAM is a .jar, or FOLDER:path/Name.class.",
        .example = "hotset profgen expandWildcards -p baseline-prof.txt -o exact.txt classes.jar",
        .least_operands = 1,
        .most_operands = HS_ANY_NUMBER,
        .options = expand_options,
        .options_size = sizeof(flags),
        .run = run_expand,
    },
    &(hs_command){
        .name = "extractProfile",
        .summary = "make a .dm archive of the profile that an app embeds",
        .usage = "-a APK -odm DM [-pf FORMAT]",
        .example = "hotset profgen extractProfile -a app.apk -odm app.dm -pf v0_1_5_s",
        .options = extract_options,
        .options_size = sizeof(flags),
        .run = run_extract,
    },
    &(hs_command){
        .name = "print",
        .summary = "print what rules match in an app",
        .usage = "-p RULES -a APK [-m MAPPING]",
        .example = "hotset profgen print -p baseline-prof.txt -a app.apk",
        .options = print_options,
        .options_size = sizeof(flags),
        .run = run_print,
    },
    NULL,
};

#define SUMMARY "Android's profgen: compile, dump and expand baseline profiles"

static const hs_command group = {
    .name = "profgen",
    .summary = SUMMARY,
    .description = "Exit codes: 0 done; 255 the rules have errors; 1 any other failure.",
    .example = "hotset profgen bin baseline-prof.txt --apk app.apk --output baseline.prof",
    .commands = commands,
};

/* The short form of `--output-meta` is `-om`: the first letter of each word. */
static bool is_named(const hs_option *option, const char *argument)
{
    hs_text flag = hs_text_from(hs_text_of(argument), 1);
    if (hs_text_skip(&flag, HS_TEXT("-")))
        return hs_text_is(flag, option->name);
    for (hs_text words = hs_text_of(option->name); words.size;)
        if (!hs_text_skip(&flag, hs_text_slice(hs_text_cut(&words, '-'), 0, 1)))
            return false;
    return flag.size == 0;
}

static const char *respell_flag(hs_arena *arena, const hs_option *option, const char *value)
{
    hs_buffer flag = {arena};
    hs_buffer_format(&flag, "--%s=%s%c", option->name, value, '\0');
    for (size_t i = 0; option->kind == HS_OPTION_CHOICE && i < flag.size; i++)
        flag.data[i] = (char)tolower((uint8_t)flag.data[i]);
    return flag.data;
}

/* Checks what only profgen demands, and leaves the rest to hs_command_run. */
static bool respell(hs_strings *out, hs_arena *arena, const hs_option *options,
                    const hs_strings *arguments, hs_error *error)
{
    unsigned given = 0; /* a bit for each option */
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        const hs_option *option = options;
        while (option->name && !(argument[0] == '-' && is_named(option, argument)))
            option++;
        if (argument[0] == '-' && strchr(argument, '='))
            return hs_fail(error, HS_USAGE, "%s: a value is the next word, with no `=`", argument);
        if (!option->name) {
            HS_PUSH(arena, out, argument);
            continue;
        }
        if (given >> (option - options) & 1)
            return hs_fail(error, HS_USAGE, "--%s is given twice", option->name);
        if (option->value && i + 1 == arguments->count)
            return hs_fail(error, HS_USAGE, "%s needs a value: %s", argument, option->value);
        given |= 1U << (option - options);
        HS_PUSH(arena, out,
                respell_flag(arena, option, option->value ? arguments->items[++i] : "true"));
    }
    for (const hs_option *option = options; option->name; option++)
        if (is_required(option) && !(given >> (option - options) & 1))
            return hs_fail(error, HS_USAGE, "--%s is missing", option->name);
    return true;
}

/* NULL if there is nothing to respell, as when help is asked for. */
static const hs_option *find_options(const hs_strings *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (strcmp(arguments->items[i], "--help") == 0 || strcmp(arguments->items[i], "-h") == 0)
            return NULL;
    for (const hs_command *const *command = commands; *command && arguments->count; command++)
        if (strcmp(arguments->items[0], (*command)->name) == 0)
            return (*command)->options;
    return NULL;
}

static int run(hs_arena *arena, const hs_strings *arguments)
{
    const hs_option *options = find_options(arguments);
    hs_strings respelled = {0};
    hs_error error = {0};
    if (arguments->count == 0)
        HS_PUSH(arena, &respelled, "--help");
    if (options && !respell(&respelled, arena, options, arguments, &error)) {
        hs_error_set_hint(&error, "see `hotset profgen %s --help`", arguments->items[0]);
        hs_error_print(&error);
        return FAILED;
    }
    int status =
        hs_command_run(&group, arena, "hotset profgen", respelled.count ? &respelled : arguments);
    return status == HS_OK ? 0 : status == HS_FINDINGS ? BAD_RULES : FAILED;
}

const hs_command hs_profgen_command = {.name = "profgen", .summary = SUMMARY, .run_drop_in = run};
