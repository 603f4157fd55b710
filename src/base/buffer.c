#include "shinpan/buffer.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 4096 };

static bool make_room(sp_buf *buf, size_t length)
{
    size_t capacity = buf->capacity ? 2 * buf->capacity : FIRST_CAPACITY;
    if (capacity <= buf->length + length)
        capacity = buf->length + length + 1;
    char *data = length < SIZE_MAX / 4 ? realloc(buf->data, capacity) : NULL;
    if (!data) {
        buf->failed = true;
        return false;
    }
    buf->data = data;
    buf->capacity = capacity;
    return true;
}

char *sp_buf_extend(sp_buf *buf, size_t length)
{
    if (buf->failed || (length >= buf->capacity - buf->length && !make_room(buf, length)))
        return NULL;
    char *added = buf->data + buf->length;
    buf->length += length;
    added[length] = '\0';
    return added;
}

void sp_buf_add(sp_buf *buf, const void *bytes, size_t length)
{
    char *added = sp_buf_extend(buf, length);
    if (added && length)
        memcpy(added, bytes, length);
}

void sp_buf_add_string(sp_buf *buf, const char *string)
{
    sp_buf_add(buf, string, strlen(string));
}

void sp_buf_add_char(sp_buf *buf, char c)
{
    char *added = sp_buf_extend(buf, 1);
    if (added)
        *added = c;
}

void sp_buf_add_int(sp_buf *buf, int64_t value)
{
    char digits[20];
    size_t first = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--first] = '-';
    sp_buf_add(buf, digits + first, sizeof digits - first);
}

void sp_buf_add_fraction(sp_buf *buf, int64_t value, int per)
{
    if (value < 0 && value > -per)
        sp_buf_add_char(buf, '-');
    sp_buf_add_int(buf, value / per);
    int64_t rest = value < 0 ? -(value % per) : value % per;
    if (rest)
        sp_buf_add_char(buf, '.');
    for (int places = 0; rest && places < 6; places++) {
        sp_buf_add_char(buf, (char)('0' + rest * 10 / per));
        rest = rest * 10 % per;
    }
}

void sp_buf_format(sp_buf *buf, const char *format, ...)
{
    char first_try[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(first_try, sizeof first_try, format, arguments);
    va_end(arguments);
    buf->failed |= length < 0;
    char *added = sp_buf_extend(buf, (size_t)length);
    if (added && (size_t)length < sizeof first_try) {
        memcpy(added, first_try, (size_t)length);
    } else if (added) {
        va_start(arguments, format);
        vsnprintf(added, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void sp_buf_truncate(sp_buf *buf, size_t length)
{
    if (length < buf->length) {
        buf->length = length;
        buf->data[length] = '\0';
    }
}

sp_text sp_buf_text(const sp_buf *buf)
{
    return (sp_text){buf->data ? buf->data : "", buf->length};
}

void sp_buf_free(sp_buf *buf)
{
    free(buf->data);
    *buf = (sp_buf){0};
}
