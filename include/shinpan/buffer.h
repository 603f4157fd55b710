/* shinpan/buffer.h: output that grows as it is written. */
#ifndef SHINPAN_BUFFER_H
#define SHINPAN_BUFFER_H

#include "shinpan/base.h"

/* Starts zeroed. A failed allocation sets `failed` and later writes do nothing, so a writer checks once, at
 * its end. `data` comes from malloc and, unless NULL, has a NUL after its `length` bytes. */
typedef struct sp_buf {
    char *data;
    size_t length, capacity;
    bool failed;
} sp_buf;

/* Lengthens the buffer by `length` bytes for the caller to fill. NULL on failure. */
SP_API char *sp_buf_extend(sp_buf *buf, size_t length);
SP_API void sp_buf_add(sp_buf *buf, const void *bytes, size_t length);
SP_API void sp_buf_add_string(sp_buf *buf, const char *string);
SP_API void sp_buf_add_char(sp_buf *buf, char c);
SP_API void sp_buf_add_int(sp_buf *buf, int64_t value);
SP_API void sp_buf_format(sp_buf *buf, const char *format, ...) SP_PRINTF(2, 3);
/* Shortens the buffer to `length`, keeping its memory. */
SP_API void sp_buf_truncate(sp_buf *buf, size_t length);
SP_API sp_text sp_buf_text(const sp_buf *buf);
/* Frees the memory and leaves the buffer zeroed. */
SP_API void sp_buf_free(sp_buf *buf);

#endif
