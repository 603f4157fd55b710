/* Writing JSON onto a buffer. Each call writes one member, or an item or whole document if `key` is NULL, and
 * puts a comma first unless the buffer is empty or ends in `{`, `[`, a space or a newline. Keys are written
 * as they are; strings are escaped, with U+FFFD for what is not UTF-8. Check `out->failed` once, at the end.
 */
#ifndef SP_JSON_PUT_H
#define SP_JSON_PUT_H

#include "shinpan/buffer.h"

void sp_put_object(sp_buf *out, const char *key);
void sp_put_object_end(sp_buf *out);
void sp_put_array(sp_buf *out, const char *key);
void sp_put_array_end(sp_buf *out);

/* A NULL string is `null`. */
void sp_put_string(sp_buf *out, const char *key, const char *string);
/* So is an empty one, as an id or a label that is not set. */
void sp_put_optional(sp_buf *out, const char *key, const char *string);
void sp_put_text(sp_buf *out, const char *key, sp_text text);
void sp_put_int(sp_buf *out, const char *key, int64_t value);
/* `value` / `per` as a decimal number. `per` divides 1,000,000: 2 for half-points, 100 for a percentage. */
void sp_put_fraction(sp_buf *out, const char *key, int64_t value, int per);
void sp_put_bool(sp_buf *out, const char *key, bool value);
void sp_put_null(sp_buf *out, const char *key);
/* JSON that was written earlier: a value or, with no key, also a run of members. Empty text adds nothing. */
void sp_put_raw(sp_buf *out, const char *key, sp_text json);

/* Starts a member whose value, of `length` bytes, the caller then fills in. NULL on failure. */
char *sp_put_room(sp_buf *out, const char *key, size_t length);

#endif
