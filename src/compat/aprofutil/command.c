/* aprofutil's command line, with the spellings of the Mono.Options library. */
#include "compat/aprofutil/command.h"
#include "base/file.h"
#include "base/outputs.h"
#include "compat/aprofutil/aprofutil.h"

static const char help[] =
    "Usage: aprofutil [OPTION]... FILE...\n"
    "       aprofutil [OPTION]... -p PORT\n"
    "Lists, filters and merges Mono's AOT profiles. With no option but -v, lists all.\n\n"
    "  -a, --all                  list modules, types and methods\n"
    "  -d, --modules              list modules\n"
    "  -t, --types                list types\n"
    "  -m, --methods              list methods\n"
    "  -s, --summary              count them\n"
    "  -o, --output=FILE          write what the filters leave\n"
    "      --filter-module=REGEX  keep only methods of a matching module\n"
    "      --filter-type=REGEX    keep only methods of a matching type\n"
    "      --filter-method=REGEX  keep only methods whose listed line matches\n"
    "      --skip-module=REGEX    drop methods of a matching module\n"
    "      --skip-type=REGEX      drop methods of a matching type\n"
    "      --skip-method=REGEX    drop methods whose listed line matches\n"
    "      --skip-count=N         then drop the first N methods\n"
    "      --take-count=N         and keep N of the rest\n"
    "  -p, --port=PORT            with no FILE, capture the profile from 127.0.0.1\n"
    "  -f, --adb-forward          first forward that port to the Android device\n"
    "  -v, --verbose              print progress\n"
    "  -h, -?, --help             print this\n\n"
    "Example:\n"
    "  aprofutil -s --skip-module=MyApp -o both.aprof startup.aprof checkout.aprof\n";

/* Those before OUTPUT are switches. Runs of three are in the order of hs_part. */
typedef enum option {
    HELP,
    QUESTION,
    VERBOSE,
    ALL,
    MODULES,
    TYPES,
    METHODS,
    SUMMARY,
    ADB_FORWARD,
    OUTPUT,
    PORT,
    SKIP_COUNT,
    TAKE_COUNT,
    FILTER_MODULE,
    FILTER_TYPE,
    FILTER_METHOD,
    SKIP_MODULE,
    SKIP_TYPE,
    SKIP_METHOD,
    NO_OPTION,
} option;

static const struct {
    const char *name;
    char letter;
} spellings[NO_OPTION] = {
    [HELP] = {"help", 'h'},
    [QUESTION] = {"?", '?'},
    [VERBOSE] = {"verbose", 'v'},
    [ALL] = {"all", 'a'},
    [MODULES] = {"modules", 'd'},
    [TYPES] = {"types", 't'},
    [METHODS] = {"methods", 'm'},
    [SUMMARY] = {"summary", 's'},
    [ADB_FORWARD] = {"adb-forward", 'f'},
    [OUTPUT] = {"output", 'o'},
    [PORT] = {"port", 'p'},
    [SKIP_COUNT] = {"skip-count"},
    [TAKE_COUNT] = {"take-count"},
    [FILTER_MODULE] = {"filter-module"},
    [FILTER_TYPE] = {"filter-type"},
    [FILTER_METHOD] = {"filter-method"},
    [SKIP_MODULE] = {"skip-module"},
    [SKIP_TYPE] = {"skip-type"},
    [SKIP_METHOD] = {"skip-method"},
};

typedef struct parser {
    hs_arena *arena;
    const hs_strings *arguments;
    size_t next;
    hs_aprofutil job;
    bool wants_help;
    bool has_option;     /* other than -v */
    const char *unknown; /* looks like an option, and is neither one nor a file */
} parser;

static option find_option(hs_text name)
{
    option found = 0;
    while (found < NO_OPTION && !hs_text_is(name, spellings[found].name) &&
           !(name.size == 1 && name.data[0] == spellings[found].letter))
        found++;
    return found;
}

static void set_switch(parser *parse, option which, bool is_on)
{
    hs_aprofutil *job = &parse->job;
    parse->has_option = parse->has_option || which != VERBOSE;
    if (which == HELP || which == QUESTION)
        parse->wants_help = is_on;
    else if (which == VERBOSE)
        job->is_verbose = is_on;
    else if (which == SUMMARY)
        job->summarises = is_on;
    else if (which == ADB_FORWARD)
        job->uses_adb = is_on;
    for (option part = MODULES; part <= METHODS; part++)
        if (which == part || which == ALL)
            job->lists[part - MODULES] = is_on;
}

/* A negative count is 0. */
static bool set_number(hs_aprofutil *job, option which, const char *value, hs_error *error)
{
    hs_text digits = hs_text_trim(hs_text_of(value));
    bool is_negative = !hs_text_skip(&digits, HS_TEXT("+")) && hs_text_skip(&digits, HS_TEXT("-"));
    uint64_t number;
    bool is_number =
        hs_text_number(&number, digits, 10) && number <= (uint64_t)INT32_MAX + is_negative;
    number = is_negative ? 0 : number;
    if (!is_number || (which == PORT && (number == 0 || number > UINT16_MAX)))
        return hs_fail(error, HS_USAGE, "--%s takes a whole number%s, not `%s`",
                       spellings[which].name, which == PORT ? " from 1 to 65535" : "", value);
    if (which == PORT)
        job->port = (uint16_t)number;
    else
        *(which == SKIP_COUNT ? &job->skip_count : &job->take_count) = (size_t)number;
    return true;
}

