#include "runtimes/mono/log_facts.h"

void hs_mlpd_warn_if_unfinished(const hs_log_catalog *catalog)
{
    const hs_log *log = &catalog->decoder.log;
    if (hs_log_is_finished(catalog))
        return;
    const char *left = "";
    if (log->unread_bytes)
        left = hs_format(catalog->arena, ", and left the %s after it",
                         hs_format_noun(catalog->arena, log->unread_bytes, "byte"));
    hs_warn("%s is still being written, or its program was stopped: read to its last whole "
            "buffer%s",
            log->file->path, left);
}

void hs_mlpd_describe(json_t *facts, const hs_log_catalog *catalog)
{
    const hs_log *log = &catalog->decoder.log;
    const hs_log_header *header = &log->header;
    json_object_set_new(facts, "data_version", json_integer(header->version));
    json_object_set_new(facts, "profiler_version",
                        json_sprintf("%u.%u", header->major, header->minor));
    json_object_set_new(facts, "arguments", hs_json_text(header->arguments));
    json_object_set_new(facts, "architecture", hs_json_text(header->architecture));
    json_object_set_new(facts, "system", hs_json_text(header->system));
    json_object_set_new(facts, "pointer_size", json_integer(header->pointer_size));
    json_object_set_new(facts, "pid", json_integer(header->pid));
    hs_json_set_count(facts, "start_unix_ms", header->started);
    json_object_set_new(facts, "gzipped", json_boolean(log->gzip));
    json_object_set_new(facts, "finished", json_boolean(hs_log_is_finished(catalog)));
    hs_json_set_count(facts, "buffers", log->buffer_count);
    hs_json_set_count(facts, "events", hs_log_event_count(catalog));
}

json_t *hs_mlpd_images(const hs_log_catalog *catalog)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < catalog->images.all.count; i++) {
        const hs_log_image *image = catalog->images.all.items[i].item;
        if (image->assembly.size)
            json_array_append_new(
                rows, json_pack("{s:o, s:o, s:o}", "name", hs_json_text(image->assembly), "mvid",
                                hs_json_text(image->mvid), "path", hs_json_text(image->path)));
    }
    return rows;
}
