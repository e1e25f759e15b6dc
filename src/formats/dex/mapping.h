/* An R8 or ProGuard mapping.txt, reduced to what says which source method a dex method is. */
#ifndef HS_FORMATS_DEX_MAPPING_H
#define HS_FORMATS_DEX_MAPPING_H

#include "base/file.h"
#include "base/names.h"
#include "formats/dex/descriptor.h"

/* A method in source names and Java's spelling. The texts point into the file. */
typedef struct hs_frame {
    hs_text result;
    hs_text owner; /* empty for the class that it is listed under */
    hs_text name, parameters;
} hs_frame;

/* The outermost frame of some lines of a dex method. A merged method has several. */
typedef struct hs_mapped_method {
    hs_frame frame;
    hs_text new_name;
    hs_text residual; /* its signature in the dex file, as `(I)V`; empty if it is not stated */
    bool is_synthesized;
    HS_LIST(hs_frame) wrapped; /* if synthesized: the frames right inside it */
} hs_mapped_method;

typedef struct hs_mapped_class {
    hs_text source, renamed; /* descriptors */
    HS_LIST(hs_mapped_method) methods;
    bool is_synthesized;
    bool is_merged; /* it stands for several classes, which a field tells apart */
} hs_mapped_class;

typedef struct hs_mapping {
    const char *path;
    hs_text compiler, id; /* from the header; may be empty */
    HS_LIST(hs_mapped_class) classes;
    hs_names source_names; /* numbered as `classes` */
    hs_names new_names;
    HS_LIST(uint32_t) class_of_new_name;
    hs_names inlined_classes; /* in Java's spelling: the owners of frames, listed or not */
    size_t method_line_count;
} hs_mapping;

/* Whether the first line that is not a comment is a class line. */
bool hs_mapping_recognise(hs_bytes bytes);
/* The file must outlive the mapping. */
bool hs_mapping_read(hs_mapping *out, hs_arena *arena, const hs_file *file, hs_error *error);

/* By descriptor. NULL if the class is not listed. */
const hs_mapped_class *hs_mapping_find_source(const hs_mapping *mapping, hs_text descriptor);
const hs_mapped_class *hs_mapping_find_renamed(const hs_mapping *mapping, hs_text descriptor);

/* Both append a run of descriptors. The first changes listed classes from source names to new
 * names, and the second changes them back. */
void hs_mapping_rename(hs_buffer *out, const hs_mapping *mapping, hs_text descriptors);
void hs_mapping_restore(hs_buffer *out, const hs_mapping *mapping, hs_text descriptors);

/* Converts a frame that is listed under `holder` to descriptors. The parts are valid until
 * `scratch` is used again. */
hs_method_name hs_mapping_frame_name(hs_buffer *scratch, const hs_mapped_class *holder,
                                     const hs_frame *frame, bool is_synthesized);

#endif
