/* What only the sources need of text slices; the rest is in shinpan/base.h. */
#ifndef SP_BASE_TEXT_H
#define SP_BASE_TEXT_H

#include <string.h>

#include "shinpan/base.h"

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
