#include "formats/spelling.h"

#include <string.h>

#include "base/text.h"

enum { LARGEST_NUMBER = 1000000, LONGEST_RULES_NAME = 40 };

static void skip(sp_text *text, size_t length)
{
    /* A zeroed text has no address, to which not even 0 may be added. */
    if (length)
        *text = (sp_text){text->data + length, text->length - length};
}

static sp_text take_until(sp_text *rest, char separator, char other_separator)
{
    sp_text part = {rest->data, 0};
    while (part.length < rest->length && part.data[part.length] != separator &&
           part.data[part.length] != other_separator)
        part.length++;
    skip(rest, part.length + (part.length < rest->length));
    return part;
}

sp_text sp_take_line(sp_text *rest)
{
    sp_text line = take_until(rest, '\n', '\r');
    if (rest->length && line.data[line.length] == '\r' && rest->data[0] == '\n')
        skip(rest, 1);
    return sp_text_trim(line);
}

sp_text sp_take_word(sp_text *rest)
{
    *rest = sp_text_trim(*rest);
    return take_until(rest, ' ', '\t');
}

sp_text sp_take_field(sp_text *rest, char separator)
{
    return sp_text_trim(take_until(rest, separator, separator));
}

bool sp_take_prefix(sp_text *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (length > text->length || !sp_same_letters(text->data, prefix, length))
        return false;
    skip(text, length);
    return true;
}

const char *sp_find_word(sp_text text, const char *word)
{
    size_t length = strlen(word);
    for (; text.length >= length; skip(&text, 1))
        if (sp_same_letters(text.data, word, length))
            return text.data;
    return NULL;
}

bool sp_parse_count(int *out, sp_text text)
{
    int64_t value;
    if (text.length > 9 || !sp_text_to_int(&value, text))
        return false;
    *out = (int)value;
    return true;
}

/* Takes the first of `words` that starts `*text`, and gives its index; or -1. */
static int take_any(sp_text *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count && text->length; i++)
        if (text->data[0] == words[i][0] && sp_take_prefix(text, words[i]))
            return (int)i;
    return -1;
}

static bool take_digits(int *out, sp_text *text)
{
    size_t length = 0;
    for (*out = 0; length < text->length && sp_is_digit(text->data[length]); length++)
        if (*out <= LARGEST_NUMBER)
            *out = *out * 10 + text->data[length] - '0';
    skip(text, length);
    return length > 0;
}

static bool take_chinese_numeral(int *out, sp_text *text)
{
    static const char *const NUMERALS[] = {"一", "二", "三", "四", "五", "六", "七", "八", "九", "十"};
    int tens = 0, units = 0;
    for (int index; tens < 100 && (index = take_any(text, NUMERALS, SP_COUNT(NUMERALS))) >= 0;) {
        tens += index == 9 ? 10 * (units ? units : 1) : 0;
        units = index == 9 ? 0 : index + 1;
    }
    *out = tens + units;
    return *out > 0;
}

static bool take_decimals(int *out, sp_text *text)
{
    if (text->length < 2 || (text->data[0] != '.' && text->data[0] != ',') || !sp_is_digit(text->data[1]))
        return false;
    skip(text, 1);
    *out = 0;
    for (int weight = 10; text->length && sp_is_digit(text->data[0]); weight /= 10, skip(text, 1))
        *out += weight * (text->data[0] - '0');
    return true;
}

/* A fraction in hundredths, after any word that joins it to a whole number. */
static bool take_fraction(int *out, sp_text *text)
{
    static const char *const JOINTS[] = {" ", "-", "and ", "又", "目", "子", "집"};
    static const char *const FRACTIONS[] = {"¼", "½", "¾", "半", "반"};
    static const int VALUES[] = {25, 50, 75, 50, 50};
    sp_text rest = *text;
    while (take_any(&rest, JOINTS, SP_COUNT(JOINTS)) >= 0)
        ;
    int index = take_any(&rest, FRACTIONS, SP_COUNT(FRACTIONS)), above, below;
    if (index >= 0)
        *out = VALUES[index];
    else if (take_digits(&above, &rest) && sp_take_prefix(&rest, "/") && take_digits(&below, &rest) &&
             above < below && below <= 100)
        *out = 100 * above / below;
    else
        return false;
    *text = rest;
    return true;
}

