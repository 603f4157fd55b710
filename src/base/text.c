#include "base/text.h"

sp_text sp_text_of(const char *string)
{
    return string ? (sp_text){string, strlen(string)} : (sp_text){"", 0};
}

sp_text sp_text_trim(sp_text text)
{
    while (text.length && sp_is_space(text.data[0])) {
        text.data++;
        text.length--;
    }
    while (text.length && sp_is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

bool sp_text_is(sp_text text, const char *string)
{
    return strlen(string) == text.length && (!text.length || memcmp(text.data, string, text.length) == 0);
}

bool sp_text_is_any_case(sp_text text, const char *string)
{
    return strlen(string) == text.length && sp_same_letters(text.data, string, text.length);
}

bool sp_text_to_int(int64_t *out, sp_text text)
{
    bool negative = text.length && text.data[0] == '-';
    size_t first = negative || (text.length && text.data[0] == '+');
    if (text.length == first)
        return false;
    int64_t value = 0;
    for (size_t i = first; i < text.length; i++) {
        int digit = text.data[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return false;
    }
    *out = negative ? -value : value;
    return true;
}
