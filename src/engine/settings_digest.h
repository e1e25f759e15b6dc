/* The settings' part in the digest of a run. */
#ifndef HS_ENGINE_SETTINGS_DIGEST_H
#define HS_ENGINE_SETTINGS_DIGEST_H

#include "base/buffer.h"
#include "engine/settings.h"

/* Appends a line that no other name and value give. */
void hs_digest_add(hs_buffer *out, const char *name, const char *value);
/* The same for each value, whatever their order. It sorts them. */
void hs_digest_add_each(hs_buffer *out, const char *name, hs_strings values);

/* Appends the values of the rows that are marked HS_DIGEST_VALUE. A setting that the first release
 * lacks adds nothing at its default, so a new row leaves the digests in existing records valid. For
 * the same reason its default must not change once it is released: the digest would not tell the
 * two apart. */
void hs_digest_add_settings(hs_buffer *out, const hs_setting *rows, const hs_settings *settings);

#endif
