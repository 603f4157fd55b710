/* Reading a file or standard input, with a bound on the memory that it can take. */
#ifndef SP_SYSTEM_INPUT_H
#define SP_SYSTEM_INPUT_H

#include "base/codes.h"
#include "shinpan/buffer.h"

typedef struct sp_reader {
    int descriptor;
    size_t most; /* bytes in what one call returns */
    sp_buf held;
    size_t taken; /* of `held`, already returned */
    bool at_end;
} sp_reader;

/* A NULL path is standard input. Fails with SP_E_BAD_REQUEST, giving the system's reason but not the path. */
SP_MUST_USE bool sp_reader_open(sp_reader *out, const char *path, size_t most, sp_error *err);
void sp_reader_close(sp_reader *reader);

/* Each gives text that is valid until the next call, and also fails with SP_E_TOO_LARGE. A line comes as soon
 * as it is whole, without its newline; after the last, `out->data` is NULL. */
SP_MUST_USE bool sp_reader_all(sp_text *out, sp_reader *reader, sp_error *err);
SP_MUST_USE bool sp_reader_line(sp_text *out, sp_reader *reader, sp_error *err);

#endif
