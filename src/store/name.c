#include "store/name.h"

#include <string.h>

#include "base/limits.h"

#define NAME_START "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

bool hs_store_accepts_name(const char *name)
{
    size_t size = strlen(name);
    return strspn(name, NAME_START) > 0 && strspn(name, NAME_START "._-") == size &&
           size <= HS_MAX_STORE_NAME_BYTES;
}
