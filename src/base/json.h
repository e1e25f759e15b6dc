/* jansson, tied to arenas. After hs_json_start it never fails for want of memory. */
#ifndef HS_BASE_JSON_H
#define HS_BASE_JSON_H

#include <jansson.h>

#include "base/buffer.h"

/* Call before any other use of jansson. */
void hs_json_start(void);

/* Gives the caller's reference to the arena, and returns `value`. */
json_t *hs_json_own(hs_arena *arena, json_t *value);
/* A new string. Bytes that are not UTF-8, as a file's name may have, become U+FFFD. */
json_t *hs_json_text(hs_text text);
/* The same, or null for NULL. */
json_t *hs_json_string(const char *string);
json_t *hs_json_count(uint64_t count);
json_t *hs_json_strings(const hs_strings *strings);
void hs_json_set_count(json_t *object, const char *key, uint64_t count);

/* An object's member; "" or 0 if it is missing or of another type. */
const char *hs_json_string_at(const json_t *object, const char *key);
uint64_t hs_json_count_at(const json_t *object, const char *key);
/* That count as "12,345". */
const char *hs_json_format_at(hs_arena *arena, const json_t *object, const char *key);
bool hs_json_is(const json_t *object, const char *key, const char *string);

/* The limit that hs_json_parse would refuse the text for, or NULL. */
const char *hs_json_find_excess(hs_text text);
/* *out belongs to the arena. A byte order mark is passed over. The message starts with `name`. */
bool hs_json_parse(json_t **out, hs_arena *arena, hs_text text, const char *name, hs_error *error);
/* Appends the value, indented and with keys in the order set, and a line feed. */
void hs_json_write(hs_buffer *out, const json_t *value);
/* The same on one line. */
void hs_json_write_line(hs_buffer *out, const json_t *value);

#endif
