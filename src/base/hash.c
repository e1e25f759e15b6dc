#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "base/limits.h"

uint64_t hs_hash(hs_bytes bytes, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}

static hs_digest spell(XXH128_hash_t hash)
{
    hs_digest digest;
    (void)snprintf(digest.hex, sizeof digest.hex, "%016" PRIx64 "%016" PRIx64, hash.high64,
                   hash.low64);
    return digest;
}

hs_digest hs_digest_of(hs_bytes bytes)
{
    return spell(XXH3_128bits(bytes.data, bytes.size));
}

hs_digest hs_digest_of_file(const hs_file *file)
{
    const size_t step = 8 * HS_MIB;
    if (file->bytes.size <= step)
        return hs_digest_of(file->bytes);
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        hs_out_of_memory();
    XXH3_128bits_reset(state);
    for (size_t at = 0; at < file->bytes.size; at += step) {
        hs_bytes part = hs_text_slice(file->bytes, at, at + step);
        XXH3_128bits_update(state, part.data, part.size);
        hs_file_evict(file, at, at + step);
    }
    hs_digest digest = spell(XXH3_128bits_digest(state));
    XXH3_freeState(state);
    return digest;
}