/* With no `value`, the next argument is it. */
static bool set_option(parser *parse, option which, const char *value, hs_error *error)
{
    if (which < OUTPUT) {
        set_switch(parse, which, true);
        return true;
    }
    if (!value && (parse->next == parse->arguments->count ||
                   strcmp(parse->arguments->items[parse->next], "--") == 0))
        return hs_fail(error, HS_USAGE, "--%s needs a value", spellings[which].name);
    value = value ? value : parse->arguments->items[parse->next++];
    parse->has_option = true;
    if (which == OUTPUT)
        parse->job.output = value[0] ? value : NULL;
    else if (which >= SKIP_MODULE)
        parse->job.skips[which - SKIP_MODULE] = value;
    else if (which >= FILTER_MODULE)
        parse->job.filters[which - FILTER_MODULE] = value;
    else
        return set_number(&parse->job, which, value, error);
    return true;
}

/* Letters after one dash. The first that takes a value takes the rest. */
static bool take_bundle(parser *parse, const char *argument, hs_error *error)
{
    for (const char *letter = argument + 1; *letter; letter++) {
        option which = find_option((hs_text){letter, 1});
        if (which == NO_OPTION)
            return hs_fail(error, HS_USAGE, "unknown option -%c in %s", *letter, argument);
        if (which >= OUTPUT)
            return set_option(parse, which, letter[1] ? letter + 1 : NULL, error);
        set_switch(parse, which, true);
    }
    return true;
}

static bool take_argument(parser *parse, const char *argument, hs_error *error)
{
    hs_text rest = hs_text_of(argument);
    if (hs_text_skip(&rest, HS_TEXT("--")) || hs_text_skip(&rest, HS_TEXT("-")) ||
        hs_text_skip(&rest, HS_TEXT("/"))) {
        hs_text name = hs_text_slice(rest, 0, strcspn(rest.data, "=:"));
        option which = find_option(name);
        if (which != NO_OPTION)
            return set_option(parse, which,
                              name.size < rest.size ? rest.data + name.size + 1 : NULL, error);
        bool is_on = hs_text_ends(name, HS_TEXT("+"));
        which = find_option(hs_text_slice(name, 0, name.size - 1));
        if (which < OUTPUT && (is_on || hs_text_ends(name, HS_TEXT("-")))) {
            set_switch(parse, which, is_on);
            return true;
        }
        if (argument[0] == '-' &&
            find_option(hs_text_slice(hs_text_of(argument), 1, 2)) != NO_OPTION)
            return take_bundle(parse, argument, error);
        if (!hs_text_has(name, '/') && hs_file_kind_of(argument) == HS_FILE_MISSING)
            parse->unknown = argument;
    }
    HS_PUSH(parse->arena, &parse->job.files, argument);
    return true;
}

static hs_aprofutil_status run_arguments(parser *parse, hs_error *error)
{
    hs_aprofutil *job = &parse->job;
    for (bool takes_options = true; parse->next < parse->arguments->count;) {
        const char *argument = parse->arguments->items[parse->next++];
        if (strcmp(argument, "--") == 0)
            takes_options = false;
        else if (!takes_options)
            HS_PUSH(parse->arena, &job->files, argument);
        else if (!take_argument(parse, argument, error))
            return HS_APROFUTIL_FAILED;
    }
    if (parse->wants_help || parse->arguments->count == 0)
        return hs_output_print(hs_text_of(help), error) ? HS_APROFUTIL_DONE : HS_APROFUTIL_FAILED;
    if (parse->unknown && job->files.count > 1) {
        hs_error_set(error, HS_USAGE, "unknown option %s", parse->unknown);
        return HS_APROFUTIL_USAGE;
    }
    if (job->files.count == 0 && !job->port) {
        hs_error_set(error, HS_USAGE, "give a profile, or the port to capture one from with -p");
        return HS_APROFUTIL_USAGE;
    }
    if (!parse->has_option || parse->arguments->count == 1)
        set_switch(parse, ALL, true);
    return hs_aprofutil_run(job, parse->arena, error);
}

static int run(hs_arena *arena, const hs_strings *arguments)
{
    parser parse = {arena, arguments, .job.take_count = SIZE_MAX};
    hs_error error = {0};
    hs_aprofutil_status status = run_arguments(&parse, &error);
    if (status == HS_APROFUTIL_DONE)
        return 0;
    if (error.status == HS_USAGE)
        hs_error_set_hint(&error, "see `aprofutil --help`");
    hs_error_print(&error);
    return (int)status;
}

const hs_command hs_aprofutil_command = {
    .name = "aprofutil",
    .summary = "stand in for Mono's aprofutil",
    .run_drop_in = run,
};
