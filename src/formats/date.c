/* Dates as servers write them: `2016- 3-26-17-29-25`, `2014年7月2日`, `20170316 [09:37]`, `2019/03/08`. */
#include <stdio.h>

#include "base/text.h"
#include "formats/import.h"
#include "formats/spelling.h"

enum { LONGEST_DATE = 100 };

/* Takes the next run of digits, and all that stands before it. */
static sp_text take_digits(sp_text *rest)
{
    size_t start = 0;
    while (start < rest->length && !sp_is_digit(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->length && sp_is_digit(rest->data[end]))
        end++;
    sp_text digits = {rest->data + start, end - start};
    *rest = (sp_text){rest->data + end, rest->length - end};
    return digits;
}

/* A month or day from 1 to `most`, or 0. A word before it, as in `2019 March 8`, makes it neither. */
static int take_part(sp_text *rest, int most)
{
    const char *from = rest->data;
    sp_text digits = take_digits(rest);
    int part;
    bool follows_word = digits.data - from > 1 && sp_is_letter(from[1]) && !(from[0] & 0x80);
    return !follows_word && digits.length <= 2 && sp_parse_count(&part, digits) && part <= most ? part : 0;
}

/* SGF's own list of days, as in `1996-05-06,07`. */
static bool is_list_of_days(sp_text text)
{
    bool has_comma = false;
    for (sp_text rest = text; rest.length;) {
        const char *from = rest.data;
        sp_text digits = take_digits(&rest);
        bool is_first = from == text.data;
        if (digits.data - from != !is_first || (digits.length != 4 && (is_first || digits.length != 2)) ||
            (!is_first && *from != '-' && *from != ','))
            return false;
        has_comma |= *from == ',';
    }
    return has_comma;
}

bool sp_import_date(const sp_import *import, sp_text bytes)
{
    sp_text text = sp_text_trim(bytes), rest = text, digits;
    if (!text.length || text.length > LONGEST_DATE)
        return true;
    if (is_list_of_days(text))
        return sp_import_text(&import->record->date, import, text);
    bool is_first = true;
    for (; (digits = take_digits(&rest)).length != 4 && digits.length != 8; is_first = false)
        if (!digits.length)
            return true;
    char date[48];
    if (digits.length == 8) {
        snprintf(date, sizeof date, "-%.2s-%.2s", digits.data + 4, digits.data + 6);
        rest = sp_text_of(date);
    }
    int month = is_first ? take_part(&rest, 12) : 0, day = month ? take_part(&rest, 31) : 0;
    snprintf(date, sizeof date, "%.4s-%02d-%02d", digits.data, month, day);
    size_t length = day ? sizeof "YYYY-MM-DD" : month ? sizeof "YYYY-MM" : sizeof "YYYY";
    return sp_import_text(&import->record->date, import, (sp_text){date, length - 1});
}
