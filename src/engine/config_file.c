#include "engine/config_file.h"

#include <yaml.h>

#include "base/limits.h"
#include "base/lines.h"
#include "base/path.h"
#include "engine/build.h"
#include "engine/filter.h"
#include "engine/registry.h"
#include "store/store.h"

enum { MOST_MERGES = 64, SCHEMA = 1 };

#define BACKSLASH_HINT "between double quotes a backslash is an escape: use single quotes, or `/`"

typedef struct reader {
    hs_config *config;
    hs_arena *arena;
    const char *folder;
    hs_text text;
    yaml_document_t document;
    size_t weight; /* a lower bound on the size read so far, with aliases written out */
    hs_error *error;
} reader;

/* libyaml may notice a fault only in the line after it. */
static void explain_line(const reader *read, size_t number)
{
    hs_lines lines;
    hs_text line;
    if (!hs_lines_open(&lines, &(hs_file){"", read->text}, &(hs_error){0}))
        return;
    while (lines.number < number && hs_lines_next(&line, &lines)) {
        const char *cause = lines.number + 1 >= number ? hs_line_explain(line, NULL) : NULL;
        if (cause)
            hs_error_set_detail(read->error, "line %zu: %s", lines.number, cause);
    }
}

static bool fail_in(const reader *read, yaml_mark_t mark)
{
    explain_line(read, mark.line + 1);
    return hs_fail_in(read->error, "%s:%zu:%zu", read->config->path, mark.line + 1,
                      mark.column + 1);
}

#define FAIL_AT(read, node, ...)                                                                   \
    (hs_fail((read)->error, HS_USAGE, __VA_ARGS__) || fail_in(read, (node)->start_mark))

bool hs_config_refuse_name(hs_error *error, const char *target)
{
    hs_error_set(error, HS_USAGE, "`%s` cannot name a target", target);
    return hs_hint(error, "start with a letter or digit, and go on with those, `.`, `_` and `-`");
}

static yaml_node_t *node_at(reader *read, int index)
{
    return yaml_document_get_node(&read->document, index);
}

/* "" for a node that is no scalar. */
static const char *text_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool is_null(const yaml_node_t *node)
{
    hs_text text = hs_text_of(text_of(node));
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (text.size == 0 || hs_text_is(text, "~") || hs_text_is(text, "null") ||
            hs_text_is(text, "Null") || hs_text_is(text, "NULL"));
}

static bool weigh(reader *read, const yaml_node_t *node)
{
    read->weight += strlen(text_of(node)) + 1;
    return read->weight <= HS_MAX_CONFIG_BYTES ||
           FAIL_AT(read, node, "with its aliases written out, the file is larger than 1 MiB");
}

typedef struct member {
    const yaml_node_t *key, *value;
} member;

typedef HS_LIST(member) members;

typedef struct listing {
    members *found;
    hs_names keys; /* of those */
    bool takes_merge;
    unsigned merges; /* an alias may lead back to its own mapping */
} listing;

static bool add_members(listing *list, reader *read, const yaml_node_t *node, const char *what);

static bool add_merged(listing *list, reader *read, const yaml_node_t *node, bool takes_list)
{
    if (++list->merges > MOST_MERGES)
        return FAIL_AT(read, node, "`<<` takes in more than %d mappings", MOST_MERGES);
    if (node->type != YAML_SEQUENCE_NODE || !takes_list)
        return add_members(list, read, node, "what `<<` takes");
    for (yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++)
        if (!add_merged(list, read, node_at(read, *item), false))
            return false;
    return true;
}

static bool add_members(listing *list, reader *read, const yaml_node_t *node, const char *what)
{
    if (node->type != YAML_MAPPING_NODE)
        return is_null(node) || FAIL_AT(read, node, "%s must be lines of `key: value`", what);
    hs_names own = {read->arena};
    const yaml_node_t *merged = NULL;
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        member found = {node_at(read, pair->key), node_at(read, pair->value)};
        hs_text key = hs_text_of(text_of(found.key));
        size_t known = own.texts.count, listed = list->keys.texts.count;
        if (found.key->type != YAML_SCALAR_NODE || key.size != found.key->data.scalar.length)
            return FAIL_AT(read, found.key, "a key must be a name");
        if (!weigh(read, found.key))
            return false;
        if (hs_names_add(&own, key) < known)
            return FAIL_AT(read, found.key, "`%s` is there twice", key.data);
        if (list->takes_merge && hs_text_is(key, "<<"))
            merged = found.value;
        else if (hs_names_add(&list->keys, key) == listed)
            HS_PUSH(read->arena, list->found, found);
    }
    return !merged || add_merged(list, read, merged, true);
}