bool sp_take_hundredths(int *out, sp_text *text)
{
    sp_text rest = *text;
    bool negative = sp_take_prefix(&rest, "-") || sp_take_prefix(&rest, "−");
    if (!negative)
        sp_take_prefix(&rest, "+");
    int whole = 0, part = 0;
    bool is_bare_fraction = rest.length && rest.data[0] != ' ' && take_fraction(&part, &rest);
    if (!is_bare_fraction) {
        bool has_whole = take_digits(&whole, &rest) || take_chinese_numeral(&whole, &rest);
        bool has_part = take_decimals(&part, &rest) || (has_whole && take_fraction(&part, &rest));
        if ((!has_whole && !has_part) || whole > LARGEST_NUMBER)
            return false;
    }
    *out = (negative ? -1 : 1) * (100 * whole + part);
    *text = rest;
    return true;
}

/* As in `koPOSITIONALscoreAREAtaxNONEsui0whbN`. A group tax or a button is beyond these rules. */
static bool parse_katago_rules(sp_rules *out, sp_text name)
{
    bool by_area = sp_find_word(name, "scoreAREA");
    if (!sp_take_prefix(&name, "ko") || (!by_area && !sp_find_word(name, "scoreTERRITORY")) ||
        (by_area && sp_find_word(name, "taxSEKI")) || sp_find_word(name, "taxALL") ||
        sp_find_word(name, "button1"))
        return false;
    *out = *sp_rules_find(sp_text_of(by_area ? "chinese" : "japanese"));
    out->ko = sp_take_prefix(&name, "POSITIONAL")    ? SP_KO_POSITIONAL
              : sp_take_prefix(&name, "SITUATIONAL") ? SP_KO_SITUATIONAL
                                                     : SP_KO_SIMPLE;
    out->suicide = sp_find_word(name, "sui1");
    if (by_area)
        out->handicap_compensation = sp_find_word(name, "whbN-1") ? SP_COMPENSATE_N_LESS_1
                                     : sp_find_word(name, "whbN") ? SP_COMPENSATE_N
                                                                  : SP_COMPENSATE_NONE;
    else
        out->seki_territory = sp_find_word(name, "taxNONE");
    return true;
}

/* The preset that the most words at the start of `name` stand for. */
static const sp_rules *find_preset(sp_text name)
{
    static const char *const NATIVE_NAMES[][2] = {
        {"中国", "chinese"},  {"中國", "chinese"},  {"중국", "chinese"}, {"日本", "japanese"},
        {"일본", "japanese"}, {"日韩", "japanese"}, {"韩国", "korean"},  {"韓国", "korean"},
        {"한국", "korean"},   {"应氏", "ing"},      {"應氏", "ing"},     {"応氏", "ing"},
    };
    for (size_t length = name.length < LONGEST_RULES_NAME ? name.length : LONGEST_RULES_NAME; length;
         length--) {
        const sp_rules *preset = NULL;
        if (length == name.length || strchr(" ,;:(/", name.data[length]))
            preset = sp_rules_find((sp_text){name.data, length});
        if (preset)
            return preset;
    }
    for (size_t i = 0; i < SP_COUNT(NATIVE_NAMES); i++)
        if (sp_take_prefix(&name, NATIVE_NAMES[i][0]))
            return sp_rules_find(sp_text_of(NATIVE_NAMES[i][1]));
    return NULL;
}

bool sp_rules_parse(sp_rules *out, sp_text name)
{
    const sp_rules *preset = find_preset(name);
    if (!preset)
        return parse_katago_rules(out, name);
    *out = *preset;
    if (out->pass_stones && sp_find_word(name, "territory"))
        out->scoring = SP_SCORING_TERRITORY;
    return true;
}
