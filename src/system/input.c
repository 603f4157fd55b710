#include "system/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 64 * 1024 };

static bool fail_as_system_says(sp_error *err)
{
    char reason[128];
    return sp_fail(err, SP_E_BAD_REQUEST, "cannot be read: %s", strerror_r(errno, reason, sizeof reason));
}

bool sp_reader_open(sp_reader *out, const char *path, size_t most, sp_error *err)
{
    *out =
        (sp_reader){.descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO), .most = most};
    return out->descriptor >= 0 || fail_as_system_says(err);
}

void sp_reader_close(sp_reader *reader)
{
    close(reader->descriptor);
    sp_buf_free(&reader->held);
}

/* Drops what has been taken, and reads what is ready. */
static bool read_more(sp_reader *reader, sp_error *err)
{
    sp_buf *held = &reader->held;
    size_t kept = held->length - reader->taken;
    if (kept > reader->most)
        return sp_fail(err, SP_E_TOO_LARGE, "is past the limit of %zu MiB for one piece of input",
                       reader->most >> 20);
    if (reader->taken)
        memmove(held->data, held->data + reader->taken, kept);
    reader->taken = 0;
    sp_buf_truncate(held, kept);
    char *room = sp_buf_extend(held, CHUNK);
    if (!room)
        return sp_fail_memory(err);
    ssize_t count = TEMP_FAILURE_RETRY(read(reader->descriptor, room, CHUNK));
    sp_buf_truncate(held, kept + (count > 0 ? (size_t)count : 0));
    reader->at_end = count == 0;
    return count >= 0 || fail_as_system_says(err);
}

bool sp_reader_all(sp_text *out, sp_reader *reader, sp_error *err)
{
    while (!reader->at_end)
        if (!read_more(reader, err))
            return false;
    *out = sp_buf_text(&reader->held);
    return true;
}

bool sp_reader_line(sp_text *out, sp_reader *reader, sp_error *err)
{
    for (size_t searched = 0;;) {
        sp_text rest = {sp_buf_text(&reader->held).data + reader->taken, reader->held.length - reader->taken};
        const char *newline = memchr(rest.data + searched, '\n', rest.length - searched);
        if (newline || reader->at_end) {
            *out = (sp_text){rest.length ? rest.data : NULL,
                             newline ? (size_t)(newline - rest.data) : rest.length};
            reader->taken += out->length + (newline != NULL);
            return true;
        }
        searched = rest.length;
        if (!read_more(reader, err))
            return false;
    }
}
