/* UTF-8 as RFC 3629 defines it. */
#ifndef SP_BASE_UTF8_H
#define SP_BASE_UTF8_H

#include "shinpan/buffer.h"

#define SP_REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* The length of the character that starts at `at`, which is before `end`; 0 if none does. */
static inline size_t sp_utf8_length(const char *at, const char *end)
{
    const unsigned char *bytes = (const unsigned char *)at;
    unsigned lead = bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || length > (size_t)(end - at))
        return 0;
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    /* These ranges rule out overlong forms, surrogates and what lies past U+10FFFF. */
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    return bytes[1] >= least && bytes[1] <= most ? length : 0;
}

/* How many bytes at the start of `text` are UTF-8. */
size_t sp_utf8_span(sp_text text);

static inline bool sp_utf8_is_valid(sp_text text)
{
    return sp_utf8_span(text) == text.length;
}

/* `text` without a leading byte order mark. */
sp_text sp_utf8_skip_mark(sp_text text);

/* Appends `text` as one line that a terminal, XML and SGF can all hold: a control character becomes a space,
 * and a byte that is not UTF-8 becomes U+FFFD. An ASCII character for which `escape` (which may be NULL)
 * returns a string is written as that string. */
void sp_utf8_add_line(sp_buf *out, sp_text text, const char *(*escape)(char c));

#endif
