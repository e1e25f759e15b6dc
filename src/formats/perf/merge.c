#include "formats/perf/merge.h"

#include "base/sort.h"
#include "formats/perf/limits.h"
#include "formats/perf/sample.h"
#include "formats/perf/unite.h"
#include "formats/perf/writer.h"

/* A property that all the recordings must share. The names and the order are simpleperf's. */
typedef struct trait {
    const char *name;
    hs_text (*read)(const struct trait *, hs_arena *, const hs_perf_recording *);
    const char *meta_key;
    hs_perf_feature feature;
} trait;

static hs_text read_feature(const trait *self, hs_arena *arena, const hs_perf_recording *recording)
{
    (void)arena;
    return hs_perf_feature_text(recording, self->feature);
}

/* The lines of a value are in no order. */
static hs_text read_meta(const trait *self, hs_arena *arena, const hs_perf_recording *recording)
{
    hs_texts lines = {0};
    for (hs_text rest = hs_perf_meta(recording, self->meta_key); rest.size;)
        HS_PUSH(arena, &lines, hs_text_cut(&rest, '\n'));
    HS_SORT_TEXTS(&lines);
    hs_buffer joined = {arena};
    for (size_t i = 0; i < lines.count; i++)
        hs_buffer_format(&joined, "%s%.*s", i ? ";" : "", HS_SHOW(lines.items[i]));
    return hs_buffer_view(&joined);
}

/* `file` counts as `file2`, which it becomes. */
static bool has_feature(const hs_perf_recording *recording, size_t id)
{
    return id != HS_PERF_FILE && (recording->has_feature[id] ||
                                  (id == HS_PERF_FILE2 && recording->has_feature[HS_PERF_FILE]));
}

static hs_text list_features(const trait *self, hs_arena *arena, const hs_perf_recording *recording)
{
    (void)self;
    hs_buffer list = {arena};
    for (size_t id = 0; id < HS_PERF_FEATURE_COUNT; id++)
        if (has_feature(recording, id))
            hs_buffer_format(&list, "%s%zu", list.size ? "," : "", id);
    return hs_buffer_view(&list);
}

static const trait traits[] = {
    {"arch", read_feature, .feature = HS_PERF_ARCH},
    {"kernel_version", read_feature, .feature = HS_PERF_KERNEL_VERSION},
    {"simpleperf_version", read_meta, "simpleperf_version"},
    {"trace_offcpu", read_meta, "trace_offcpu"},
    {"event_types", read_meta, "event_type_info"},
    {"android_device", read_meta, "product_props"},
    {"android_version", read_meta, "android_version"},
    {"app_package_name", read_meta, "app_package_name"},
    {"clockid", read_meta, "clockid"},
    {"used_features", list_features},
};

/* An attr's size depends on the version, and fields that a version lacks count as zero. */
static hs_bytes without_padding(hs_bytes attr)
{
    while (attr.size && attr.data[attr.size - 1] == 0)
        attr.size--;
    return attr;
}

static bool events_agree(const hs_perf_recording *a, const hs_perf_recording *b)
{
    bool agree = a->events.count == b->events.count;
    for (size_t i = 0; agree && i < a->events.count; i++)
        agree = hs_text_equal(without_padding(a->events.items[i].attr),
                              without_padding(b->events.items[i].attr));
    return agree;
}

static bool check_pair(hs_arena *arena, const hs_perf_recording *a, const hs_perf_recording *b,
                       hs_error *error)
{
    const char *cause = events_agree(a, b) ? NULL : "recording different event types";
    for (const trait *each = traits; each < traits + HS_COUNT(traits); each++) {
        hs_text of_a = each->read(each, arena, a), of_b = each->read(each, arena, b);
        if (!hs_text_equal(of_a, of_b)) {
            cause = hs_format(arena, "%s difference: %.*s vs %.*s", each->name, HS_SHOW(of_a),
                              HS_SHOW(of_b));
            break;
        }
    }
    if (!cause)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s and %s are not mergeable for %s", a->file->path,
                 b->file->path, cause);
    return hs_hint(error, "`hotset update` and `hotset convert` take any mix of recordings");
}

