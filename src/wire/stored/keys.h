/* Access keys and signing keys in answers. The writers follow json/put.h. */
#ifndef SP_WIRE_STORED_KEYS_H
#define SP_WIRE_STORED_KEYS_H

#include "app/access/keys.h"
#include "shinpan/buffer.h"

/* `secret` may be NULL. */
void sp_put_key(sp_buf *out, const sp_key_row *key, const char *secret);
void sp_put_keys(sp_buf *out, const sp_key_row *keys, size_t count);
/* A JSON Web Key Set. */
void sp_put_jwks(sp_buf *out, sp_key_set set);

#endif
