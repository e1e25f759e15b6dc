#include "store/backend.h"

bool hs_store_fail_busy(const hs_store *store, hs_error *error)
{
    hs_error_set(error, HS_IO, "%s changed under each of %d tries to write it", store->name,
                 HS_STORE_ATTEMPTS);
    return hs_hint(error, "run the command again");
}
