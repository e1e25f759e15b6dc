#include "store/git/program/readers.h"

#include "base/file.h"
#include "store/git/command.h"

enum { MOST_HEADER_BYTES = 128 };

typedef struct reader {
    hs_arena *arena; /* NULL while git is not running */
    hs_child *git;
} reader;

typedef struct hs_git_readers {
    reader of_headers, of_contents;
} hs_git_readers;

static void stop(reader *one)
{
    if (one->arena)
        hs_arena_free(one->arena);
    *one = (reader){0};
}

static void stop_both(void *readers)
{
    stop(&((hs_git_readers *)readers)->of_headers);
    stop(&((hs_git_readers *)readers)->of_contents);
}

void hs_git_readers_stop(hs_repository *repository)
{
    if (repository->way->readers)
        stop_both(repository->way->readers);
}

hs_strings hs_git_readers_variables(hs_arena *arena, const hs_repository *repository)
{
    hs_strings variables = {0};
    /* An older git does not know GIT_NO_LAZY_FETCH. */
    HS_PUSH(arena, &variables, "GIT_ALLOW_PROTOCOL=none");
    if (repository->way->history)
        HS_PUSH(arena, &variables,
                hs_format(arena, "GIT_OBJECT_DIRECTORY=%s", repository->way->history));
    return variables;
}

static bool start(reader **out, hs_repository *repository, bool wants_content, hs_error *error)
{
    hs_git_way *way = repository->way;
    if (!way->readers) {
        way->readers = HS_NEW(repository->arena, hs_git_readers, 1);
        hs_arena_defer(repository->arena, stop_both, way->readers);
    }
    reader *one = *out = wants_content ? &way->readers->of_contents : &way->readers->of_headers;
    if (one->arena)
        return true;
    one->arena = hs_arena_new();
    hs_git_command command = {wants_content ? "cat-file --batch" : "cat-file --batch-check",
                              .variables = hs_git_readers_variables(one->arena, repository)};
    if (hs_git_start(&one->git, one->arena, repository, &command, error))
        return true;
    stop(one);
    return false;
}

/* The answer starts with "ID TYPE SIZE\n" or "ID missing\n". */
static bool read_header(hs_git_object *out, hs_child *git, const char *id)
{
    char line[MOST_HEADER_BYTES];
    hs_text rest = {line, 0};
    for (;; rest.size++) {
        if (rest.size == sizeof line || !hs_child_read(&line[rest.size], git, 1))
            return false;
        if (line[rest.size] == '\n')
            break;
    }
    if (!hs_text_is(hs_text_cut(&rest, ' '), id))
        return false;
    if (hs_text_is(rest, "missing"))
        return true;
    out->type = hs_git_type_named(hs_text_cut(&rest, ' '));
    return out->type != HS_GIT_MISSING && hs_text_number(&out->size, rest, 10);
}

static bool read_content(hs_git_object *out, hs_arena *arena, hs_child *git)
{
    size_t size = (size_t)out->size;
    char *content = HS_NEW(arena, char, size + 1);
    if (!hs_child_read(content, git, size + 1) || content[size] != '\n')
        return false;
    content[size] = '\0';
    out->bytes = (hs_bytes){content, size};
    return true;
}

/* Git also answers "missing" for an object that it cannot read, and then complains. */
static bool has_complained(hs_text messages)
{
    while (messages.size) {
        hs_text line = hs_text_cut(&messages, '\n');
        if (hs_text_starts(line, HS_TEXT("error: ")) &&
            !hs_text_contains(line, HS_TEXT("alternate")))
            return true;
    }
    return false;
}

/* Looks at a reader that gave no object. Returns whether that is because there is none. */
static bool check_missing(reader *one, bool has_answered, const hs_repository *repository,
                          const char *id, hs_error *error)
{
    hs_git_result result = {has_answered ? 0 : hs_child_stop(one->git)};
    result.messages = hs_child_take_messages(one->git);
    /* Some versions die where a partial clone may not fetch the object. */
    if (has_answered ? !has_complained(result.messages)
                     : hs_text_contains(result.messages, HS_TEXT("from promisor remote")))
        return true;
    hs_git_fail_with(&result, "read the object", id, error);
    const char *loose = hs_format(one->arena, "%s/%.2s/%s", repository->objects, id, id + 2);
    hs_file file;
    if (result.messages.size && hs_file_read(&file, one->arena, loose, &(hs_error){0}))
        hs_error_set(error, HS_IO, "cannot read the object %s: %s is cut off or damaged", id,
                     loose);
    return false;
}

bool hs_git_readers_read(hs_git_object *out, hs_arena *arena, hs_repository *repository,
                         const char *id, size_t most_bytes, hs_error *error)
{
    reader *one;
    char question[MOST_HEADER_BYTES];
    size_t digits = repository->id_digits;
    *out = (hs_git_object){0};
    if (!start(&one, repository, most_bytes > 0, error))
        return false;
    memcpy(question, id, digits);
    question[digits] = '\n';
    hs_child_send(one->git, (hs_text){question, digits + 1});
    bool has_answered = read_header(out, one->git, id);
    bool has_content = has_answered && out->type != HS_GIT_MISSING && most_bytes > 0;
    bool is_too_large = has_content && out->size > HS_MIN(most_bytes, SIZE_MAX / 2);
    if (has_content && !is_too_large)
        has_answered = read_content(out, arena, one->git);
    bool done = true;
    if (!has_answered || out->type == HS_GIT_MISSING) {
        *out = (hs_git_object){0};
        done = check_missing(one, has_answered, repository, id, error);
    } else if (out->size == 0) {
        out->bytes = HS_TEXT("");
    }
    if (!has_answered || is_too_large || !done)
        stop(one);
    return done;
}
