#include "store/history/changeset_text.h"

#include <inttypes.h>

static void write_patch(hs_buffer *out, hs_patch_id id)
{
    hs_buffer_format(out, "%" PRIx64 ",%" PRIx64 ",%" PRIx64, id.paths, id.blobs, id.lines);
}

void hs_changeset_write(hs_buffer *out, const hs_changeset *changeset)
{
    const hs_identity *identity = &changeset->identity;
    hs_buffer_format(out, " commit=%" PRIx64 ",%" PRIx64 ",%" PRIx64 ",%" PRIx64 ",%" PRIx64,
                     (uint64_t)changeset->time, (uint64_t)changeset->author_time, identity->author,
                     identity->message, identity->parents);
    hs_buffer_format(out, ",%" PRIx64 "%s%s%s%s", changeset->branch,
                     changeset->is_empty ? " empty" : "", changeset->is_picked ? " picked" : "",
                     changeset->is_on_trunk ? " trunk" : "", changeset->is_branch ? " forked" : "");
    for (size_t i = 0; i < changeset->merged.count; i++)
        hs_buffer_format(out, " parent=%.*s", HS_SHOW(changeset->merged.items[i]));
    for (size_t i = 0; i < changeset->spans.count; i++) {
        hs_buffer_format(out, " span=%.*s,", HS_SHOW(changeset->spans.items[i].from));
        write_patch(out, changeset->spans.items[i].patch);
    }
    for (size_t i = 0; i < changeset->files.count; i++) {
        hs_buffer_string(out, " file=");
        write_patch(out, changeset->files.items[i]);
    }
    hs_buffer_string(out, changeset->has_all_edits ? " all-edits" : "");
    for (size_t i = 0; i < changeset->sample.count; i++) {
        const hs_line_edit *edit = &changeset->sample.items[i];
        if (i == 0 || edit[-1].path != edit->path)
            hs_buffer_format(out, " edits=%" PRIx64, edit->path);
        hs_buffer_format(out, ",%" PRIx64, edit->hash);
    }
}

static uint64_t take_number(hs_text *list)
{
    uint64_t number;
    return hs_text_number(&number, hs_text_cut(list, ','), 16) ? number : 0;
}

static hs_patch_id read_patch(hs_text list)
{
    hs_patch_id id;
    id.paths = take_number(&list);
    id.blobs = take_number(&list);
    id.lines = take_number(&list);
    return id;
}

hs_changeset hs_changeset_read(hs_arena *arena, hs_text fields)
{
    hs_changeset found = {0};
    while (fields.size) {
        hs_text value = hs_text_cut(&fields, ' '), key = hs_text_cut(&value, '=');
        found.is_empty = found.is_empty || hs_text_is(key, "empty");
        found.is_picked = found.is_picked || hs_text_is(key, "picked");
        found.is_on_trunk = found.is_on_trunk || hs_text_is(key, "trunk");
        found.has_all_edits = found.has_all_edits || hs_text_is(key, "all-edits");
        found.is_branch = found.is_branch || hs_text_is(key, "forked");
        if (hs_text_is(key, "commit")) {
            found.time = (int64_t)(take_number(&value) & INT64_MAX);
            found.author_time = (int64_t)(take_number(&value) & INT64_MAX);
            found.identity.author = take_number(&value);
            found.identity.message = take_number(&value);
            found.identity.parents = take_number(&value);
            found.branch = take_number(&value);
        } else if (hs_text_is(key, "span")) {
            hs_text from = hs_text_cut(&value, ',');
            HS_PUSH(arena, &found.spans, (hs_span){from, read_patch(value)});
        } else if (hs_text_is(key, "parent")) {
            HS_PUSH(arena, &found.merged, value);
        } else if (hs_text_is(key, "edits")) {
            for (uint64_t path = take_number(&value); value.size;)
                HS_PUSH(arena, &found.sample, (hs_line_edit){take_number(&value), path});
        } else if (hs_text_is(key, "file")) {
            HS_PUSH(arena, &found.files, read_patch(value));
        }
    }
    return found;
}
