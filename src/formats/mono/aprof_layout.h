/* An .aprof is the magic word, the version, and records: a kind, a 32-bit id and a body. */
#ifndef HS_FORMATS_MONO_APROF_LAYOUT_H
#define HS_FORMATS_MONO_APROF_LAYOUT_H

#define HS_APROF_MAGIC HS_TEXT("AOTPROFILE")

enum { HS_APROF_VERSION = 0x00010000, HS_APROF_CLASS = 0x12 };
enum { HS_APROF_END, HS_APROF_IMAGE, HS_APROF_TYPE, HS_APROF_INSTANCE, HS_APROF_METHOD };

#endif
