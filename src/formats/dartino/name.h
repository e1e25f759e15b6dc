/* Names of functions and classes. A plain one is `Class.function` or `function`. The later form's
 * are qualified: `LIBRARY#Class`, `LIBRARY#Class#member-KIND` or `LIBRARY#member-KIND`. */
#ifndef HS_FORMATS_DARTINO_NAME_H
#define HS_FORMATS_DARTINO_NAME_H

#include "base/buffer.h"

typedef struct hs_dartino_name {
    hs_text library; /* a URI; empty in a plain name */
    hs_text owner;   /* the class that it is a member of; may be empty */
    hs_text member;  /* without its kind; for a class, its name */
    size_t closures; /* how many closures deep it lies in that member */
} hs_dartino_name;

/* Takes either spelling. */
hs_dartino_name hs_dartino_name_split(hs_text name);
/* Appends the short form, such as `Foo.work.<anonymous>`. */
void hs_dartino_name_write(hs_buffer *out, hs_dartino_name name);
/* Whether a name of the later form is a function's, and not a class's. */
bool hs_dartino_name_is_function(hs_text name);

#endif
