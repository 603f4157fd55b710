#include "wire/read/ogs.h"

#include <string.h>

#include "shinpan/formats.h"
#include "wire/values.h"

/* The server's `/games/ID` wraps the game in `gamedata`; `/termination-api/game/ID` does not. */
static sp_json game_of(sp_json object)
{
    sp_json inner = sp_json_member(object, "gamedata");
    return sp_json_type_of(inner) == SP_JSON_OBJECT ? inner : object;
}

bool sp_ogs_is_record(sp_json object)
{
    sp_json game = game_of(object);
    return sp_json_is_given(sp_json_member(game, "width")) &&
           sp_json_is_given(sp_json_member(game, "height")) &&
           sp_json_is_given(sp_json_member(game, "moves"));
}

/* The text of a member that is a string; otherwise empty. */
static const char *text_of(sp_json object, const char *name)
{
    const char *text = "";
    sp_error ignored;
    return sp_json_string(&text, sp_json_member(object, name), SP_MAX_BODY, &ignored) ? text : "";
}

/* Points are strung together in SGF's letters, and `..` is a pass. */
static bool read_letters(sp_point *out, const char *letters, sp_json string, const sp_board *board,
                         sp_error *err)
{
    *out = SP_PASS;
    if (letters[0] == '.' && letters[1] == '.')
        return true;
    if (letters[0] < 'a' || letters[0] > 'z' || letters[1] < 'a' || letters[1] > 'z')
        return sp_json_fail(err, SP_E_BAD_RECORD, string, "must be pairs of letters, as in \"pddp\"");
    *out = sp_board_point(board, letters[0] - 'a', letters[1] - 'a');
    return true;
}

static bool read_points(sp_points *out, sp_json string, const sp_board *board, sp_error *err)
{
    const char *letters = "";
    if (!sp_json_string(&letters, string, SP_MAX_BODY, err))
        return false;
    *out = (sp_points){{0}};
    for (; *letters; letters += 2) {
        sp_point point;
        if (!read_letters(&point, letters, string, board, err))
            return false;
        if (!sp_point_is_on_board(point))
            return sp_json_fail(err, SP_E_BAD_RECORD, string, "has \"%.2s\", which is off the board",
                                letters);
        sp_points_add(out, point);
    }
    return true;
}

static bool read_start(sp_record *record, sp_json game, sp_error *err)
{
    /* Where a record does not say, the server goes by the rules. */
    bool is_free = record->has_rules &&
                   sp_names_find(SP_NAMES("chinese", "ing", "new-zealand"), record->rules.preset) >= 0;
    if (!sp_json_int(&record->handicap, sp_json_member(game, "handicap"), 0, SP_MAX_SIZE * SP_MAX_SIZE,
                     err) ||
        !sp_json_bool(&is_free, sp_json_member(game, "free_handicap_placement"), err))
        return false;
    record->placement = is_free ? SP_PLACE_FREE : SP_PLACE_FIXED;
    bool has_stones = false;
    SP_EACH_COLOR (color) {
        sp_points stones;
        sp_json list = sp_json_member(sp_json_member(game, "initial_state"), sp_color_name(color));
        if (!read_points(&stones, list, &record->board, err))
            return false;
        SP_EACH_POINT (stone, &stones) {
            record->board.at[stone] = (uint8_t)color;
            has_stones = true;
        }
    }
    bool handicap_decides = record->handicap >= 2 && !has_stones;
    return handicap_decides || sp_json_color(&record->to_play, sp_json_member(game, "initial_player"), err);
}

/* A stone that was set or lifted by hand. Its colour is 1 for black, 2 for white and 0 for none. */
static bool read_edit(sp_record *record, sp_arena *arena, sp_point point, sp_json move, sp_json color_value,
                      sp_error *err)
{
    int color = -1;
    if (!sp_json_int(&color, color_value, SP_EMPTY, SP_WHITE, err))
        return false;
    if (color < 0 || !sp_point_is_on_board(point))
        return sp_json_fail(err, SP_E_BAD_RECORD, move,
                            "changes the board by hand, so it needs a point and a colour");
    if (!record->move_count) {
        record->board.at[point] = (uint8_t)color;
        return true;
    }
    return sp_record_add_edit(record, arena, point, (sp_color)color, err);
}

/* `[x, y, milliseconds, colour, {"edited": true}]` from the left, or an object with those names. */
static bool read_move(sp_record *record, sp_arena *arena, sp_json move, sp_error *err)
{
    sp_json parts[5] = {
        sp_json_member(move, "x"), sp_json_member(move, "y"), {0}, sp_json_member(move, "color"), move};
    size_t count = 0;
    if (sp_json_type_of(move) == SP_JSON_ARRAY)
        for (sp_json part = sp_json_first(move); part.node && count < SP_COUNT(parts);
             part = sp_json_next(part))
            parts[count++] = part;
    if (!sp_json_is_given(parts[0]) || !sp_json_is_given(parts[1]))
        return sp_json_fail(
            err, SP_E_BAD_RECORD, move,
            "must be [x, y], since `width` and `height` mark an OGS record; other games use `size`");
    int x = 0, y = 0;
    bool is_edit = false;
    if (!sp_json_int(&x, parts[0], -1, 99, err) || !sp_json_int(&y, parts[1], -1, 99, err) ||
        !sp_json_bool(&is_edit, sp_json_member(parts[4], "edited"), err))
        return false;
    sp_point point = x < 0 ? SP_PASS : sp_board_point(&record->board, x, y);
    return is_edit ? read_edit(record, arena, point, move, parts[3], err)
                   : sp_record_add_move(record, arena, (sp_move){.point = point}, err);
}

