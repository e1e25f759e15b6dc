/* The pieces of a line of `profman --dump-only`, as every release since Android 7 prints them.
 * Lines are trimmed. Each function returns false for a piece that is malformed. */
#ifndef HS_FORMATS_ART_DUMP_SYNTAX_H
#define HS_FORMATS_ART_DUMP_SYNTAX_H

#include "base/buffer.h"
#include "formats/art/profile.h"

/* `=== profile ===` and its like, with which a dump starts. */
bool hs_art_dump_is_banner(hs_text line);

/* `base.apk [index=0] [checksum=1f] [num_type_ids=6] [num_method_ids=3]`. Older releases end it
 * earlier, and a count that it lacks is 0. */
typedef struct hs_art_dump_heading {
    hs_art_dex dex;
    bool has_checksum;
} hs_art_dump_heading;

bool hs_art_dump_is_heading(hs_text line);
bool hs_art_dump_read_heading(hs_art_dump_heading *out, hs_text line);

/* Takes a number of 16 bits off *rest. */
bool hs_art_dump_take_index(uint32_t *out, hs_text *rest);
/* Takes `int a.B.f(long[], a.C)` off *rest, and appends `La/B;->f([JLa/C;)I`. */
bool hs_art_dump_take_method(hs_buffer *out, hs_text *rest);
/* Appends the descriptor of `a.B[]`. Android 7 prints the descriptor itself. */
bool hs_art_dump_read_class(hs_buffer *out, hs_text line);

/* Takes `{1a:MM}` or `{1a:8,19}` off *rest. It sets the pc and state, and leaves the types in
 * *receivers. */
bool hs_art_dump_take_cache(hs_art_cache *out, hs_text *receivers, hs_text *rest);
/* Takes `8` off *rest, or the `(1,8)` of releases before 12. There *dex is the position of the dex
 * file in its profile, and otherwise HS_NONE. */
bool hs_art_dump_take_receiver(uint32_t *dex, uint32_t *type, hs_text *rest);

#endif
