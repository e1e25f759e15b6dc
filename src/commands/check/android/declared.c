#include "commands/check/android/declared.h"

#include "base/buffer.h"
#include "base/path.h"

#define TRIPLE_QUOTE HS_TEXT("\"\"\"")

/* Of Kotlin's strings inside templates inside strings. */
enum { MOST_NESTING = 32 };

typedef struct scanner {
    hs_text rest;
    bool is_kotlin;
    unsigned nesting;
} scanner;

static hs_text next_token(scanner *scan);

static bool is_letter(char byte)
{
    char lower = (char)(byte | 0x20);
    return (lower >= 'a' && lower <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           byte == '$' || (uint8_t)byte >= 0x80;
}

static bool skip(scanner *scan, const char *prefix)
{
    return hs_text_skip(&scan->rest, hs_text_of(prefix));
}

static void advance(scanner *scan)
{
    scan->rest = hs_text_from(scan->rest, 1);
}

static void skip_comment(scanner *scan)
{
    for (size_t depth = 1; depth && scan->rest.size;) {
        if (skip(scan, "*/"))
            depth--;
        else if (scan->is_kotlin && skip(scan, "/*"))
            depth++;
        else
            advance(scan);
    }
}

static void skip_template(scanner *scan)
{
    scan->nesting++;
    for (size_t depth = 1; depth && scan->rest.size;) {
        hs_text token = next_token(scan);
        depth += hs_text_is(token, "{");
        depth -= hs_text_is(token, "}");
    }
    scan->nesting--;
}

static void skip_quoted(scanner *scan, hs_text quote)
{
    bool has_escapes = quote.size == 1 || !scan->is_kotlin;
    bool has_templates = scan->is_kotlin && quote.data[0] == '"' && scan->nesting < MOST_NESTING;
    while (scan->rest.size && !hs_text_skip(&scan->rest, quote)) {
        if (has_templates && skip(scan, "${")) {
            skip_template(scan);
            continue;
        }
        if (has_escapes)
            skip(scan, "\\");
        advance(scan);
    }
    /* A raw string may end in quotes of its own. */
    while (!has_escapes && skip(scan, "\""))
        continue;
}

static void skip_space(scanner *scan)
{
    while (scan->rest.size) {
        if (skip(scan, "//"))
            hs_text_cut(&scan->rest, '\n');
        else if (skip(scan, "/*"))
            skip_comment(scan);
        else if ((uint8_t)scan->rest.data[0] <= ' ')
            advance(scan);
        else
            return;
    }
}

/* A word, a whole literal or one sign; empty at the end. */
static hs_text next_token(scanner *scan)
{
    skip_space(scan);
    hs_text start = scan->rest;
    if (start.size == 0)
        return start;
    char first = start.data[0];
    if (hs_text_skip(&scan->rest, TRIPLE_QUOTE)) {
        skip_quoted(scan, TRIPLE_QUOTE);
    } else {
        advance(scan);
        if (first == '"' || first == '\'' || first == '`')
            skip_quoted(scan, hs_text_slice(start, 0, 1));
        while (is_letter(first) && scan->rest.size && is_letter(scan->rest.data[0]))
            advance(scan);
    }
    return hs_text_slice(start, 0, start.size - scan->rest.size);
}

static hs_text unquoted(hs_text token)
{
    return token.size < 2 || is_letter(token.data[0]) ? token
                                                      : hs_text_slice(token, 1, token.size - 1);
}

static void read_package(hs_buffer *out, scanner *scan)
{
    do {
        hs_text part = unquoted(next_token(scan));
        hs_buffer_format(out, "%.*s/", HS_SHOW(part));
        skip_space(scan);
    } while (skip(scan, "."));
}

static bool declares(const scanner *scan, hs_text word)
{
    return hs_text_is(word, "class") || hs_text_is(word, "interface") ||
           (scan->is_kotlin ? hs_text_is(word, "object")
                            : hs_text_is(word, "enum") || hs_text_is(word, "record"));
}

/* What `@file:` annotations say of the class that holds a Kotlin file's functions. */
typedef struct facade {
    hs_text name;
    bool is_shared; /* by several files, each with a part of its own */
} facade;

static void read_file_annotation(facade *out, scanner scan, hs_text word)
{
    out->is_shared = out->is_shared || hs_text_is(word, "JvmMultifileClass");
    if (!hs_text_is(word, "JvmName") || !hs_text_is(next_token(&scan), "("))
        return;
    for (hs_text token; (token = next_token(&scan)).size && !hs_text_is(token, ")");)
        out->name = unquoted(token);
}

static hs_text name_facade(hs_arena *arena, const char *path, facade given)
{
    if (given.name.size && !given.is_shared)
        return given.name;
    hs_buffer name = {arena};
    if (given.name.size)
        hs_buffer_format(&name, "%.*s__", HS_SHOW(given.name));
    hs_text stem = hs_path_stem(path);
    for (size_t i = 0; i < stem.size; i++) {
        char byte = stem.data[i];
        if (i == 0 && byte >= '0' && byte <= '9')
            hs_buffer_char(&name, '_');
        if (i == 0 && byte >= 'a' && byte <= 'z')
            byte = (char)(byte - 'a' + 'A');
        hs_buffer_char(&name, (char)(is_letter(byte) ? byte : '_'));
    }
    hs_buffer_string(&name, "Kt");
    return hs_buffer_view(&name);
}

bool hs_declared_is_source(const char *path)
{
    return hs_text_ends(hs_text_of(path), HS_TEXT(".java")) ||
           hs_text_ends(hs_text_of(path), HS_TEXT(".kt"));
}

hs_texts hs_declared_classes(hs_arena *arena, const char *path, hs_text source)
{
    scanner scan = {source, hs_text_ends(hs_text_of(path), HS_TEXT(".kt"))};
    hs_buffer package = {arena};
    hs_texts classes = {0};
    facade file_class = {0};
    size_t depth = 0;
    bool is_in_header = true;
    hs_text_skip(&scan.rest, HS_BYTE_ORDER_MARK);
    for (hs_text before = {0}, token; (token = next_token(&scan)).size; before = token) {
        if (hs_text_is(token, "{") || hs_text_is(token, "(")) {
            depth++;
        } else if (depth) {
            depth -= hs_text_is(token, "}") || hs_text_is(token, ")");
        } else if (is_in_header && hs_text_is(token, "package")) {
            read_package(&package, &scan);
            is_in_header = false;
        } else if (declares(&scan, token) && !hs_text_is(before, ":") && !hs_text_is(before, ".")) {
            scanner ahead = scan;
            hs_text name = unquoted(next_token(&ahead));
            if (name.size && is_letter(name.data[0]))
                HS_PUSH(arena, &classes, name);
            is_in_header = false;
        } else if (is_in_header) {
            read_file_annotation(&file_class, scan, token);
        }
    }
    if (scan.is_kotlin)
        HS_PUSH(arena, &classes, name_facade(arena, path, file_class));
    for (size_t i = 0; i < classes.count; i++)
        classes.items[i] =
            hs_text_of(hs_format(arena, "L%.*s%.*s;", HS_SHOW(package), HS_SHOW(classes.items[i])));
    return classes;
}
