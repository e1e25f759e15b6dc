#include "store/parts.h"

#include "base/hash.h"
#include "store/ages.h"
#include "store/entries.h"
#include "store/packed.h"
#include "store/recorded.h"
#include "store/sizes.h"

const char *const hs_record_part_names[HS_RECORD_PART_COUNT] = {
    [HS_RECORD_JSON] = "record.json",
    [HS_RECORD_GONE] = "gone.txt",
    [HS_RECORD_CHANGE_LISTS] = "changes.txt",
    [HS_RECORD_REFERENCE] = "reference.txt",
    [HS_RECORD_PENDING] = "pending.txt",
    [HS_RECORD_MERGED] = "merged.txt",
    [HS_RECORD_OUTLINE] = "outline.bin",
    [HS_RECORD_SIZES] = "sizes.bin",
    [HS_RECORD_AGES] = "ages.bin",
    [HS_RECORD_STARTUP] = "startup.txt",
    [HS_RECORD_STARTUP_PENDING] = "startup-pending.txt",
};

/* NULL for a part that is no list of entries. Like strchr, it serves the writer and the reader. */
static hs_profile *entries_of(const hs_record *record, hs_record_part part)
{
    const hs_profile *lists[HS_RECORD_PART_COUNT] = {
        [HS_RECORD_GONE] = &record->gone,
        [HS_RECORD_REFERENCE] = &record->reference,
        [HS_RECORD_PENDING] = &record->pending,
        [HS_RECORD_STARTUP] = &record->startup.reference,
        [HS_RECORD_STARTUP_PENDING] = &record->startup.pending,
    };
    return (hs_profile *)lists[part];
}

static size_t count_lines(const hs_record *record, hs_record_part part)
{
    return part == HS_RECORD_MERGED ? record->merged.count
                                    : entries_of(record, part)->entries.count;
}

/* Every run repeats what waits for a compile, so only the last few keep their lists. */
static hs_bytes changes_kept(const hs_record *record, size_t run)
{
    return run + HS_MAX_CHANGE_LISTS >= record->runs.count ? record->runs.items[run].changes
                                                           : (hs_bytes){0};
}

static json_t *describe(const hs_record *record, size_t part_count)
{
    json_t *runs = json_array(), *lines = json_object();
    hs_digest outline = hs_digest_of(record->outline);
    for (size_t i = 0; i < record->runs.count; i++) {
        const hs_run *run = &record->runs.items[i];
        hs_bytes changes = changes_kept(record, i);
        json_array_append_new(runs, json_pack("{so sO? so*}", "digest", hs_json_string(run->digest),
                                              "decision", run->decision, "changes",
                                              changes.data ? hs_json_count(changes.size) : NULL));
    }
    for (hs_record_part part = HS_RECORD_JSON + 1; part < part_count; part++)
        if (part == HS_RECORD_MERGED || entries_of(record, part))
            hs_json_set_count(lines, hs_record_part_names[part], count_lines(record, part));
    return json_pack("{si so so so so so* so so sO? sO* so so*}", "format", 1, "target",
                     hs_json_string(record->target), "revision", hs_json_string(record->revision),
                     "runtime", hs_json_string(record->runtime), "sequence",
                     hs_json_count(record->sequence), "written",
                     record->written ? hs_json_count(record->written) : NULL, "lines", lines,
                     "outline", hs_json_string(record->outline.size ? outline.hex : NULL), "build",
                     record->build, "receipt", record->receipt, "runs", runs, "lineage",
                     record->lineage.count ? hs_json_strings(&record->lineage) : NULL);
}

