#include "json/put.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

static bool needs_comma(const sp_buf *out)
{
    int last = out->length ? out->data[out->length - 1] : '\n';
    return last != '{' && last != '[' && last != ' ' && last != '\n';
}

char *sp_put_room(sp_buf *out, const char *key, size_t length)
{
    size_t comma = needs_comma(out);
    size_t key_length = key ? strlen(key) : 0;
    char *at = sp_buf_extend(out, comma + (key ? key_length + 3 : 0) + length);
    if (!at)
        return NULL;
    if (comma)
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(at, key, key_length);
        *at++ = '"';
        *at++ = ':';
    }
    return at;
}

void sp_put_raw(sp_buf *out, const char *key, sp_text json)
{
    char *at = json.length ? sp_put_room(out, key, json.length) : NULL;
    if (at)
        memcpy(at, json.data, json.length);
}

void sp_put_object(sp_buf *out, const char *key)
{
    sp_put_raw(out, key, (sp_text){"{", 1});
}

void sp_put_object_end(sp_buf *out)
{
    sp_buf_add_char(out, '}');
}

void sp_put_array(sp_buf *out, const char *key)
{
    sp_put_raw(out, key, (sp_text){"[", 1});
}

void sp_put_array_end(sp_buf *out)
{
    sp_buf_add_char(out, ']');
}

/* How many bytes from `start` on can be copied as they are. */
static size_t plain_length(const char *start, const char *end)
{
    const char *at = start;
    while (at < end) {
        unsigned char c = (unsigned char)*at;
        size_t length = c >= 0x80 ? sp_utf8_length(at, end) : c >= ' ' && c != '"' && c != '\\' && c != 0x7F;
        if (!length)
            break;
        at += length;
    }
    return (size_t)(at - start);
}

static void add_escape(sp_buf *out, unsigned char c)
{
    static const char HEX[] = "0123456789abcdef";
    if (c >= 0x80)
        sp_buf_add_string(out, SP_REPLACEMENT_CHARACTER);
    else if (c == '"' || c == '\\' || c == '\n')
        sp_buf_add(out, (char[]){'\\', (char)(c == '\n' ? 'n' : c)}, 2);
    else
        sp_buf_add(out, (char[]){'\\', 'u', '0', '0', HEX[c >> 4], HEX[c & 15]}, 6);
}

void sp_put_text(sp_buf *out, const char *key, sp_text text)
{
    const char *at = text.length ? text.data : "", *end = at + text.length;
    size_t plain = plain_length(at, end);
    bool is_all_plain = plain == text.length;
    char *room = sp_put_room(out, key, 1 + plain + is_all_plain);
    if (!room)
        return;
    *room++ = '"';
    memcpy(room, at, plain);
    if (is_all_plain) {
        room[plain] = '"';
        return;
    }
    for (at += plain; at < end; at += plain) {
        add_escape(out, (unsigned char)*at++);
        plain = plain_length(at, end);
        sp_buf_add(out, at, plain);
    }
    sp_buf_add_char(out, '"');
}

void sp_put_string(sp_buf *out, const char *key, const char *string)
{
    if (string)
        sp_put_text(out, key, sp_text_of(string));
    else
        sp_put_null(out, key);
}

void sp_put_optional(sp_buf *out, const char *key, const char *string)
{
    sp_put_string(out, key, string && *string ? string : NULL);
}

void sp_put_int(sp_buf *out, const char *key, int64_t value)
{
    sp_put_room(out, key, 0);
    sp_buf_add_int(out, value);
}

void sp_put_fraction(sp_buf *out, const char *key, int64_t value, int per)
{
    sp_put_room(out, key, 0);
    sp_buf_add_fraction(out, value, per);
}

void sp_put_bool(sp_buf *out, const char *key, bool value)
{
    sp_put_raw(out, key, value ? (sp_text){"true", 4} : (sp_text){"false", 5});
}

void sp_put_null(sp_buf *out, const char *key)
{
    sp_put_raw(out, key, (sp_text){"null", 4});
}
