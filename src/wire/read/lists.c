#include "wire/read/lists.h"

#include "base/text.h"

enum { LONGEST_QUOTE = 24 };

static bool is_separator(char c)
{
    return c == ' ' || c == ',' || c == ';' || (c >= '\t' && c <= '\r');
}

sp_text sp_take_list_word(const char **list)
{
    const char *start = *list;
    while (is_separator(*start))
        start++;
    const char *end = start;
    while (*end && !is_separator(*end))
        end++;
    *list = end;
    return (sp_text){start, (size_t)(end - start)};
}

int sp_quoted_length(sp_text word)
{
    return word.length < LONGEST_QUOTE ? (int)word.length : LONGEST_QUOTE;
}

bool sp_is_resignation(sp_text word)
{
    return sp_text_is_any_case(word, "resign") || sp_text_is_any_case(word, "resigns");
}

bool sp_json_holds_coordinates(sp_json value)
{
    SP_EACH_ITEM (part, value)
        if (sp_json_type_of(part) == SP_JSON_NUMBER)
            return true;
    return sp_json_type_of(value) == SP_JSON_NUMBER;
}

bool sp_read_listed_point(sp_point *out, sp_text word, sp_json value, const sp_board *board, sp_error *err)
{
    if (sp_point_parse(out, board, word))
        return true;
    if (sp_is_resignation(word))
        return sp_json_fail(
            err, SP_E_BAD_POINT, value,
            "has \"resign\", which may only be the last of `moves`; a player resigns a stored "
            "game with POST /v1/games/ID/resign");
    bool is_in_numbers = word.length ? sp_is_digit(word.data[0]) : sp_json_holds_coordinates(value);
    if (is_in_numbers)
        return sp_json_fail(
            err, SP_E_BAD_POINT, value,
            "gives a point in numbers, which programs count from different corners and from 0 "
            "or 1. Write \"D4\" (columns A to Z without I, rows from 1 at the bottom); or, for "
            "moves as [x, y] from 0 at the top left, send `width` and `height` in place of `size`");
    if (sp_json_type_of(value) != SP_JSON_STRING || !word.length)
        return sp_json_fail(err, SP_E_BAD_POINT, value, "must be a point, such as \"D4\"");
    bool uses_column_i = (word.data[0] | 0x20) == 'i' && word.length <= 3;
    return sp_json_fail(err, SP_E_BAD_POINT, value, "has \"%.*s\", which is not a point; %s",
                        sp_quoted_length(word), word.data,
                        uses_column_i ? "columns skip the letter I" : "write D4 (GTP), dp (SGF) or pass");
}

bool sp_json_check_list(sp_json value, const char *example, sp_error *err)
{
    return sp_json_type_of(value) == SP_JSON_ARRAY || sp_json_type_of(value) == SP_JSON_STRING ||
           sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a list, such as %s", example);
}
