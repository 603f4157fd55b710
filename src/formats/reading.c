#include "formats/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/spelling.h"

enum { LARGEST_KOMI = 10000, LARGEST_KOMI_IN_STONES = 5 };

int sp_count_lines(const char *from, const char *to)
{
    int lines = 0;
    for (const char *c = from; c < to; c++)
        lines += *c == '\n' || (*c == '\r' && (c + 1 == to || c[1] != '\n'));
    return lines;
}

int sp_reading_line(const sp_reading *reading, const char *where)
{
    int first = reading->source.first_line;
    return (first > 0 ? first : 1) + sp_count_lines(reading->source.bytes.data, where);
}

void sp_reading_blame(const sp_reading *reading, const char *where, const char *format, ...)
{
    char cause[sizeof reading->err->message - 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    int line = sp_reading_line(reading, where);
    sp_error_set(reading->err, SP_E_BAD_RECORD, "line %d: %s", line, cause);
    reading->err->line = line;
}

bool sp_reading_refuse_second_game(const sp_reading *reading, const char *where)
{
    sp_reading_blame(reading, where, "a second game starts here; send a file of several games as a batch");
    reading->err->code = SP_E_SEVERAL_GAMES;
    return false;
}

bool sp_reading_warn(const sp_reading *reading, const char *code, const char *where, const char *format, ...)
{
    sp_warnings *warnings = &reading->record->warnings;
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i].code, code) == 0)
            return true;
    char place[32] = "", message[320];
    if (where)
        snprintf(place, sizeof place, "line %d: ", sp_reading_line(reading, where));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return sp_warn(warnings, reading->arena, reading->err, code, NULL, "%s%s", place, message);
}

sp_excerpt sp_excerpt_of(sp_text text)
{
    sp_excerpt excerpt = {""};
    size_t most = sizeof excerpt.text - sizeof "...";
    size_t length = sp_utf8_span((sp_text){text.data, text.length < most ? text.length : most});
    for (size_t i = 0; i < length; i++)
        excerpt.text[i] = (unsigned char)text.data[i] < ' ' ? ' ' : text.data[i];
    if (length < text.length)
        memcpy(excerpt.text + length, "...", sizeof "...");
    return excerpt;
}

bool sp_reading_size(const sp_reading *reading, sp_text value)
{
    sp_text rest = sp_text_trim(value);
    if (!rest.length)
        return true;
    char separator = memchr(rest.data, 'x', rest.length) ? 'x' : ':';
    int width = 0, height = 0;
    bool is_size = sp_parse_count(&width, sp_take_field(&rest, separator));
    height = width;
    if (!is_size || (rest.length && !sp_parse_count(&height, sp_text_trim(rest))))
        return sp_reading_fail(reading, value.data,
                               "the board size \"%s\" is not a number, or two as in 19:13",
                               sp_excerpt_of(value).text);
    if (width < 1 || height < 1 || width > SP_MAX_SIZE || height > SP_MAX_SIZE)
        return sp_reading_fail(reading, value.data, "the board is %dx%d, but each side must be 1 to %d",
                               width, height, SP_MAX_SIZE);
    sp_board_init(&reading->record->board, width, height);
    return true;
}

bool sp_reading_rescale_komi(const sp_reading *reading, int komi, const char *written, const char *why)
{
    reading->record->has_komi = true;
    reading->record->komi = komi;
    return sp_reading_warn(
        reading, "komi_rescaled", NULL,
        "the record's komi of %s is read as %s points, since %s; pass `komi` to change that",
        sp_excerpt_of(sp_text_of(written)).text, sp_half_points_name(komi).text, why);
}

bool sp_reading_komi(const sp_reading *reading, const char *value)
{
    if (!value)
        return true;
    sp_text rest = sp_text_of(value);
    int hundredths = 0;
    bool is_number = sp_take_hundredths(&hundredths, &rest);
    bool in_quarters = hundredths % 50 != 0 && abs(hundredths) < 100 * LARGEST_KOMI_IN_STONES;
    int unit = in_quarters || strstr(value, "子") ? 25 : 50;
    if (!is_number || hundredths % unit || abs(hundredths) > 2 * unit * LARGEST_KOMI)
        return sp_reading_warn(reading, "komi_unreadable", NULL,
                               "the record's komi, \"%s\", is not a number of points, and is left aside",
                               sp_excerpt_of(sp_text_of(value)).text);
    if (unit == 25)
        return sp_reading_rescale_komi(reading, hundredths / unit, value, "it is in stones");
    reading->record->has_komi = true;
    reading->record->komi = hundredths / unit;
    return true;
}

bool sp_reading_handicap(const sp_reading *reading, const char *value)
{
    if (!value)
        return true;
    const sp_board *board = &reading->record->board;
    sp_text rest = sp_text_of(value);
    sp_take_prefix(&rest, "让");
    int hundredths;
    if (!sp_take_hundredths(&hundredths, &rest) || hundredths < 0 || hundredths % 100 ||
        hundredths / 100 > board->width * board->height)
        return sp_reading_warn(reading, "handicap_unreadable", NULL,
                               "the record's handicap, \"%s\", is not a number of stones, and is left aside",
                               sp_excerpt_of(sp_text_of(value)).text);
    reading->record->handicap = hundredths / 100;
    return true;
}

bool sp_reading_rules(const sp_reading *reading, const char *value)
{
    if (!value)
        return true;
    reading->record->has_rules = sp_rules_parse(&reading->record->rules, sp_text_of(value));
    return reading->record->has_rules ||
           sp_reading_warn(reading, "rules_unknown", NULL, "the record's rules, \"%s\", are not known here",
                           sp_excerpt_of(sp_text_of(value)).text);
}

bool sp_reading_result(const sp_reading *reading, const char *value)
{
    sp_result *result = &reading->record->result;
    sp_text rest = sp_text_of(value);
    if (!value || sp_result_parse(result, rest))
        return true;
    sp_color winner;
    if (sp_color_parse(&winner, sp_take_field(&rest, '+')))
        *result = (sp_result){.winner = winner};
    return sp_reading_warn(reading, "result_unreadable", NULL,
                           "the record's result, \"%s\", is not understood; pass `result` to state it",
                           sp_excerpt_of(sp_text_of(value)).text);
}

bool sp_reading_add_move(const sp_reading *reading, sp_color color, sp_point point)
{
    return sp_record_add_move(reading->record, reading->arena, (sp_move){point, (uint8_t)color, false},
                              reading->err);
}
