/* The readers of values.h for a list of moves. */
#include <ctype.h>
#include <string.h>

#include "shinpan/game.h"
#include "wire/read/lists.h"
#include "wire/values.h"

/* Stands for a resignation until the list has been read. No point that can be named has this value. */
static const sp_point RESIGNS = UINT16_MAX;

static bool is_used_up(const char *list)
{
    return !sp_take_list_word(&list).length;
}

/* Takes a word, passing over a move's number before it: `12`, `12.`, `12:` or `12)`. */
static sp_text take_unnumbered(const char **list)
{
    sp_text word = sp_take_list_word(list);
    size_t digits = strspn(word.data, "0123456789");
    bool has_mark = digits < word.length && strchr(".:)", word.data[digits]);
    if (!digits || (digits < word.length && !has_mark))
        return word;
    const char *after = word.data + digits + has_mark;
    sp_text next = sp_take_list_word(&after);
    if (!next.length || !isalpha((unsigned char)next.data[0]))
        return word;
    *list = after;
    return next;
}

/* `resign` is a move only where nothing follows it. */
static bool read_point(sp_point *out, sp_text word, bool is_last, sp_json value, const sp_board *board,
                       sp_error *err)
{
    *out = RESIGNS;
    return (is_last && sp_is_resignation(word)) || sp_read_listed_point(out, word, value, board, err);
}

/* Takes a point off `list`, with the number and the colour before it if it has them. */
static bool take_move(sp_move *out, const char **list, bool is_last_item, sp_json value,
                      const sp_board *board, sp_error *err)
{
    sp_text word = take_unnumbered(list);
    sp_color color;
    *out = (sp_move){0};
    if (sp_point_parse(&out->point, board, word))
        return true;
    if (sp_color_parse(&color, word)) {
        out->color = (uint8_t)color;
        word = sp_take_list_word(list);
    }
    return read_point(&out->point, word, is_last_item && is_used_up(*list), value, board, err);
}

static bool read_move(sp_move *out, sp_json item, const sp_board *board, sp_error *err)
{
    bool is_last = !sp_json_next(item).node;
    if (sp_json_type_of(item) == SP_JSON_STRING) {
        const char *list = sp_json_text(item).data;
        return take_move(out, &list, is_last, item, board, err) &&
               (is_used_up(list) || sp_json_fail(err, SP_E_BAD_POINT, item, "must be a single move"));
    }
    if (sp_json_holds_coordinates(item))
        return sp_read_listed_point(&out->point, sp_text_of(NULL), item, board, err);
    sp_json color_value = sp_json_first(item), point_value = sp_json_next(color_value);
    if (sp_json_type_of(item) != SP_JSON_ARRAY || !sp_json_is_given(point_value) ||
        sp_json_next(point_value).node)
        return sp_json_fail(err, SP_E_BAD_VALUE, item, "must be a move, such as \"Q16\" or [\"B\", \"Q16\"]");
    sp_color color = SP_EMPTY;
    bool is_read = sp_json_color(&color, color_value, err);
    *out = (sp_move){.color = (uint8_t)color};
    return is_read &&
           read_point(&out->point, sp_text_trim(sp_json_text(point_value)), is_last, point_value, board, err);
}

static bool read_moves(sp_record *record, sp_json value, sp_arena *arena, sp_error *err)
{
    sp_move move = {0};
    SP_EACH_ITEM (item, value)
        if (!read_move(&move, item, &record->board, err) || !sp_record_add_move(record, arena, move, err))
            return false;
    for (const char *list = sp_json_text(value).data; !is_used_up(list);)
        if (!take_move(&move, &list, true, value, &record->board, err) ||
            !sp_record_add_move(record, arena, move, err))
            return false;
    return true;
}

/* Turns a last move that resigns into the record's result. Only the game knows whose turn it was. */
static bool settle_resignation(sp_record *record, sp_arena *arena, sp_error *err)
{
    if (!record->move_count || record->moves[record->move_count - 1].point != RESIGNS)
        return true;
    sp_color loser = record->moves[--record->move_count].color;
    sp_terms terms;
    sp_game *game;
    if (!sp_terms_of(&terms, &(sp_warnings){0}, arena, record, err) ||
        !sp_game_new(&game, arena, &terms, record->move_count, err))
        return false;
    for (size_t i = 0; i < record->move_count; i++)
        if (!sp_game_force(game, record->moves[i], err))
            return false;
    loser = loser ? loser : sp_game_state(game)->to_play;
    record->result = (sp_result){.reason = SP_REASON_RESIGNATION, .winner = sp_opponent(loser)};
    return true;
}

bool sp_json_moves(sp_record *record, sp_json value, sp_arena *arena, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (!sp_json_check_list(value, "[\"Q16\", \"D4\", \"pass\"]", err))
        return false;
    record->move_count = 0;
    if (read_moves(record, value, arena, err))
        return settle_resignation(record, arena, err);
    err->move_number = (int)record->move_count + 1;
    return false;
}

/* These walk well-formed JSON, whose closing quotes and bracket stop them. */
static bool take_mark(const char **at, char mark)
{
    while (**at == ',' || (unsigned char)**at <= ' ')
        ++*at;
    bool is_there = **at == mark;
    *at += is_there;
    return is_there;
}

static sp_text take_quoted(const char **at)
{
    if (!take_mark(at, '"'))
        return (sp_text){"", 0};
    const char *start = *at, *end = start;
    while (*end != '"')
        end++;
    *at = end + 1;
    return (sp_text){start, (size_t)(end - start)};
}

bool sp_read_plain_moves(sp_record *record, sp_text array, sp_arena *arena)
{
    sp_error err;
    record->move_count = 0;
    for (const char *at = array.data + 1; !take_mark(&at, ']');) {
        bool is_pair = take_mark(&at, '[');
        sp_color color = SP_EMPTY;
        sp_point point;
        if ((is_pair && !sp_color_parse(&color, take_quoted(&at))) ||
            !sp_point_parse(&point, &record->board, take_quoted(&at)) || (is_pair && !take_mark(&at, ']')) ||
            !sp_record_add_move(record, arena, (sp_move){point, (uint8_t)color, false}, &err))
            return false;
    }
    return true;
}
