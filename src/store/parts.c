#include "store/parts.h"

#include "base/hash.h"
#include "store/entries.h"

const char *const hs_record_part_names[HS_RECORD_PART_COUNT] = {
    [HS_RECORD_JSON] = "record.json",        [HS_RECORD_GONE] = "gone.txt",
    [HS_RECORD_REFERENCE] = "reference.txt", [HS_RECORD_PENDING] = "pending.txt",
    [HS_RECORD_MERGED] = "merged.txt",       [HS_RECORD_OUTLINE] = "outline.bin",
};

static size_t count_lines(const hs_record *record, hs_record_part part)
{
    if (part == HS_RECORD_MERGED)
        return record->merged.count;
    if (part == HS_RECORD_GONE)
        return record->gone.entries.count;
    return (part == HS_RECORD_REFERENCE ? &record->reference : &record->pending)->entries.count;
}

static json_t *describe(const hs_record *record)
{
    json_t *runs = json_array(), *lines = json_object();
    hs_digest outline = hs_digest_of(record->outline);
    for (size_t i = 0; i < record->runs.count; i++) {
        const hs_run *run = &record->runs.items[i];
        json_array_append_new(runs, json_pack("{sosO?}", "digest", hs_json_string(run->digest),
                                              "decision", run->decision));
    }
    for (hs_record_part part = HS_RECORD_JSON + 1; part < HS_RECORD_OUTLINE; part++)
        hs_json_set_count(lines, hs_record_part_names[part], count_lines(record, part));
    return json_pack("{si so so so so so so sO? sO* so}", "format", HS_RECORD_FORMAT, "target",
                     hs_json_string(record->target), "revision", hs_json_string(record->revision),
                     "runtime", hs_json_string(record->runtime), "sequence",
                     hs_json_count(record->sequence), "lines", lines, "outline",
                     hs_json_string(record->outline.size ? outline.hex : NULL), "build",
                     record->build, "receipt", record->receipt, "runs", runs);
}

void hs_record_encode(hs_bytes out[HS_RECORD_PART_COUNT], hs_arena *arena, const hs_record *record)
{
    hs_buffer parts[HS_RECORD_PART_COUNT];
    for (size_t i = 0; i < HS_RECORD_PART_COUNT; i++)
        parts[i] = (hs_buffer){.arena = arena};
    hs_json_write(&parts[HS_RECORD_JSON], hs_json_own(arena, describe(record)));
    hs_entries_write(&parts[HS_RECORD_GONE], &record->gone);
    hs_entries_write(&parts[HS_RECORD_REFERENCE], &record->reference);
    hs_entries_write(&parts[HS_RECORD_PENDING], &record->pending);
    for (size_t i = 0; i < record->merged.count; i++) {
        hs_buffer_escape(&parts[HS_RECORD_MERGED], hs_text_of(record->merged.items[i]));
        hs_buffer_char(&parts[HS_RECORD_MERGED], '\n');
    }
    for (size_t i = 0; i < HS_RECORD_PART_COUNT; i++)
        out[i] = i == HS_RECORD_OUTLINE && record->outline.size ? record->outline
                                                                : hs_buffer_view(&parts[i]);
}

bool hs_record_fail_damaged(const hs_record *record, hs_error *error)
{
    error->status = HS_IO;
    return hs_hint(error, "the record is damaged: remove it with `hotset prune %s --drop %s`",
                   record->target, record->revision);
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
    if (format != HS_RECORD_FORMAT || sequence < 0 || !json_is_array(runs))
        return hs_fail(error, HS_IO, "its format, sequence or runs are not valid");
    if (strcmp(target, out->target) != 0 || strcmp(revision, out->revision) != 0)
        return hs_fail(error, HS_IO, "it is the record of %s at %s", target, revision);
    out->sequence = (uint64_t)sequence;
    out->receipt = json_object_get(root, "receipt");
    if (json_is_null(out->build))
        out->build = NULL;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        hs_run run;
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
        hs_error_set(error, HS_IO, "%s has record format %lld, and this hotset reads format %d",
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
    hs_profile *profile = part == HS_RECORD_REFERENCE ? &out->reference
                          : part == HS_RECORD_GONE    ? &out->gone
                                                      : &out->pending;
    hs_lines lines;
    if (!hs_lines_open(&lines, file, error))
        return false;
    if (file->bytes.size && !hs_text_ends(file->bytes, HS_TEXT("\n")))
        return hs_fail(error, HS_IO, "%s is cut off in its last line", file->path);
    if (!(part == HS_RECORD_MERGED ? read_merged(out, &lines, error)
                                   : hs_entries_read(profile, &lines, error)))
        return false;
    size_t count = count_lines(out, part);
    return json_integer_value(stated) == (json_int_t)count ||
           hs_fail(error, HS_IO, "%s has %s, and record.json says %lld", file->path,
                   hs_format_noun(profile->arena, count, "line"),
                   (long long)json_integer_value(stated));
}

static bool read_outline(hs_record *out, const hs_file *file, const char *digest, hs_error *error)
{
    if (!digest[0])
        return true;
    out->outline = file->bytes;
    return strcmp(hs_digest_of(file->bytes).hex, digest) == 0 ||
           hs_fail(error, HS_IO, "%s is %s", file->path,
                   file->bytes.size ? "not the file that record.json describes"
                                    : "missing or empty");
}

bool hs_record_decode(hs_record *out, const hs_file *parts, size_t count, hs_error *error)
{
    json_t *summary;
    if (!read_json(out, &summary, &parts[HS_RECORD_JSON], error))
        return false;
    const json_t *lines = json_object_get(summary, "lines");
    for (hs_record_part part = HS_RECORD_JSON + 1; part < count; part++)
        if (!(part == HS_RECORD_OUTLINE
                  ? read_outline(out, &parts[part], hs_json_string_at(summary, "outline"), error)
                  : read_list(out, part, &parts[part],
                              json_object_get(lines, hs_record_part_names[part]), error)))
            return hs_record_fail_damaged(out, error);
    return true;
}