/* The header has only the first recording's ids. A record announces those of each later one. */
static void announce_ids(hs_perf_writer *writer, const hs_perf_ids *before,
                         const hs_perf_recording *recording)
{
    const size_t word = sizeof(uint64_t);
    hs_buffer pairs = {writer->out.arena}, record = {writer->out.arena};
    for (size_t event = 0; event < recording->events.count; event++) {
        for (hs_cursor in = hs_cursor_of(recording->events.items[event].ids);
             hs_cursor_left(&in);) {
            hs_bytes id = hs_cursor_text(&in, word);
            if (hs_perf_ids_find(before, id) != event) {
                hs_buffer_uint(&pairs, event, word);
                hs_buffer_text(&pairs, id);
            }
        }
    }
    if (pairs.size == 0)
        return;
    hs_perf_write_record_header(&record, HS_PERF_EVENT_IDS, word + pairs.size);
    hs_buffer_uint(&record, pairs.size / (2 * word), word);
    hs_buffer_text(&record, hs_buffer_view(&pairs));
    hs_perf_writer_add(writer, HS_PERF_EVENT_IDS, hs_buffer_view(&record));
}

/* Updates `ids` to their state at the end of the recording. */
static bool copy_records(hs_perf_writer *writer, hs_perf_ids *ids, hs_error *error)
{
    const hs_file *file = ids->recording->file;
    hs_arena *scratch = hs_arena_new();
    hs_perf_records records = hs_perf_records_of(scratch, ids->recording);
    for (hs_perf_record record = {0}; hs_perf_records_next(&record, &records);) {
        if (record.type == HS_PERF_EVENT_IDS)
            hs_perf_ids_amend(ids, &record.body);
        if (hs_cursor_require(&record.body,
                              writer->out.size + record.bytes.size <= HS_PERF_MAX_MERGED_BYTES,
                              "it takes the merged recording over the limit of its size"))
            hs_perf_writer_add(writer, record.type, record.bytes);
    }
    hs_file_evict(file, 0, file->bytes.size);
    hs_arena_free(scratch);
    return hs_perf_records_check(&records, error) || hs_fail_in(error, "%s", file->path);
}

static bool merge_feature(hs_perf_sections *out, hs_arena *arena, size_t id,
                          const hs_perf_recording *recordings, size_t count, hs_error *error)
{
    hs_perf_section section = {id, recordings[0].features[id].bytes};
    bool done = true;
    switch (id) {
    case HS_PERF_KERNEL_VERSION:
    case HS_PERF_ARCH:
    case HS_PERF_COMMAND_LINE:
    case HS_PERF_BRANCH_STACK:
    case HS_PERF_META_INFO:
        break;
    case HS_PERF_BUILD_IDS:
        done = hs_perf_unite_build_ids(&section.body, arena, recordings, count, error);
        break;
    case HS_PERF_FILE:
    case HS_PERF_FILE2:
        if (id == HS_PERF_FILE2 && recordings[0].has_feature[HS_PERF_FILE])
            return true;
        section.feature = HS_PERF_FILE2;
        done = hs_perf_unite_files(&section.body, arena, recordings, count, error);
        break;
    case HS_PERF_AUXTRACE:
        return hs_fail(error, HS_BAD_INPUT, "%s has a hardware trace, which cannot be merged",
                       recordings[0].file->path);
    default:
        hs_warn("feature %zu cannot be merged, and is left out", id);
        return true;
    }
    HS_PUSH(arena, out, section);
    return done;
}

bool hs_perf_merge(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                   size_t count, hs_error *error)
{
    for (size_t i = 1; i < count; i++)
        if (!check_pair(arena, &recordings[0], &recordings[i], error))
            return false;
    hs_perf_sections sections = {0};
    for (size_t id = 0; id < HS_PERF_FEATURE_COUNT; id++)
        if (recordings[0].has_feature[id] &&
            !merge_feature(&sections, arena, id, recordings, count, error))
            return false;

    hs_perf_writer writer = hs_perf_writer_start(arena, recordings);
    for (size_t i = 0; i < count; i++) {
        hs_perf_ids ids = hs_perf_ids_of(arena, &recordings[i]);
        if (!copy_records(&writer, &ids, error))
            return false;
        if (i + 1 < count)
            announce_ids(&writer, &ids, &recordings[i + 1]);
    }
    *out = hs_perf_writer_finish(&writer, &sections);
    return true;
}