static hs_bytes encode_part(hs_arena *arena, const hs_record *record, hs_record_part part,
                            uint32_t oldest)
{
    hs_buffer out = {arena};
    if (part == HS_RECORD_OUTLINE && record->outline.size)
        return record->outline;
    if (part == HS_RECORD_REFERENCE && record->encoded_reference.size)
        return record->encoded_reference;
    if (part == HS_RECORD_CHANGE_LISTS && record->runs.count == 1 && changes_kept(record, 0).size)
        return changes_kept(record, 0);
    if (part == HS_RECORD_AGES && oldest)
        hs_ages_write(&out, record, oldest);
    if (part == HS_RECORD_SIZES)
        hs_sizes_write(&out, record);
    for (size_t i = 0; part == HS_RECORD_CHANGE_LISTS && i < record->runs.count; i++)
        hs_buffer_text(&out, changes_kept(record, i));
    for (size_t i = 0; part == HS_RECORD_MERGED && i < record->merged.count; i++) {
        hs_buffer_escape(&out, hs_text_of(record->merged.items[i]));
        hs_buffer_char(&out, '\n');
    }
    if (entries_of(record, part))
        hs_entries_write(&out, entries_of(record, part));
    return hs_buffer_view(&out);
}

static void state_digest(json_t *summary, const char *key, hs_bytes content)
{
    if (content.size)
        json_object_set_new(summary, key, json_string(hs_digest_of(content).hex));
}

void hs_record_encode(hs_record_files *out, hs_arena *arena, const hs_record *record,
                      bool compresses)
{
    uint32_t oldest = hs_ages_find_oldest(record);
    bool is_packed = false;
    bool has_startup =
        record->startup.reference.entries.count + record->startup.pending.entries.count;
    *out = (hs_record_files){has_startup ? HS_RECORD_PART_COUNT
                             : oldest    ? HS_RECORD_STARTUP
                                         : HS_RECORD_AGES};
    json_t *summary = hs_json_own(arena, describe(record, out->count));
    if (record->followed.digest)
        json_object_set_new(summary, "followed",
                            json_pack("{so so so sb}", "digest",
                                      hs_json_string(record->followed.digest), "revision",
                                      hs_json_string(record->followed.revision), "unknown",
                                      hs_json_count(record->followed.unknown), "carried",
                                      record->followed.has_carried));
    if (record->followed.digest && record->followed.traces.count)
        json_object_set_new(json_object_get(summary, "followed"), "traces",
                            hs_json_strings(&record->followed.traces));
    memcpy(out->names, hs_record_part_names, sizeof out->names);
    for (hs_record_part part = HS_RECORD_JSON + 1; part < out->count; part++)
        out->contents[part] = encode_part(arena, record, part, oldest);
    state_digest(summary, "changes", out->contents[HS_RECORD_CHANGE_LISTS]);
    state_digest(summary, "sizes", out->contents[HS_RECORD_SIZES]);
    const char *recorded = hs_recorded_write(arena, record);
    if (recorded)
        json_object_set_new(summary, "recorded", json_string(recorded));
    if (oldest)
        json_object_set_new(summary, "ages",
                            json_pack("{so ss}", "oldest", hs_json_count(oldest), "digest",
                                      hs_digest_of(out->contents[HS_RECORD_AGES]).hex));
    for (hs_record_part part = HS_RECORD_JSON + 1; compresses && part < out->count; part++)
        is_packed |= hs_packed_make(&out->names[part], &out->contents[part], arena);
    if (out->count > HS_RECORD_AGES || is_packed)
        hs_json_set_count(summary, "format", 2);
    hs_buffer text = {arena};
    hs_json_write(&text, summary);
    out->contents[HS_RECORD_JSON] = hs_buffer_view(&text);
}

bool hs_record_fail_damaged(const hs_record *record, hs_error *error)
{
    error->status = HS_IO;
    return hs_hint(error, "the record is damaged: remove it with `hotset prune %s --drop %s`",
                   record->target, record->revision);
}

static hs_strings read_strings(hs_arena *arena, const json_t *array)
{
    hs_strings strings = {0};
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            HS_PUSH(arena, &strings, json_string_value(json_array_get(array, i)));
    return strings;
}

