/* Results as SGF spells them, and as servers and editors put them in English, Chinese, Japanese or Korean. */
#include "base/text.h"
#include "formats/spelling.h"
#include "shinpan/formats.h"

enum { LONGEST_RESULT = 200, LARGEST_MARGIN = 100000 };

typedef struct keyword {
    const char *word;
    int meaning;
} keyword;

static const keyword COLORS[] = {
    {"black", SP_BLACK}, {"黑", SP_BLACK}, {"黒", SP_BLACK}, {"흑", SP_BLACK},
    {"white", SP_WHITE}, {"白", SP_WHITE}, {"백", SP_WHITE}, {NULL, 0},
};

/* What the side just named did. */
enum { WON = 1, LOST };
static const keyword FATES[] = {
    {"win", WON},        {"won", WON},          {"胜", WON},        {"勝", WON},         {"赢", WON},
    {"승", WON},         {"lose", LOST},        {"lost", LOST},     {"resigns", LOST},   {"resigned", LOST},
    {"timed out", LOST}, {"out of time", LOST}, {"forfeits", LOST}, {"forfeited", LOST}, {"负", LOST},
    {"負", LOST},        {"败", LOST},          {"敗", LOST},       {"输", LOST},        {"輸", LOST},
    {"패", LOST},        {"投了", LOST},        {NULL, 0},
};

/* With no fate, only these make the side before them the winner. `Black by time` has won, but `Black time` or
 * `黑超时` may well have lost. */
static const char *const SIGNS_OF_WINNING[] = {"by ", "on time", "中盘", "中盤", "中押", "불계"};

static const char *const WORDS_FOR_MOVES[] = {"move", "手", "수"};

static const keyword WAYS_TO_WIN[] = {
    {"resign", SP_REASON_RESIGNATION}, {"中盘", SP_REASON_RESIGNATION},
    {"中盤", SP_REASON_RESIGNATION},   {"中押", SP_REASON_RESIGNATION},
    {"불계", SP_REASON_RESIGNATION},   {"认输", SP_REASON_RESIGNATION},
    {"認輸", SP_REASON_RESIGNATION},   {"投了", SP_REASON_RESIGNATION},
    {"time", SP_REASON_TIME},          {"超时", SP_REASON_TIME},
    {"超時", SP_REASON_TIME},          {"时间", SP_REASON_TIME},
    {"時間", SP_REASON_TIME},          {"시간", SP_REASON_TIME},
    {"forfeit", SP_REASON_FORFEIT},    {"default", SP_REASON_FORFEIT},
    {"不戦", SP_REASON_FORFEIT},       {"弃权", SP_REASON_FORFEIT},
    {"기권", SP_REASON_FORFEIT},       {"illegal", SP_REASON_ILLEGAL_MOVE},
    {"反則", SP_REASON_ILLEGAL_MOVE},  {"犯规", SP_REASON_ILLEGAL_MOVE},
    {"반칙", SP_REASON_ILLEGAL_MOVE},  {NULL, 0},
};

static const keyword ABBREVIATIONS[] = {
    {"", SP_REASON_UNKNOWN},
    {"?", SP_REASON_UNKNOWN},
    {"r", SP_REASON_RESIGNATION},
    {"res", SP_REASON_RESIGNATION},
    {"t", SP_REASON_TIME},
    {"f", SP_REASON_FORFEIT},
    {NULL, 0},
};

static const keyword NO_WINNER[] = {
    {"draw", SP_REASON_COUNT},         {"jigo", SP_REASON_COUNT},
    {"和棋", SP_REASON_COUNT},         {"持碁", SP_REASON_COUNT},
    {"ジゴ", SP_REASON_COUNT},         {"무승부", SP_REASON_COUNT},
    {"void", SP_REASON_NO_RESULT},     {"no result", SP_REASON_NO_RESULT},
    {"無勝負", SP_REASON_NO_RESULT},   {"无胜负", SP_REASON_NO_RESULT},
    {"both los", SP_REASON_BOTH_LOSE}, {"両負", SP_REASON_BOTH_LOSE},
    {"both win", SP_REASON_BOTH_WIN},  {"both won", SP_REASON_BOTH_WIN},
    {"?", SP_REASON_UNKNOWN},          {"unknown", SP_REASON_UNKNOWN},
    {"unfinished", SP_REASON_UNKNOWN}, {"progress", SP_REASON_UNKNOWN},
    {"playing", SP_REASON_UNKNOWN},    {NULL, 0},
};

/* The keyword that stands first in `text`, or NULL. What follows it goes to `*after`, unless that is NULL. */
static const keyword *find_first(sp_text text, const keyword *keywords, sp_text *after)
{
    for (; text.length; text.data++, text.length--) {
        for (const keyword *key = keywords; key->word; key++) {
            if ((text.data[0] | 0x20) != (key->word[0] | 0x20) || !sp_take_prefix(&text, key->word))
                continue;
            if (after)
                *after = text;
            return key;
        }
    }
    return NULL;
}

