#include "store/words.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/utf8.h"

enum { FIRST_UNSPACED = 0x2E80 }; /* where the scripts of China, Japan and Korea start */

static bool is_in_word(utf8proc_int32_t letter)
{
    if (letter < 0x80) /* an erasure reads every file in the store */
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    utf8proc_category_t kind = utf8proc_category(letter);
    return kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_NO; /* letters, marks and numbers */
}

/* `text` is normalised UTF-8, though ASCII may still have capitals. */
static const char *keep_words(sp_arena *arena, sp_text text)
{
    char *words = sp_arena_reserve(arena, text.length + 1, 1), *end = words;
    if (!words)
        return NULL;
    for (size_t at = 0, length; at < text.length; at += length) {
        utf8proc_int32_t letter = (uint8_t)text.data[at];
        length = letter < 0x80 ? 1
                               : (size_t)utf8proc_iterate((const uint8_t *)text.data + at,
                                                          (ssize_t)(text.length - at), &letter);
        if (letter >= 'A' && letter <= 'Z')
            *end++ = (char)(letter - 'A' + 'a');
        else if (is_in_word(letter))
            end = mempcpy(end, text.data + at, length);
        else if (end > words && end[-1] != ' ')
            *end++ = ' ';
    }
    end -= end > words && end[-1] == ' ';
    *end = '\0';
    return words;
}

const char *sp_words_of(sp_arena *arena, sp_text text)
{
    size_t ascii = 0;
    while (ascii < text.length && (unsigned char)text.data[ascii] < 0x80)
        ascii++;
    if (ascii == text.length)
        return keep_words(arena, text);
    sp_buf line = {0};
    sp_utf8_add_line(&line, text, NULL);
    char *folded = line.failed ? NULL : (char *)utf8proc_NFKC_Casefold((const uint8_t *)line.data);
    const char *words = folded ? keep_words(arena, sp_text_of(folded)) : NULL;
    free(folded);
    sp_buf_free(&line);
    return words;
}

bool sp_words_contain(const char *words, const char *part)
{
    size_t length = strlen(part);
    utf8proc_int32_t first = 0;
    utf8proc_iterate((const uint8_t *)part, (ssize_t)length, &first);
    for (const char *at = words; length && (at = strstr(at, part)); at++)
        if (first >= FIRST_UNSPACED || ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')))
            return true;
    return false;
}