static bool read_fields(hs_record *out, json_t *root, hs_error *error)
{
    const char *target, *revision;
    json_int_t format, sequence;
    json_t *lines, *runs;
    json_error_t failure;
    if (json_unpack_ex(root, &failure, 0, "{sI ss ss ss sI so so so}", "format", &format, "target",
                       &target, "revision", &revision, "runtime", &out->runtime, "sequence",
                       &sequence, "lines", &lines, "build", &out->build, "runs", &runs) != 0)
        return hs_fail(error, HS_IO, "%s", failure.text);
    if (format < 1 || sequence < 0 || !json_is_array(runs))
        return hs_fail(error, HS_IO, "its format, sequence or runs are not valid");
    if (strcmp(target, out->target) != 0 || strcmp(revision, out->revision) != 0)
        return hs_fail(error, HS_IO, "it is the record of %s at %s", target, revision);
    out->sequence = (uint64_t)sequence;
    out->written = HS_MIN(hs_json_count_at(root, "written"), INT64_MAX - 1);
    out->receipt = json_object_get(root, "receipt");
    const json_t *followed = json_object_get(root, "followed");
    out->followed = (hs_followed){json_string_value(json_object_get(followed, "digest")),
                                  hs_json_string_at(followed, "revision"),
                                  hs_json_count_at(followed, "unknown"),
                                  json_is_true(json_object_get(followed, "carried"))};
    out->followed.traces = read_strings(out->reference.arena, json_object_get(followed, "traces"));
    out->lineage = read_strings(out->reference.arena, json_object_get(root, "lineage"));
    if (json_is_null(out->build))
        out->build = NULL;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        hs_run run = {0};
        if (json_unpack(json_array_get(runs, i), "{ss so}", "digest", &run.digest, "decision",
                        &run.decision) != 0 ||
            !json_is_object(run.decision))
            return hs_fail(error, HS_IO, "run %zu lacks its digest or decision", i + 1);
        HS_PUSH(out->reference.arena, &out->runs, run);
    }
    return true;
}

static bool read_json(hs_record *out, json_t **summary, const hs_file *file, hs_error *error)
{
    json_t *root;
    if (!hs_json_parse(&root, out->reference.arena, file->bytes, file->path, error))
        return hs_record_fail_damaged(out, error);
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    if (format > HS_RECORD_FORMAT) {
        hs_error_set(error, HS_IO, "%s has record format %lld, and this hotset reads up to %d",
                     file->path, (long long)format, HS_RECORD_FORMAT);
        return hs_hint(error, "a newer hotset wrote it: upgrade this one");
    }
    *summary = root;
    if (read_fields(out, root, error))
        return true;
    hs_error_set_place(error, "%s", file->path);
    return hs_record_fail_damaged(out, error);
}

static bool read_merged(hs_record *out, hs_lines *lines, hs_error *error)
{
    hs_arena *arena = out->reference.arena;
    for (hs_text line; hs_lines_next(&line, lines);) {
        if (!hs_text_unescape(&line, arena, line))
            return hs_fail(error, HS_IO, "%s:%zu: bad escape", lines->path, lines->number);
        if (line.size)
            HS_PUSH(arena, &out->merged, hs_text_copy(arena, line).data);
    }
    return true;
}

static bool read_list(hs_record *out, hs_record_part part, const hs_file *file,
                      const json_t *stated, hs_error *error)
{
    hs_lines lines;
    if (!hs_lines_open(&lines, file, error))
        return false;
    if (file->bytes.size && !hs_text_ends(file->bytes, HS_TEXT("\n")))
        return hs_fail(error, HS_IO, "%s is cut off in its last line", file->path);
    if (!(part == HS_RECORD_MERGED ? read_merged(out, &lines, error)
                                   : hs_entries_read(entries_of(out, part), &lines, error)))
        return false;
    size_t count = count_lines(out, part);
    return json_integer_value(stated) == (json_int_t)count ||
           hs_fail(error, HS_IO, "%s has %s, and record.json says %lld", file->path,
                   hs_format_noun(out->reference.arena, count, "line"),
                   (long long)json_integer_value(stated));
}

