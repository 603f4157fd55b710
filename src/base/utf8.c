#include "base/utf8.h"

#include <string.h>

size_t sp_utf8_span(sp_text text)
{
    size_t span = 0;
    while (span < text.length) {
        size_t length = sp_utf8_length(text.data + span, text.data + text.length);
        if (!length)
            break;
        span += length;
    }
    return span;
}

sp_text sp_utf8_skip_mark(sp_text text)
{
    bool marked = text.length >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0;
    return marked ? (sp_text){text.data + 3, text.length - 3} : text;
}

/* What stands in for a character that is not fit for a line of text, or NULL. */
static const char *stand_in_for(const unsigned char *bytes, size_t length)
{
    bool is_noncharacter = length == 3 && bytes[0] == 0xef && bytes[1] == 0xbf && bytes[2] >= 0xbe;
    if (!length || is_noncharacter)
        return SP_REPLACEMENT_CHARACTER;
    bool is_control = bytes[0] < ' ' || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
    return is_control ? " " : NULL;
}

void sp_utf8_add_line(sp_buf *out, sp_text text, const char *(*escape)(char c))
{
    for (size_t at = 0; at < text.length;) {
        const char *character = text.data + at;
        size_t length = sp_utf8_length(character, text.data + text.length);
        const char *instead = stand_in_for((const unsigned char *)character, length);
        if (!instead && length == 1 && escape)
            instead = escape(*character);
        if (instead)
            sp_buf_add_string(out, instead);
        else
            sp_buf_add(out, character, length);
        at += length ? length : 1;
    }
}
