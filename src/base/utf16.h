/* Little-endian UTF-16, as .NET's formats hold text. */
#ifndef HS_BASE_UTF16_H
#define HS_BASE_UTF16_H

#include "base/buffer.h"

/* Appends it as UTF-8. Half of a surrogate pair becomes U+FFFD. */
void hs_utf16_decode(hs_buffer *out, hs_bytes units);
/* The reverse. A byte that is not part of a UTF-8 character becomes U+FFFD. */
void hs_utf16_encode(hs_buffer *out, hs_text text);

#endif