/* A mapping's members, with those of `<<: *other` or `<<: [*a, *b]` for the keys that it lacks. */
static bool list_members(members *out, reader *read, const yaml_node_t *node, const char *what,
                         bool takes_merge)
{
    *out = (members){0};
    return add_members(&(listing){out, {read->arena}, takes_merge}, read, node, what);
}

static bool fail_for_key(reader *read, const yaml_node_t *key, const hs_strings *known)
{
    const char *meant = hs_text_suggest(hs_text_of(text_of(key)), known);
    (void)FAIL_AT(read, key, "unknown key `%s`", text_of(key));
    if (hs_setting_find(hs_text_of(text_of(key))))
        return hs_hint(read->error, "it belongs under `targets:` and a target's name");
    return meant ? hs_hint(read->error, "did you mean `%s`?", meant)
                 : hs_hint(read->error, "a target's keys are the flags of `hotset update --help`");
}

static const char *resolve_value(const reader *read, const hs_option *option, const char *value)
{
    value = hs_option_respell(read->arena, option, value);
    hs_text text = hs_text_of(value);
    bool is_folder =
        option->kind == HS_OPTION_STORE && !hs_text_is(text, "git") && !hs_text_is(text, "none");
    if (option->kind == HS_OPTION_PATH || option->kind == HS_OPTION_PATHS || is_folder)
        return hs_path_join(read->arena, read->folder, value);
    if (option->kind != HS_OPTION_EMITS)
        return value;
    hs_text format = hs_text_cut(&text, '=');
    return hs_format(read->arena, "%.*s=%s", HS_SHOW(format),
                     hs_path_join(read->arena, read->folder, text.data));
}

/* A job would find these too, but could no longer tell the line. */
static bool check_meaning(reader *read, const hs_option *option, const char *value)
{
    if (option->value && strcmp(option->value, "REGEX") == 0)
        return hs_filter_check(read->arena, value, read->error);
    if (option->kind != HS_OPTION_EMITS)
        return true;
    const char *format = hs_text_copy(read->arena, hs_emit_format(value)).data;
    const hs_writer *writer = hs_writer_named(NULL, format);
    return writer || hs_build_find_writer(&writer, &(hs_build){read->arena}, format, read->error);
}

static const char *value_of(const hs_option *option, const yaml_node_t *node)
{
    hs_text text = hs_text_of(is_null(node) ? "" : text_of(node));
    if (option->kind == HS_OPTION_SWITCH && (hs_text_is(text, "True") || hs_text_is(text, "TRUE")))
        return "true";
    if (option->kind == HS_OPTION_SWITCH &&
        (hs_text_is(text, "False") || hs_text_is(text, "FALSE")))
        return "false";
    return text.data;
}

/* `prefix` is the format of a path in `emit: {FORMAT: PATH}`. */
static bool add_value(hs_assignments *keys, reader *read, const hs_option *option,
                      const char *prefix, const yaml_node_t *node)
{
    if (node->type != YAML_SCALAR_NODE)
        return FAIL_AT(read, node, "%s takes one value here, not a list or a mapping",
                       option->name);
    if (!weigh(read, node))
        return false;
    if (strlen(text_of(node)) != node->data.scalar.length)
        return FAIL_AT(read, node, "%s has a NUL character", option->name);
    if (node->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE &&
        strpbrk(text_of(node), "\a\b\t\n\v\f\r\x1b"))
        return FAIL_AT(read, node, "%s has a control character", option->name) ||
               hs_hint(read->error, BACKSLASH_HINT);
    const char *value = hs_format(read->arena, "%s%s", prefix, value_of(option, node));
    if (!hs_option_check(option, value, read->error) || !check_meaning(read, option, value))
        return fail_in(read, node->start_mark);
    HS_PUSH(read->arena, keys, (hs_assignment){option, resolve_value(read, option, value)});
    return true;
}

