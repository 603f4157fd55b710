/* Pandanet's UGF and UGI: `Key=value` lines under [Header], and one stone a line under [Data]. */
#include <stdio.h>

#include "formats/import.h"
#include "formats/spelling.h"

typedef struct ugf_header {
    sp_text language, title, date, rules, size, handicap, winner, coordinates, players[SP_COLORS];
} ugf_header;

bool sp_ugf_is_signature(sp_text line)
{
    return sp_text_is_any_case(line, "[Header]");
}

static void note_header(ugf_header *header, sp_text line)
{
    const struct {
        const char *key;
        sp_text *value;
    } items[] = {
        {"Lang", &header->language},
        {"Title", &header->title},
        {"Date", &header->date},
        {"Rule", &header->rules},
        {"Size", &header->size},
        {"Hdcp", &header->handicap},
        {"Winner", &header->winner},
        {"CoordinateType", &header->coordinates},
        {"PlayerB", &header->players[SP_BLACK]},
        {"BMemb1", &header->players[SP_BLACK]},
        {"PlayerW", &header->players[SP_WHITE]},
        {"WMemb1", &header->players[SP_WHITE]},
    };
    sp_text key = sp_take_field(&line, '=');
    for (size_t i = 0; i < SP_COUNT(items); i++)
        if (sp_text_is_any_case(key, items[i].key))
            *items[i].value = sp_text_trim(line);
}

/* As in `B,7.50`. After a winner, `C` is a resignation and `F` a forfeit. */
static bool read_result(const sp_import *import, sp_text value)
{
    static const char *const WITHOUT_WINNER[][2] = {{"D", "Draw"}, {"N", "Void"}, {"O", "Both lose"}};
    sp_text winner = sp_take_field(&value, ',');
    sp_color color;
    if (sp_color_parse(&color, winner)) {
        char spelt[sizeof(sp_excerpt) + 2];
        value = sp_take_prefix(&value, "C")   ? sp_text_of("R")
                : sp_take_prefix(&value, "F") ? sp_text_of("F")
                                              : value;
        snprintf(spelt, sizeof spelt, "%c+%s", winner.data[0], sp_excerpt_of(value).text);
        return sp_import_result(import, spelt);
    }
    for (size_t i = 0; i < SP_COUNT(WITHOUT_WINNER); i++)
        if (sp_take_prefix(&winner, WITHOUT_WINNER[i][0]))
            return sp_import_result(import, WITHOUT_WINNER[i][1]);
    return true;
}

static bool read_player(sp_player *out, const sp_import *import, sp_text value)
{
    return sp_import_text(&out->name, import, sp_take_field(&value, ',')) &&
           sp_import_text(&out->rank, import, sp_take_field(&value, ','));
}

static bool apply_header(sp_import *import, ugf_header header)
{
    sp_record *record = import->record;
    import->declared_charset = header.language;
    while (header.title.length && header.title.data[header.title.length - 1] == ',')
        header.title.length--;
    const char *handicap, *komi, *rules;
    return sp_import_size(import, header.size) &&
           sp_import_text(&handicap, import, sp_take_field(&header.handicap, ',')) &&
           sp_import_text(&komi, import, header.handicap) && sp_import_text(&rules, import, header.rules) &&
           sp_import_handicap(import, handicap) && sp_import_komi(import, komi) &&
           sp_import_rules(import, sp_text_is(header.rules, "CH") ? "Chinese" : rules) &&
           read_result(import, header.winner) && sp_import_text(&record->event, import, header.title) &&
           sp_import_date(import, sp_take_field(&header.date, ',')) &&
           read_player(&record->players[SP_BLACK], import, header.players[SP_BLACK]) &&
           read_player(&record->players[SP_WHITE], import, header.players[SP_WHITE]);
}

/* As in `QP,B1,1,0`: point, player, move number and seconds. Move 0 is a starting stone, and a column of Y or
 * Z is a pass, which need not name a player. */
static bool read_stone(const sp_import *import, sp_text line, bool rows_rise)
{
    sp_record *record = import->record;
    sp_board *board = &record->board;
    sp_text rest = line;
    sp_text letters = sp_take_field(&rest, ','), player = sp_take_field(&rest, ',');
    int number;
    if (letters.length != 2 || !player.length || !sp_parse_count(&number, sp_take_field(&rest, ',')))
        return sp_import_fail(import, line.data, "\"%s\" is not a UGF move, such as QP,B1,1,0",
                              sp_excerpt_of(line).text);
    int x = (letters.data[0] & ~0x20) - 'A', y = (letters.data[1] & ~0x20) - 'A';
    bool is_pass = x >= 'Y' - 'A' && x >= board->width;
    sp_point point = is_pass ? SP_PASS : sp_board_point(board, x, rows_rise ? board->height - 1 - y : y);
    sp_color color;
    if (!sp_color_parse(&color, (sp_text){player.data, 1})) {
        if (!is_pass || !record->move_count)
            return sp_import_fail(import, line.data, "the move \"%s\" names no colour",
                                  sp_excerpt_of(line).text);
        color = sp_opponent(record->moves[record->move_count - 1].color);
    }
    if (number)
        return sp_import_add_move(import, color, point);
    if (!sp_point_is_on_board(point) || record->move_count)
        return sp_import_fail(import, line.data,
                              "the starting stone \"%s\" is off the board, or follows a move",
                              sp_excerpt_of(line).text);
    board->at[point] = (uint8_t)color;
    return true;
}

/* The lines after `title`, up to the next section. */
static sp_text find_section(sp_text file, const char *title)
{
    while (file.length && !sp_text_is_any_case(sp_take_line(&file), title))
        ;
    for (sp_text rest = file; rest.length;) {
        sp_text line = sp_take_line(&rest);
        if (line.length && line.data[0] == '[')
            return (sp_text){file.data, (size_t)(line.data - file.data)};
    }
    return file;
}

bool sp_ugf_read(sp_import *import)
{
    ugf_header header = {0};
    for (sp_text rest = find_section(import->source.bytes, "[Header]"); rest.length;)
        note_header(&header, sp_take_line(&rest));
    if (!apply_header(import, header))
        return false;
    bool rows_rise = sp_text_is_any_case(header.coordinates, "IGS");
    for (sp_text rest = find_section(import->source.bytes, "[Data]"); rest.length;) {
        sp_text line = sp_take_line(&rest);
        bool is_remark = !line.length || line.data[0] == '.' || line.data[0] == '#' || line.data[0] == '\x1a';
        if (!is_remark && !read_stone(import, line, rows_rise))
            return false;
    }
    return true;
}
