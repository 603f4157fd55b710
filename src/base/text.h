/* What only the sources need of text; the rest is in shinpan/base.h and shinpan/buffer.h. */
#ifndef SP_BASE_TEXT_H
#define SP_BASE_TEXT_H

#include <string.h>

#include "shinpan/buffer.h"

/* These stand in for <ctype.h>, strncasecmp and printf's %g, which follow the locale of the program that has
 * the library: in a Turkish one `ING` is not `ing`, and in a German one a half is `0,5`. */
static inline bool sp_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool sp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool sp_is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool sp_is_letter(char c)
{
    return sp_is_capital((char)(c & ~0x20));
}

static inline char sp_lower(char c)
{
    return (char)(sp_is_capital(c) ? c - 'A' + 'a' : c);
}

static inline char sp_upper(char c)
{
    return (char)(sp_is_letter(c) ? c & ~0x20 : c);
}

static inline bool sp_same_letters(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (sp_lower(a[i]) != sp_lower(b[i]))
            return false;
    return true;
}

/* `value` / `per`, to at most six places. */
void sp_buf_add_fraction(sp_buf *buf, int64_t value, int per);

static inline bool sp_text_equal(sp_text a, sp_text b)
{
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

/* Takes the first word off a string whose words stand between single spaces. It is empty at the end. */
static inline sp_text sp_take_spaced_word(const char **words)
{
    sp_text word = {*words, strcspn(*words, " ")};
    *words += word.length + (word.data[word.length] != '\0');
    return word;
}

#endif