static bool read_key(hs_assignments *keys, reader *read, member key)
{
    const hs_option *option = hs_setting_find(hs_text_of(text_of(key.key)));
    if (!option) {
        hs_strings known = {0};
        for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++)
            HS_PUSH(read->arena, &known, setting->option.name);
        return fail_for_key(read, key.key, &known);
    }
    if (key.value->type == YAML_MAPPING_NODE && option->kind == HS_OPTION_EMITS) {
        members emits;
        bool is_read = list_members(&emits, read, key.value, option->name, true);
        for (size_t i = 0; is_read && i < emits.count; i++)
            is_read = add_value(keys, read, option,
                                hs_format(read->arena, "%s=", text_of(emits.items[i].key)),
                                emits.items[i].value);
        return is_read;
    }
    if (key.value->type != YAML_SEQUENCE_NODE || !hs_option_is_list(option))
        return add_value(keys, read, option, "", key.value);
    for (yaml_node_item_t *item = key.value->data.sequence.items.start;
         item < key.value->data.sequence.items.top; item++)
        if (!add_value(keys, read, option, "", node_at(read, *item)))
            return false;
    return true;
}

static bool read_targets(reader *read, const yaml_node_t *node)
{
    members targets, keys;
    if (!list_members(&targets, read, node, "`targets`", false))
        return false;
    if (targets.count > HS_MAX_TARGETS)
        return FAIL_AT(read, node, "there are more than 10,000 targets");
    for (size_t i = 0; i < targets.count; i++) {
        hs_config_target target = {hs_format(read->arena, "%s", text_of(targets.items[i].key))};
        if (!hs_store_accepts_name(target.name))
            return hs_config_refuse_name(read->error, target.name) ||
                   fail_in(read, targets.items[i].key->start_mark);
        if (!list_members(&keys, read, targets.items[i].value, "a target", true))
            return false;
        for (size_t k = 0; k < keys.count; k++)
            if (!read_key(&target.keys, read, keys.items[k]))
                return false;
        HS_PUSH(read->arena, &read->config->targets, target);
    }
    return targets.count || FAIL_AT(read, node, "`targets` has no target");
}

static bool read_root(reader *read)
{
    const char *known[] = {"schema", "targets"};
    const yaml_node_t *root = yaml_document_get_root_node(&read->document);
    const yaml_node_t *schema = NULL, *targets = NULL, *unknown = NULL;
    members keys;
    if (!root)
        return hs_fail(read->error, HS_USAGE, "%s is empty", read->config->path) ||
               hs_hint(read->error, "remove it, and `hotset init` writes one");
    if (!list_members(&keys, read, root, "the file", false))
        return false;
    for (size_t i = 0; i < keys.count; i++) {
        if (strcmp(text_of(keys.items[i].key), known[0]) == 0)
            schema = keys.items[i].value;
        else if (strcmp(text_of(keys.items[i].key), known[1]) == 0)
            targets = keys.items[i].value;
        else if (!unknown)
            unknown = keys.items[i].key;
    }
    uint64_t version = 0;
    if (schema && (!hs_text_number(&version, hs_text_of(text_of(schema)), 10) || version != SCHEMA))
        return FAIL_AT(read, schema, "this hotset reads schema %d, not `%s`", SCHEMA,
                       text_of(schema));
    if (unknown)
        return fail_for_key(read, unknown, &(hs_strings){known, HS_COUNT(known)});
    if (!schema || !targets)
        return FAIL_AT(read, root, "`%s` is missing", schema ? "targets:" : "schema: 1");
    return read_targets(read, targets);
}

static bool fail_to_parse(const reader *read, const yaml_parser_t *parser, hs_text text)
{
    yaml_mark_t mark = parser->problem_mark;
    /* The loader does not always say so. */
    if (parser->error == YAML_MEMORY_ERROR || parser->error == YAML_NO_ERROR)
        hs_out_of_memory();
    /* For bad bytes libyaml gives only an offset. */
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++) {
        mark.line += text.data[i] == '\n';
        mark.column = text.data[i] == '\n' ? 0 : mark.column + 1;
    }
    /* Only a duplicate anchor gives a composer error with a context, and libyaml's words for it are
     * hard to read. */
    if (parser->error == YAML_COMPOSER_ERROR && parser->context)
        hs_error_set(read->error, HS_USAGE, "an anchor of this name is there already");
    else
        hs_error_set(read->error, HS_USAGE, "%s%s%s",
                     parser->problem ? parser->problem : "not YAML", parser->context ? " " : "",
                     parser->context ? parser->context : "");
    if (hs_text_search(text, HS_TEXT("\n\t")) < text.size)
        hs_error_set_hint(read->error, "YAML is indented with spaces, never with tabs");
    else if (parser->context && strstr(parser->context, "parsing a quoted scalar"))
        hs_error_set_hint(read->error, BACKSLASH_HINT);
    return fail_in(read, mark);
}

