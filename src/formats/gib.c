/* Tygem's GIB: header lines `\[KEY=VALUE\]`, then one command a line between `\GS` and `\GE`. */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "formats/import.h"
#include "formats/spelling.h"

typedef struct gib_header {
    sp_text main_info, tag, komi, margin, result, date, event, names[SP_COLORS];
} gib_header;

bool sp_gib_is_signature(sp_text line)
{
    return sp_text_is(line, "\\HS") || sp_text_is(line, "\\GS") || sp_take_prefix(&line, "\\[GAME");
}

static void note_header(gib_header *header, sp_text line)
{
    const struct {
        const char *key;
        sp_text *value;
    } items[] = {
        {"GAMEINFOMAIN", &header->main_info},
        {"GAMETAG", &header->tag},
        {"GAMEGONGJE", &header->komi},
        {"GAMEZIPSU", &header->margin},
        {"GAMERESULT", &header->result},
        {"GAMEDATE", &header->date},
        {"GAMENAME", &header->event},
        {"GAMEBLACKNAME", &header->names[SP_BLACK]},
        {"GAMEWHITENAME", &header->names[SP_WHITE]},
    };
    sp_text key = sp_take_field(&line, '=');
    if (line.length >= 2 && sp_text_is((sp_text){line.data + line.length - 2, 2}, "\\]"))
        line.length -= 2;
    for (size_t i = 0; i < SP_COUNT(items); i++)
        if (sp_text_is(key, items[i].key))
            *items[i].value = line;
}

/* The value after `key` in a list such as `GRLT:1,ZIPSU:110`; empty if there is none. */
static sp_text find_in_list(sp_text list, const char *key)
{
    while (list.length) {
        sp_text item = sp_take_field(&list, ',');
        if (sp_take_prefix(&item, key))
            return item;
    }
    return (sp_text){"", 0};
}

/* The header says most things up to three times, and files differ in which they have. */
static bool find_number(int *out, const gib_header *header, const char *key, const char *tag, sp_text line)
{
    return (sp_parse_count(out, find_in_list(header->main_info, key)) ||
            sp_parse_count(out, sp_text_trim(line)) || sp_parse_count(out, find_in_list(header->tag, tag))) &&
           *out > -10000 && *out < 10000;
}

static bool read_komi(const sp_import *import, const gib_header *header)
{
    int tenths, bonus;
    if (find_number(&tenths, header, "GONGJE:", "G", header->komi)) {
        char points[16];
        snprintf(points, sizeof points, "%s%d.%d", tenths < 0 ? "-" : "", abs(tenths) / 10, abs(tenths) % 10);
        if (!sp_import_komi(import, points))
            return false;
    }
    if (!find_number(&bonus, header, "DUM:", "D", sp_text_of(NULL)) || !bonus)
        return true;
    import->record->has_other_komi = true;
    import->record->other_komi = import->record->komi - 2 * bonus;
    return sp_import_notice(
        import, (sp_notice){"komi_doubtful", .about = SP_ABOUT_KOMI},
        "the record also has a DUM of %d, which is not applied, since GIB does not say whose "
        "points they are; pass `komi` to apply them",
        bonus);
}

static bool read_result(const sp_import *import, const gib_header *header)
{
    static const sp_result ENDINGS[] = {
        [0] = {SP_REASON_COUNT, SP_BLACK, 0},       [1] = {SP_REASON_COUNT, SP_WHITE, 0},
        [3] = {SP_REASON_RESIGNATION, SP_BLACK, 0}, [4] = {SP_REASON_RESIGNATION, SP_WHITE, 0},
        [7] = {SP_REASON_TIME, SP_BLACK, 0},        [8] = {SP_REASON_TIME, SP_WHITE, 0},
    };
    int code, tenths = 0;
    sp_result *result = &import->record->result;
    if (find_number(&code, header, "GRLT:", "W", sp_text_of(NULL)) && (size_t)code < SP_COUNT(ENDINGS))
        *result = ENDINGS[code];
    if (result->reason == SP_REASON_COUNT) {
        if (find_number(&tenths, header, "ZIPSU:", "Z", header->margin) && tenths > 0 && tenths % 5 == 0)
            result->margin = tenths / 5;
        else
            *result = (sp_result){0};
    }
    const char *words;
    return result->winner ||
           (sp_import_text(&words, import, header->result) && sp_import_result(import, words));
}

