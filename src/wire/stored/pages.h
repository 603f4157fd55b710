/* What every list has: `after` and `limit` in its request, `items` and `next` in its answer. */
#ifndef SP_WIRE_STORED_PAGES_H
#define SP_WIRE_STORED_PAGES_H

#include "shinpan/buffer.h"
#include "store/store.h"
#include "wire/read/fields.h"

typedef struct sp_page_size {
    int usual, largest;
} sp_page_size;

/* Sets the cursor, limit and order of `out`, and zeroes the rest. `known` has `after`, `limit`, perhaps
 * `order`, and the names that the caller then reads from `*fields`. A parameter that is left empty, as in
 * `?reference=&after=`, is not given. */
SP_MUST_USE bool sp_page_read(sp_filter *out, sp_fields *fields, sp_arena *arena, const sp_input *input,
                              sp_names known, sp_page_size size, sp_error *err);

/* These follow json/put.h. A `next` of 0 says that nothing follows. */
void sp_put_page(sp_buf *out);
void sp_put_page_end(sp_buf *out, int64_t next);

#endif
