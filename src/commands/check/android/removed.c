#include "commands/check/android/removed.h"

#include "base/bits.h"
#include "base/path.h"
#include "commands/check/android/declared.h"
#include "formats/art/rule_file.h"

/* Source files, and then the classes in them. */
typedef struct sources {
    hs_strings paths;
    hs_texts ids;
    hs_names classes;
    hs_strings class_paths; /* numbered as `classes` */
} sources;

static void add_source(sources *to, const char *path, hs_text id)
{
    HS_PUSH(to->classes.arena, &to->paths, path);
    HS_PUSH(to->classes.arena, &to->ids, id);
}

static bool read_sources(sources *from, const hs_staged *staged, hs_error *error)
{
    hs_texts contents;
    if (!hs_staged_read(&contents, staged, &from->ids, error))
        return false;
    for (size_t i = 0; i < from->paths.count; i++) {
        hs_texts classes =
            hs_declared_classes(staged->arena, from->paths.items[i], contents.items[i]);
        for (size_t c = 0; c < classes.count; c++)
            if (hs_names_add(&from->classes, classes.items[c]) == from->class_paths.count)
                HS_PUSH(staged->arena, &from->class_paths, from->paths.items[i]);
    }
    return true;
}

/* Another flavor or module may declare the same class, in a file that the commit does not touch. */
static void add_same_named(sources *out, const hs_staged *staged, const sources *deleted)
{
    hs_names stems = {staged->arena};
    for (size_t i = 0; i < deleted->class_paths.count; i++) {
        hs_names_add(&stems, hs_path_stem(deleted->class_paths.items[i]));
        hs_names_add(&stems, hs_class_simple_name(deleted->classes.texts.items[i]));
    }
    for (size_t i = 0; i < staged->files.count; i++) {
        const hs_staged_file *file = &staged->files.items[i];
        if (hs_declared_is_source(file->path) &&
            hs_names_find(&stems, hs_path_stem(file->path)) != HS_NONE)
            add_source(out, file->path, file->id);
    }
}

bool hs_removed_find(hs_removed *out, const hs_staged *staged, hs_error *error)
{
    hs_arena *arena = staged->arena;
    sources deleted = {.classes.arena = arena}, written = deleted, same_named = deleted;
    *out = (hs_removed){.names.arena = arena};
    for (size_t i = 0; i < staged->changes.count; i++) {
        const hs_staged_change *change = &staged->changes.items[i];
        if (hs_declared_is_source(change->path) && change->new_id.size)
            add_source(&written, change->path, change->new_id);
        else if (hs_declared_is_source(change->path) && change->old_id.size)
            add_source(&deleted, change->path, change->old_id);
    }
    if (deleted.paths.count == 0)
        return true;
    if (!read_sources(&deleted, staged, error) || !read_sources(&written, staged, error))
        return false;
    add_same_named(&same_named, staged, &deleted);
    if (!read_sources(&same_named, staged, error))
        return false;

    hs_names simple_names = {arena};
    HS_LIST(hs_removed_class) added = {0};
    for (size_t i = 0; i < written.class_paths.count; i++) {
        hs_text class = written.classes.texts.items[i];
        if (hs_names_add(&simple_names, hs_class_simple_name(class)) == added.count)
            HS_PUSH(arena, &added, (hs_removed_class){NULL, written.class_paths.items[i], class});
    }
    for (size_t i = 0; i < deleted.class_paths.count; i++) {
        hs_text class = deleted.classes.texts.items[i];
        if (hs_names_find(&written.classes, class) != HS_NONE ||
            hs_names_find(&same_named.classes, class) != HS_NONE)
            continue;
        uint32_t twin = hs_names_find(&simple_names, hs_class_simple_name(class));
        hs_removed_class removed = twin < added.count ? added.items[twin] : (hs_removed_class){0};
        removed.path = deleted.class_paths.items[i];
        hs_names_add(&out->names, class);
        HS_PUSH(arena, &out->classes, removed);
    }
    return true;
}

/* The removed class that a type is, or is nested in, or HS_NONE. */
static uint32_t find_outer(const hs_removed *removed, hs_text descriptor, hs_buffer *scratch)
{
    hs_text class = hs_descriptor_element(descriptor), package = hs_class_package(class);
    hs_text name = hs_text_from(class, package.size); /* a wildcard may stand for its `;` */
    /* The Compose compiler puts these before the name of a file's class. */
    if (!hs_text_skip(&name, HS_TEXT("ComposableSingletons$")))
        hs_text_skip(&name, HS_TEXT("LiveLiterals$"));
    scratch->size = 0;
    hs_buffer_text(scratch, package);
    hs_buffer_text(
        scratch, hs_text_slice(name, 0, HS_MIN(hs_text_find(name, '$'), hs_text_find(name, ';'))));
    hs_buffer_char(scratch, ';');
    return hs_names_find(&removed->names, hs_buffer_view(scratch));
}

/* A rule is as dead if the class is among its method's parameters as if it is the owner. */
static uint32_t find_in_rule(const hs_removed *removed, const hs_rule *rule, hs_buffer *scratch)
{
    uint32_t found = find_outer(removed, rule->parts.owner, scratch);
    for (hs_text rest = rule->parts.parameters; found == HS_NONE && rest.size;)
        found = find_outer(removed, hs_descriptor_take(&rest), scratch);
    return found == HS_NONE ? find_outer(removed, rule->parts.result, scratch) : found;
}

static void report(hs_findings *findings, const hs_rule_file *rules, const hs_removed *removed,
                   uint32_t number, const hs_bits *lines)
{
    hs_arena *arena = findings->arena;
    const hs_removed_class *class = &removed->classes.items[number];
    size_t count = hs_bits_count(lines);
    const char *change = class->new_path ? hs_format(arena, "moves to %s, where it is %.*s",
                                                     class->new_path, HS_SHOW(class->new_name))
                                         : "deletes";
    const char *text =
        hs_format(arena, "%s %s %.*s of %s, which this commit %s",
                  hs_format_noun(arena, count, "rule"), count == 1 ? "names" : "name",
                  HS_SHOW(removed->names.texts.items[number]), class->path, change);
    hs_finding *finding = hs_findings_add(findings, rules->file.path, hs_bits_next(lines, 0),
                                          HS_ERROR, "removed-source", text);
    finding->nearest = class->new_name;
    HS_EACH_BIT (line, lines) {
        hs_text code = rules->lines.items[line - 1].code;
        hs_findings_add(findings, rules->file.path, line, HS_NOTE, "removed-source",
                        hs_text_copy(arena, code).data)
            ->rule = code;
    }
}

void hs_check_removed(hs_findings *findings, const hs_rule_file *rules, const hs_removed *removed)
{
    hs_buffer scratch = {findings->arena};
    hs_bits *lines = HS_NEW(findings->arena, hs_bits, removed->classes.count);
    for (uint32_t i = 0; removed->classes.count && i < rules->lines.count; i++) {
        const hs_rule *rule = &rules->lines.items[i].rule;
        uint32_t class =
            rule->kind == HS_RULE_NONE ? HS_NONE : find_in_rule(removed, rule, &scratch);
        if (class != HS_NONE)
            hs_bits_add(&lines[class], findings->arena, i + 1);
    }
    for (uint32_t class = 0; class < removed->classes.count; class ++)
        if (hs_bits_any(&lines[class]))
            report(findings, rules, removed, class, &lines[class]);
}