static void start_parser(yaml_parser_t *parser, hs_text text)
{
    if (!yaml_parser_initialize(parser))
        hs_out_of_memory();
    yaml_parser_set_input_string(parser, (const unsigned char *)(text.size ? text.data : ""),
                                 text.size);
}

/* libyaml's time grows with the square of the depth, and of the number of anchors or of %TAGs.
 * What it cannot scan is left to check_syntax. */
static bool check_limits(const reader *read, hs_text text)
{
    yaml_parser_t parser;
    yaml_token_t token;
    start_parser(&parser, text);
    bool is_within = true;
    for (int depth = 0, anchors = 0;
         is_within && yaml_parser_scan(&parser, &token) && token.type;) {
        yaml_token_type_t type = token.type;
        depth +=
            (type == YAML_FLOW_MAPPING_START_TOKEN || type == YAML_FLOW_SEQUENCE_START_TOKEN ||
             type == YAML_BLOCK_MAPPING_START_TOKEN || type == YAML_BLOCK_SEQUENCE_START_TOKEN) -
            (depth && (type == YAML_FLOW_MAPPING_END_TOKEN ||
                       type == YAML_FLOW_SEQUENCE_END_TOKEN || type == YAML_BLOCK_END_TOKEN));
        anchors += type == YAML_ANCHOR_TOKEN;
        const char *excess = depth > HS_MAX_NESTING            ? "this is nested too deeply"
                             : anchors > HS_MAX_CONFIG_ANCHORS ? "there are more than 1,000 anchors"
                             : type == YAML_TAG_DIRECTIVE_TOKEN ? "%TAG has no use here"
                                                                : NULL;
        is_within = !excess || FAIL_AT(read, &token, "%s", excess);
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    return is_within;
}

/* libyaml takes `!word` off the front of a value, and leaves its meaning to us. */
static bool check_tag(const reader *read, const yaml_event_t *event)
{
    const yaml_char_t *tag =
        event->type == YAML_SCALAR_EVENT           ? event->data.scalar.tag
        : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.tag
        : event->type == YAML_MAPPING_START_EVENT  ? event->data.mapping_start.tag
                                                   : NULL;
    if (!tag || hs_text_starts(hs_text_of((const char *)tag), HS_TEXT("tag:yaml.org,2002:")))
        return true;
    return FAIL_AT(read, event, "`%s` is a YAML tag, which hotset does not take",
                   (const char *)tag) ||
           hs_hint(read->error, "put a value that starts with `!` in quotes");
}

/* Finds what is wrong with the YAML itself, so that loading it cannot fail or hang. */
static bool check_syntax(const reader *read, hs_text text)
{
    yaml_parser_t parser;
    start_parser(&parser, text);
    bool is_sound = true;
    for (int documents = 0, type = 0; is_sound && type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        is_sound = yaml_parser_parse(&parser, &event) ? check_tag(read, &event)
                                                      : fail_to_parse(read, &parser, text);
        type = (int)event.type;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (documents > 1)
            is_sound = FAIL_AT(read, &event, "a second document would not be read");
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return is_sound;
}

bool hs_config_read(hs_config *config, const hs_file *file, hs_error *error)
{
    reader read = {config, config->arena, hs_path_folder(config->arena, file->path), file->bytes,
                   .error = error};
    bool is_marked_utf16 = hs_text_starts(file->bytes, HS_TEXT("\xff\xfe")) ||
                           hs_text_starts(file->bytes, HS_TEXT("\xfe\xff")); /* libyaml reads it */
    if (!is_marked_utf16 && !hs_lines_open(&(hs_lines){0}, file, error))
        return false;
    if (file->bytes.size > HS_MAX_CONFIG_BYTES)
        return hs_fail(error, HS_USAGE, "%s is larger than 1 MiB", file->path);
    if (!check_limits(&read, file->bytes) || !check_syntax(&read, file->bytes))
        return false;
    yaml_parser_t parser;
    start_parser(&parser, file->bytes);
    bool is_loaded = yaml_parser_load(&parser, &read.document);
    bool is_read = is_loaded ? read_root(&read) : fail_to_parse(&read, &parser, file->bytes);
    if (is_loaded)
        yaml_document_delete(&read.document);
    yaml_parser_delete(&parser);
    return is_read;
}
