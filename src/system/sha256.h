/* SHA-256 by Nettle, which uses the processor's instructions for it. libsodium's takes five times as long. */
#ifndef SP_SYSTEM_SHA256_H
#define SP_SYSTEM_SHA256_H

#include <nettle/sha2.h>

#include "shinpan/base.h"

static inline void sp_sha256(uint8_t out[SHA256_DIGEST_SIZE], sp_text bytes)
{
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, bytes.length, (const uint8_t *)bytes.data);
    sha256_digest(&state, SHA256_DIGEST_SIZE, out);
}

#endif
