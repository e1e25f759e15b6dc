/* expandWildcards. A class is known by its path, and is read only if a pattern wants its methods.
 */
#include "base/path.h"
#include "base/sort.h"
#include "compat/profgen/files.h"
#include "compat/profgen/rules.h"
#include "formats/art/class_file.h"
#include "formats/dex/class_file.h"

#define CLASS_ENDING HS_TEXT(".class")

typedef struct class_file {
    const char *path; /* its own, or its JAR's */
    hs_zip *jar;      /* may be NULL */
    const char *entry;
    struct class_file *same_name; /* in an earlier program */
} class_file;

typedef struct program {
    hs_arena *arena;
    hs_candidates candidates;
    HS_LIST(class_file) files; /* numbered as the candidates */
    bool has_failed;
    hs_error *error;
} program;

static void add_class(program *code, class_file file)
{
    hs_text name = hs_text_of(file.entry);
    if (!hs_class_file_is_entry(file.entry))
        return;
    name.size -= CLASS_ENDING.size;
    hs_candidate *class = hs_candidates_add_class(
        &code->candidates, hs_text_of(hs_format(code->arena, "L%.*s;", HS_SHOW(name))));
    size_t number = (size_t)(class - code->candidates.classes.items);
    if (number == code->files.count) {
        HS_PUSH(code->arena, &code->files, file);
        return;
    }
    file.same_name = HS_NEW(code->arena, class_file, 1);
    *file.same_name = code->files.items[number];
    code->files.items[number] = file;
}

static bool add_jar(program *code, const char *path, hs_error *error)
{
    hs_file file;
    hs_zip *jar;
    if (!hs_file_read(&file, code->arena, path, error))
        return false;
    if (!hs_zip_open(&jar, code->arena, file.bytes, error))
        return hs_fail_in(error, "%s", path);
    for (size_t i = 0; i < hs_zip_count(jar); i++)
        add_class(code, (class_file){path, jar, hs_zip_name(jar, i)});
    return true;
}

static bool add_program(program *code, const char *argument, hs_error *error)
{
    hs_text text = hs_text_of(argument);
    size_t colon = hs_text_find_last(text, ':');
    if (hs_text_ends(text, HS_TEXT(".jar")))
        return add_jar(code, argument, error);
    if (!hs_text_ends(text, CLASS_ENDING) || colon == text.size) {
        hs_error_set(error, HS_USAGE, "%s is neither a .jar nor FOLDER:path/Name.class", argument);
        return hs_hint(error, "`hotset profgen print` expands wildcards against an APK");
    }
    const char *entry = hs_path_with_slashes(code->arena, argument + colon + 1);
    const char *folder = colon ? hs_format(code->arena, "%.*s", (int)colon, argument) : ".";
    const char *path = hs_path_join(code->arena, folder, entry);
    add_class(code, (class_file){path, NULL, entry});
    return hs_file_kind_of(path) != HS_FILE_MISSING ||
           hs_fail(error, HS_BAD_INPUT, "cannot find %s", path);
}

static bool read_class(program *code, hs_arena *scratch, hs_text class, const class_file *from)
{
    hs_error *error = code->error;
    hs_file file;
    hs_zip_entry entry;
    if (!from->jar)
        return hs_file_read(&file, scratch, from->path, error) &&
               (hs_class_file_list_methods(&code->candidates, class, file.bytes, error) ||
                hs_fail_in(error, "%s", from->path));
    if (!hs_zip_find(&entry, from->jar, from->entry))
        return hs_fail(error, HS_BAD_INPUT, "%s: cannot read %s", from->path, from->entry);
    if (!hs_zip_read(&file.bytes, scratch, from->jar, &entry, error))
        return hs_fail_in(error, "%s", from->path);
    return hs_class_file_list_methods(&code->candidates, class, file.bytes, error) ||
           hs_fail_in(error, "%s: %s", from->path, from->entry);
}

static void list_methods(hs_candidates *candidates, hs_text class)
{
    program *code = candidates->source;
    for (const class_file *file = &code->files.items[hs_names_find(&candidates->names, class)];
         file && !code->has_failed; file = file->same_name) {
        hs_arena *scratch = hs_arena_new();
        code->has_failed = !read_class(code, scratch, class, file);
        hs_arena_free(scratch);
    }
}

static bool add_matches(hs_profile *into, const hs_profgen *job, const hs_rule_lines *patterns,
                        hs_error *error)
{
    program code = {job->arena, {{job->arena}, list_methods, .source = &code}, .error = error};
    for (size_t i = 0; i < job->programs.count; i++)
        if (!add_program(&code, job->programs.items[i], error))
            return false;
    size_t idle_count = 0;
    for (size_t i = 0; i < patterns->count; i++)
        idle_count += !hs_candidates_choose(&code.candidates, &patterns->items[i].rule);
    if (!code.has_failed && !hs_candidates_check(&code.candidates, error))
        return hs_fail_in(error, "%s", job->profile);
    if (idle_count && !code.has_failed)
        hs_note("%s: no class file has a match for %s", job->profile,
                hs_format_noun(job->arena, idle_count, "wildcard rule"));
    hs_candidates_collect(into, &code.candidates);
    return !code.has_failed;
}

/* By class, then name, parameters and result. A class has only the first, and so comes first. */
static int part_order(const void *left, const void *right)
{
    const hs_method_name *a = &((const hs_rule *)left)->parts;
    const hs_method_name *b = &((const hs_rule *)right)->parts;
    int order = hs_text_compare(a->owner, b->owner);
    order = order ? order : hs_text_compare(a->name, b->name);
    order = order ? order : hs_text_compare(a->parameters, b->parameters);
    return order ? order : hs_text_compare(a->result, b->result);
}

static hs_text spell(hs_arena *arena, const hs_profile *profile)
{
    HS_LIST(hs_rule) rules = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        hs_rule rule = {.flags = entry->flags, .name = entry->name, .parts.owner = entry->name};
        if (entry->kind == HS_METHOD)
            hs_method_name_split(&rule.parts, entry->name);
        HS_PUSH(arena, &rules, rule);
    }
    HS_SORT(&rules, part_order);
    hs_buffer text = {arena};
    for (size_t i = 0; i < rules.count; i++)
        hs_buffer_format(&text, "%s%.*s\n", hs_flags_spell(rules.items[i].flags),
                         HS_SHOW(rules.items[i].name));
    return hs_buffer_view(&text);
}

bool hs_profgen_expand(const hs_profgen *job, hs_error *error)
{
    hs_profgen_rules rules;
    hs_profile profile = {job->arena};
    if (!hs_profgen_rules_open(&rules, job, error))
        return false;
    for (hs_text line; hs_lines_next(&line, &rules.lines);) {
        hs_rule rule;
        if (hs_profgen_rules_take(&rule, &rules, line))
            hs_profile_add(&profile, (hs_entry){rule.name, NULL,
                                                rule.kind == HS_RULE_CLASS ? HS_CLASS : HS_METHOD,
                                                rule.flags});
    }
    return hs_profgen_rules_finish(&rules, error) &&
           add_matches(&profile, job, &rules.patterns, error) &&
           hs_profgen_save(job, spell(job->arena, &profile), error);
}
