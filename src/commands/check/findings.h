/* What `check` has found. */
#ifndef HS_COMMANDS_CHECK_FINDINGS_H
#define HS_COMMANDS_CHECK_FINDINGS_H

#include "base/json.h"
#include "base/names.h"

typedef enum hs_severity { HS_ERROR, HS_WARNING, HS_NOTE, HS_SEVERITY_COUNT } hs_severity;

typedef struct hs_finding {
    const char *file;
    size_t line;          /* 1 for a finding about the whole file */
    hs_severity severity; /* a note belongs to the finding before it */
    const char *check;    /* as JSON has it */
    const char *text;
    hs_text package, rule, nearest; /* each may have no data */
} hs_finding;

/* A measurement or a fact. Unlike a finding, it never fails a check. */
typedef struct hs_remark {
    const char *file, *text;
    bool is_detail; /* only --all shows it */
} hs_remark;

/* The lists of figures in JSON. */
typedef enum hs_topic { HS_SIZES, HS_LAYOUTS, HS_PACKAGES, HS_TRACES, HS_TOPIC_COUNT } hs_topic;

typedef struct hs_findings {
    hs_arena *arena; /* the only field to set at first */
    bool is_strict;  /* warnings are added as errors */
    HS_LIST(hs_finding) all;
    size_t counts[HS_SEVERITY_COUNT];
    hs_strings files, mended;
    size_t synthetic_rules; /* those for code that D8 has yet to make of a library */
    HS_LIST(hs_remark) remarks;
    HS_LIST(json_t *) figures[HS_TOPIC_COUNT]; /* what the remarks say, for scripts */
} hs_findings;

/* The result is valid until the next one is added. */
hs_finding *hs_findings_add(hs_findings *findings, const char *file, size_t line,
                            hs_severity severity, const char *check, const char *text);
/* A reader's failure, as an error in the file that it could not read. */
void hs_findings_add_failure(hs_findings *findings, const char *file, const char *check,
                             const hs_error *failure);
void hs_findings_add_file(hs_findings *findings, const char *path);
/* The result is valid until the next one is added. */
hs_remark *hs_findings_remark(hs_findings *findings, const char *file, const char *text);
/* Takes the reference to `figures`. */
void hs_findings_add_figures(hs_findings *findings, hs_topic topic, json_t *figures);

/* Lines of `file:line: severity: text`. Unless `shows_all`, long runs of one kind are cut short. */
void hs_findings_write(hs_buffer *out, const hs_findings *findings, bool shows_all);
/* Prints the remarks as notes, on standard error. */
void hs_findings_tell_remarks(const hs_findings *findings, bool shows_all);
/* What schemas/check.schema.json describes. It belongs to the arena. */
json_t *hs_findings_describe(const hs_findings *findings);

#endif