static bool read_moves(sp_record *record, sp_arena *arena, sp_json game, sp_error *err)
{
    sp_json moves = sp_json_member(game, "moves");
    sp_move move = {0};
    for (const char *letters = text_of(game, "moves"); *letters; letters += 2)
        if (!read_letters(&move.point, letters, moves, &record->board, err) ||
            !sp_record_add_move(record, arena, move, err))
            return false;
    if (sp_json_type_of(moves) == SP_JSON_STRING)
        return true;
    if (!sp_json_check_array(moves, err))
        return false;
    SP_EACH_ITEM (item, moves)
        if (!read_move(record, arena, item, err))
            return false;
    return true;
}

/* A game carries the options that it was played under, and the server's presets have changed over the years.
 */
static bool read_rule_options(sp_rules *rules, sp_json game, sp_error *err)
{
    bool allows_repeats = rules->ko == SP_KO_SIMPLE;
    bool compensates = rules->handicap_compensation != SP_COMPENSATE_NONE;
    bool spares_one = rules->handicap_compensation == SP_COMPENSATE_N_LESS_1;
    if (!sp_json_bool(&rules->suicide, sp_json_member(game, "allow_self_capture"), err) ||
        !sp_json_bool(&allows_repeats, sp_json_member(game, "allow_superko"), err) ||
        !sp_json_bool(&compensates, sp_json_member(game, "score_handicap"), err) ||
        !sp_json_bool(&spares_one, sp_json_member(game, "aga_handicap_scoring"), err))
        return false;
    const char *superko = text_of(game, "superko_algorithm");
    if (allows_repeats)
        rules->ko = SP_KO_SIMPLE;
    else if (strcmp(superko, "ssk") == 0)
        rules->ko = SP_KO_SITUATIONAL;
    else if (strcmp(superko, "psk") == 0)
        rules->ko = SP_KO_POSITIONAL;
    if (rules->scoring == SP_SCORING_AREA)
        rules->handicap_compensation = !compensates ? SP_COMPENSATE_NONE
                                       : spares_one ? SP_COMPENSATE_N_LESS_1
                                                    : SP_COMPENSATE_N;
    return true;
}

static bool read_terms(sp_record *record, sp_json game, sp_error *err)
{
    sp_json komi = sp_json_member(game, "komi");
    const sp_rules *preset = sp_rules_find(sp_text_of(text_of(game, "rules")));
    record->has_komi = sp_json_is_given(komi);
    record->has_rules = preset != NULL;
    if (preset)
        record->rules = *preset;
    return sp_json_half_points(&record->komi, komi, err) &&
           (!preset || read_rule_options(&record->rules, game, err));
}

/* A player's id, or 0. */
static int64_t id_of(sp_json value)
{
    int64_t id = 0;
    sp_error ignored;
    return sp_json_int64(&id, value, 1, INT32_MAX, &ignored) ? id : 0;
}

static bool read_players(sp_record *record, sp_arena *arena, sp_json game, sp_error *err)
{
    int64_t winner = id_of(sp_json_member(game, "winner"));
    SP_EACH_COLOR (color) {
        sp_json player = sp_json_member(sp_json_member(game, "players"), sp_color_name(color));
        sp_text name = sp_text_of(text_of(player, "username"));
        if (name.length && name.length <= SP_MAX_NAME &&
            !(record->players[color].name = sp_arena_copy(arena, name)))
            return sp_fail_memory(err);
        sp_json id = sp_json_member(game, color == SP_BLACK ? "black_player_id" : "white_player_id");
        if (winner ? winner == id_of(id) || winner == id_of(sp_json_member(player, "id"))
                   : strcmp(text_of(game, "winner"), sp_color_name(color)) == 0)
            record->result.winner = color;
    }
    return true;
}

/* `outcome` is "6.5 points", "Resignation", "Timeout" or another cause that is not counted. */
static bool read_ending(sp_record *record, sp_arena *arena, sp_json game, sp_error *err)
{
    const char *outcome = text_of(game, "outcome");
    sp_result *result = &record->result;
    if (strcmp(outcome, "Cancellation") == 0) {
        *result = (sp_result){.reason = SP_REASON_NO_RESULT};
    } else if (strncmp(outcome, "0 point", strlen("0 point")) == 0) {
        *result = sp_result_of_lead(0);
    } else if (result->winner) {
        const char *spelt = sp_arena_format(arena, "%s+%.100s", sp_color_name(result->winner), outcome);
        if (!spelt)
            return sp_fail_memory(err);
        if (!sp_result_parse(result, sp_text_of(spelt)))
            result->reason = SP_REASON_FORFEIT;
    }
    /* `removed` also lists neutral points, and outlives a marking phase that the players gave up. */
    sp_json removed = sp_json_member(game, "removed");
    record->has_dead = sp_json_is_given(removed) && (result->reason == SP_REASON_COUNT ||
                                                     strcmp(text_of(game, "phase"), "stone removal") == 0);
    return !record->has_dead || read_points(&record->dead, removed, &record->board, err);
}

bool sp_ogs_read(sp_record *out, sp_arena *arena, sp_json object, sp_error *err)
{
    sp_json game = game_of(object);
    int width = 1, height = 1;
    if (!sp_json_int(&width, sp_json_member(game, "width"), 1, SP_MAX_SIZE, err) ||
        !sp_json_int(&height, sp_json_member(game, "height"), 1, SP_MAX_SIZE, err))
        return false;
    sp_record_init(out, width, height);
    out->from_file = true;
    return read_terms(out, game, err) && read_start(out, game, err) && read_moves(out, arena, game, err) &&
           read_players(out, arena, game, err) && read_ending(out, arena, game, err);
}