static bool starts_with_any(sp_text text, const char *const *words, size_t count)
{
    text = sp_text_trim(text);
    while (count && !sp_take_prefix(&text, words[count - 1]))
        count--;
    return count;
}

/* Takes the next number, and all that stands before it. */
static bool take_number(int *hundredths, sp_text *text)
{
    for (; !sp_take_hundredths(hundredths, text); text->data++, text->length--)
        if (!text->length || sp_is_digit(text->data[0]))
            return false;
    return true;
}

static bool find_margin(sp_result *result, sp_text text)
{
    bool in_stones = sp_find_word(text, "子") || sp_find_word(text, "stone") || sp_find_word(text, "zi");
    int hundredths;
    do {
        if (!take_number(&hundredths, &text))
            return false;
    } while (starts_with_any(text, WORDS_FOR_MOVES, SP_COUNT(WORDS_FOR_MOVES)));
    /* Only a count in stones gives quarters, and a stone is two points. */
    int unit = in_stones || hundredths % 50 ? 25 : 50;
    if (hundredths < 0 || hundredths % unit || hundredths / unit > LARGEST_MARGIN)
        return false;
    result->margin = hundredths / unit;
    result->reason = hundredths ? SP_REASON_COUNT : SP_REASON_UNKNOWN;
    return true;
}

/* Reads how the game was won from what follows the colour. */
static bool find_reason(sp_result *result, sp_text text)
{
    for (const keyword *key = ABBREVIATIONS; key->word; key++) {
        if (sp_text_is_any_case(sp_text_trim(text), key->word)) {
            result->reason = (sp_reason)key->meaning;
            return true;
        }
    }
    const keyword *way = find_first(text, WAYS_TO_WIN, NULL);
    if (way)
        result->reason = (sp_reason)way->meaning;
    return way || find_margin(result, text);
}

/* As in `Black by 3.5` or `黒中押し`. If the other side is named too, as beside each total, it is no result.
 */
static bool parse_without_fate(sp_result *out, sp_text after_color)
{
    sp_text rest = sp_text_trim(after_color);
    bool has_won = starts_with_any(rest, SIGNS_OF_WINNING, SP_COUNT(SIGNS_OF_WINNING)) ||
                   (sp_take_hundredths(&(int){0}, &rest) && !find_first(rest, WAYS_TO_WIN, NULL));
    return has_won && !find_first(after_color, COLORS, NULL) && find_reason(out, after_color);
}

static bool parse_sentence(sp_result *out, sp_text text)
{
    sp_text after_color, after_fate, after_next;
    const keyword *color = find_first(text, COLORS, &after_color);
    if (!color) {
        const keyword *ending = find_first(text, NO_WINNER, NULL);
        out->reason = ending ? (sp_reason)ending->meaning : SP_REASON_UNKNOWN;
        return ending;
    }
    const keyword *fate = find_first(text, FATES, &after_fate);
    out->winner = (sp_color)color->meaning;
    if (!fate)
        return parse_without_fate(out, after_color);
    /* The fate is that of the last side named before it, as in `黑方超时，白胜`. */
    for (const keyword *next;
         (next = find_first(after_color, COLORS, &after_next)) && after_next.data < after_fate.data;) {
        out->winner = (sp_color)next->meaning;
        after_color = after_next;
    }
    out->winner = fate->meaning == LOST ? sp_opponent(out->winner) : out->winner;
    const keyword *way = find_first(text, WAYS_TO_WIN, NULL);
    if (way)
        out->reason = (sp_reason)way->meaning;
    else
        find_margin(out, after_color);
    return !find_first(text, NO_WINNER, NULL) || out->reason != SP_REASON_UNKNOWN;
}

/* Without a remark in brackets, or WBaduk's totals after `>>`. */
static sp_text without_remarks(sp_text text)
{
    static const char *const OPENERS[] = {"(", ">>", "（", "{"};
    for (size_t i = 0; i < SP_COUNT(OPENERS); i++) {
        const char *remark = sp_find_word(text, OPENERS[i]);
        text.length = remark ? (size_t)(remark - text.data) : text.length;
    }
    return sp_text_trim(text);
}

bool sp_result_parse(sp_result *out, sp_text text)
{
    if (text.length > LONGEST_RESULT)
        return false;
    text = without_remarks(text);
    sp_result result = {0};
    sp_text rest = text;
    int number;
    bool understood;
    if (sp_take_hundredths(&number, &rest) && !rest.length) {
        result.reason = SP_REASON_COUNT;
        understood = number == 0;
    } else if (rest = text, sp_color_parse(&result.winner, sp_take_field(&rest, '+'))) {
        understood = find_reason(&result, rest);
    } else {
        result.winner = SP_EMPTY;
        understood = parse_sentence(&result, text);
    }
    if (understood)
        *out = result;
    return understood;
}
