#include "formats/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/spelling.h"
#include "rules/warnings.h"

enum { LARGEST_KOMI = 10000, LARGEST_KOMI_IN_STONES = 5 };

int sp_count_lines(const char *from, const char *to)
{
    int lines = 0;
    for (const char *c = from; c < to; c++)
        lines += *c == '\n' || (*c == '\r' && (c + 1 == to || c[1] != '\n'));
    return lines;
}

int sp_import_line(const sp_import *import, const char *where)
{
    int first = import->source.first_line;
    return (first > 0 ? first : 1) + sp_count_lines(import->source.bytes.data, where);
}

void sp_import_blame(const sp_import *import, const char *where, const char *format, ...)
{
    char cause[sizeof import->err->message - 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    int line = sp_import_line(import, where);
    sp_error_set(import->err, SP_E_BAD_RECORD, "line %d: %s", line, cause);
    import->err->line = line;
}

bool sp_import_refuse_second_game(const sp_import *import, const char *where)
{
    sp_import_blame(import, where, "a second game starts here; send a file of several games as a batch");
    import->err->code = SP_E_SEVERAL_GAMES;
    return false;
}

bool sp_import_has_warned(const sp_import *import, const char *code)
{
    const sp_warnings *warnings = &import->record->warnings;
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i].code, code) == 0)
            return true;
    return false;
}

bool sp_import_notice(const sp_import *import, sp_notice notice, const char *format, ...)
{
    if (sp_import_has_warned(import, notice.code))
        return true;
    char place[32] = "", words[320];
    if (notice.where)
        snprintf(place, sizeof place, "line %d: ", sp_import_line(import, notice.where));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    sp_warning warning = {.code = notice.code, .about = notice.about};
    warning.message = sp_arena_format(import->arena, "%s%s%s%s", place, notice.before ? notice.before : "",
                                      sp_excerpt_of(notice.quoted).text, words);
    if (notice.before &&
        !(warning.unquoted = sp_arena_format(import->arena, "%s%s...%s", place, notice.before, words)))
        return sp_fail_memory(import->err);
    return sp_warnings_append(&import->record->warnings, import->arena, &(sp_warnings){&warning, 1},
                              import->err);
}

/* Warns that the value after `before` is not used. */
static bool leave_aside(const sp_import *import, const char *code, sp_topic about, const char *before,
                        const char *value, const char *why)
{
    return sp_import_notice(import, (sp_notice){code, NULL, about, before, sp_text_of(value)}, "\", %s", why);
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

bool sp_import_size(const sp_import *import, sp_text value)
{
    sp_text rest = sp_text_trim(value);
    if (!rest.length)
        return true;
    char separator = memchr(rest.data, 'x', rest.length) ? 'x' : ':';
    int width = 0, height = 0;
    bool is_size = sp_parse_count(&width, sp_take_field(&rest, separator));
    height = width;
    if (!is_size || (rest.length && !sp_parse_count(&height, sp_text_trim(rest))))
        return sp_import_fail(import, value.data, "the board size \"%s\" is not a number, or two as in 19:13",
                              sp_excerpt_of(value).text);
    if (width < 1 || height < 1 || width > SP_MAX_SIZE || height > SP_MAX_SIZE)
        return sp_import_fail(import, value.data, "the board is %dx%d, but each side must be 1 to %d", width,
                              height, SP_MAX_SIZE);
    sp_board_init(&import->record->board, width, height);
    return true;
}

bool sp_import_rescale_komi(const sp_import *import, int komi, const char *written, const char *why)
{
    import->record->has_komi = true;
    import->record->komi = komi;
    sp_notice notice = {"komi_rescaled", NULL, SP_ABOUT_KOMI, "the record's komi of ", sp_text_of(written)};
    return sp_import_notice(import, notice, " is read as %s points, since %s; pass `komi` to change that",
                            sp_half_points_name(komi).text, why);
}

bool sp_import_infer_komi(const sp_import *import, int komi, const char *why)
{
    import->record->has_komi = true;
    import->record->komi = komi;
    return sp_import_notice(
        import, (sp_notice){"komi_assumed", .about = SP_ABOUT_KOMI},
        "the record gives no komi, so %s is assumed, since %s; pass `komi` to change that",
        sp_half_points_name(komi).text, why);
}

bool sp_import_doubt_komi(const sp_import *import, int other, const char *why)
{
    import->record->has_other_komi = true;
    import->record->other_komi = other;
    return sp_import_notice(
        import, (sp_notice){"komi_doubtful", .about = SP_ABOUT_KOMI},
        "a komi of %s is used, but it may have been %s, since %s; pass `komi` to settle that",
        sp_half_points_name(import->record->komi).text, sp_half_points_name(other).text, why);
}

bool sp_import_komi(const sp_import *import, const char *value)
{
    if (!value)
        return true;
    sp_text rest = sp_text_of(value);
    int hundredths = 0;
    bool is_number = sp_take_hundredths(&hundredths, &rest);
    bool in_quarters = hundredths % 50 != 0 && abs(hundredths) < 100 * LARGEST_KOMI_IN_STONES;
    int unit = in_quarters || strstr(value, "子") ? 25 : 50;
    if (!is_number || hundredths % unit || abs(hundredths) > 2 * unit * LARGEST_KOMI)
        return leave_aside(import, "komi_unreadable", SP_ABOUT_KOMI, "the record's komi, \"", value,
                           "is not a number of points, and is left aside");
    if (unit == 25)
        return sp_import_rescale_komi(import, hundredths / unit, value, "it is in stones");
    import->record->has_komi = true;
    import->record->komi = hundredths / unit;
    return true;
}

bool sp_import_handicap(const sp_import *import, const char *value)
{
    if (!value)
        return true;
    const sp_board *board = &import->record->board;
    sp_text rest = sp_text_of(value);
    sp_take_prefix(&rest, "让");
    int hundredths;
    if (!sp_take_hundredths(&hundredths, &rest) || hundredths < 0 || hundredths % 100 ||
        hundredths / 100 > board->width * board->height)
        return leave_aside(import, "handicap_unreadable", SP_ABOUT_OTHER, "the record's handicap, \"", value,
                           "is not a number of stones, and is left aside");
    import->record->handicap = hundredths / 100;
    return true;
}

bool sp_import_rules(const sp_import *import, const char *value)
{
    if (!value)
        return true;
    import->record->has_rules = sp_rules_parse(&import->record->rules, sp_text_of(value));
    return import->record->has_rules || leave_aside(import, "rules_unknown", SP_ABOUT_RULES,
                                                    "the record's rules, \"", value, "are not known here");
}

bool sp_import_result(const sp_import *import, const char *value)
{
    sp_result *result = &import->record->result;
    sp_text rest = sp_text_of(value);
    if (!value || sp_result_parse(result, rest))
        return true;
    sp_color winner;
    if (sp_color_parse(&winner, sp_take_field(&rest, '+')))
        *result = (sp_result){.winner = winner};
    import->record->has_unread_result = !result->winner;
    return leave_aside(import, "result_unreadable", SP_ABOUT_OTHER, "the record's result, \"", value,
                       "is not understood; pass `result` to state it");
}

bool sp_import_add_move(const sp_import *import, sp_color color, sp_point point)
{
    return sp_record_add_move(import->record, import->arena, (sp_move){point, (uint8_t)color, false},
                              import->err);
}