static bool check_digest(const hs_file *file, const char *digest, hs_error *error)
{
    return strcmp(hs_digest_of(file->bytes).hex, digest) == 0 ||
           hs_fail(error, HS_IO, "%s is %s", file->path,
                   file->bytes.size ? "not the file that record.json describes"
                                    : "missing or empty");
}

static bool read_outline(hs_record *out, const hs_file *file, const char *digest, hs_error *error)
{
    if (!digest[0])
        return true;
    out->outline = file->bytes;
    return check_digest(file, digest, error);
}

/* The file is the runs' lists, one after another. */
static bool read_change_lists(hs_record *out, const hs_file *file, const json_t *summary,
                              hs_error *error)
{
    const char *digest = hs_json_string_at(summary, "changes");
    hs_bytes rest = digest[0] ? file->bytes : HS_TEXT("");
    if (digest[0] && !check_digest(file, digest, error))
        return false;
    for (size_t i = 0; i < out->runs.count; i++) {
        const json_t *run = json_array_get(json_object_get(summary, "runs"), i);
        size_t size = (size_t)HS_MIN(hs_json_count_at(run, "changes"), rest.size);
        if (json_object_get(run, "changes"))
            out->runs.items[i].changes = hs_text_slice(rest, 0, size);
        rest = hs_text_from(rest, size);
    }
    return true;
}

static bool read_sizes(hs_record *out, const hs_file *file, const char *digest, hs_error *error)
{
    return !digest[0] || (check_digest(file, digest, error) && hs_sizes_read(out, file, error));
}

static bool read_ages(hs_record *out, const hs_file *file, const json_t *stated, hs_error *error)
{
    if (!stated && !file->bytes.size)
        return true;
    json_int_t oldest = json_integer_value(json_object_get(stated, "oldest"));
    if (oldest < 1 || oldest > UINT32_MAX)
        return hs_fail(error, HS_IO, "record.json states no valid oldest age for %s", file->path);
    return check_digest(file, hs_json_string_at(stated, "digest"), error) &&
           hs_ages_read(out, file, (uint32_t)oldest, error);
}

static bool read_part(hs_record *out, hs_record_part part, hs_file file, const json_t *summary,
                      hs_error *error)
{
    if (!hs_packed_open(&file, hs_record_arena_of(out, part), error))
        return false;
    if (part == HS_RECORD_OUTLINE)
        return read_outline(out, &file, hs_json_string_at(summary, "outline"), error);
    if (part == HS_RECORD_CHANGE_LISTS)
        return read_change_lists(out, &file, summary, error);
    if (part == HS_RECORD_SIZES)
        return read_sizes(out, &file, hs_json_string_at(summary, "sizes"), error);
    if (part == HS_RECORD_AGES)
        return read_ages(out, &file, json_object_get(summary, "ages"), error);
    const json_t *lines = json_object_get(summary, "lines");
    return read_list(out, part, &file, json_object_get(lines, hs_record_part_names[part]), error);
}

bool hs_record_decode(hs_record *out, const hs_file *parts, size_t count, hs_error *error)
{
    json_t *summary = NULL;
    if (!read_json(out, &summary, &parts[HS_RECORD_JSON], error))
        return false;
    for (hs_record_part part = HS_RECORD_JSON + 1; part < count; part++)
        if (part != HS_RECORD_AGES && !read_part(out, part, parts[part], summary, error))
            return hs_record_fail_damaged(out, error);
    if (!hs_recorded_read(out, hs_json_string_at(summary, "recorded"), error))
        return hs_record_fail_damaged(out, error);
    /* The ages are those of all the lists, so they come last. */
    return count <= HS_RECORD_AGES ||
           read_part(out, HS_RECORD_AGES, parts[HS_RECORD_AGES], summary, error) ||
           hs_record_fail_damaged(out, error);
}