/* As in `name (3D)`. */
static bool read_player(sp_player *out, const sp_import *import, sp_text text)
{
    sp_text name = sp_take_field(&text, '(');
    return sp_import_text(&out->name, import, name) &&
           sp_import_text(&out->rank, import, sp_take_field(&text, ')'));
}

static bool apply_header(const sp_import *import, const gib_header *header)
{
    sp_record *record = import->record;
    return read_komi(import, header) && read_result(import, header) &&
           read_player(&record->players[SP_BLACK], import, header->names[SP_BLACK]) &&
           read_player(&record->players[SP_WHITE], import, header->names[SP_WHITE]) &&
           sp_import_text(&record->event, import, header->event) && sp_import_date(import, header->date);
}

static bool take_numbers(int *out, size_t count, sp_text *rest)
{
    for (size_t i = 0; i < count; i++)
        if (!sp_parse_count(&out[i], sp_take_word(rest)))
            return false;
    return true;
}

/* A pass names no colour. */
static sp_color next_color(const sp_record *record)
{
    if (record->move_count)
        return sp_opponent(record->moves[record->move_count - 1].color);
    return record->handicap >= 2 ? SP_WHITE : SP_BLACK;
}

/* `INI 0 1 HANDICAP`, `STO 0 NUMBER COLOUR X Y` and `SKI 0 NUMBER`. */
static bool read_command(const sp_import *import, sp_text line)
{
    sp_record *record = import->record;
    sp_text rest = line;
    sp_text command = sp_take_word(&rest);
    int numbers[5];
    if (sp_text_is(command, "STO")) {
        if (!take_numbers(numbers, 5, &rest) || (numbers[2] != SP_BLACK && numbers[2] != SP_WHITE))
            return sp_import_fail(import, line.data,
                                  "\"%s\" is not a GIB move, which is STO 0 NUMBER COLOUR X Y",
                                  sp_excerpt_of(line).text);
        return sp_import_add_move(import, (sp_color)numbers[2],
                                  sp_board_point(&record->board, numbers[3], numbers[4]));
    }
    if (sp_text_is(command, "SKI"))
        return sp_import_add_move(import, next_color(record), SP_PASS);
    if (sp_text_is(command, "INI")) {
        sp_take_word(&rest);
        sp_take_word(&rest);
        return sp_import_handicap(import, sp_excerpt_of(sp_take_word(&rest)).text);
    }
    bool is_command =
        command.length == 3 && sp_is_capital(command.data[0]) && take_numbers(numbers, 2, &rest);
    sp_notice notice = {"text_skipped", line.data, .before = "the GIB command \"", line};
    return !is_command || sp_import_notice(import, notice, "\" is not known, and is skipped");
}

bool sp_gib_read(sp_import *import)
{
    gib_header header = {0};
    sp_text rest = import->source.bytes;
    while (rest.length) {
        sp_text after = rest, line = sp_take_line(&after);
        if (sp_text_is(line, "\\GS") || sp_take_prefix(&line, "INI ") || sp_take_prefix(&line, "STO "))
            break;
        if (sp_take_prefix(&line, "\\["))
            note_header(&header, line);
        rest = after;
    }
    import->record->placement = SP_PLACE_FIXED_GTP;
    if (!sp_import_size(import, find_in_list(header.main_info, "LINE:")) || !apply_header(import, &header))
        return false;
    while (rest.length) {
        sp_text line = sp_take_line(&rest);
        if (sp_text_is(line, "\\GE"))
            return true;
        if (!read_command(import, line))
            return false;
    }
    return sp_import_warn(import, "record_unclosed", rest.data,
                          "the game has no closing \\GE, so it may be cut short");
}
