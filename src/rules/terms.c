#include "rules/position.h"
#include "rules/warnings.h"
#include "shinpan/record.h"

/* The star points lie on the third line of a small board, and on the fourth from 13. */
static int star_line(int size)
{
    return size < 13 ? 2 : 3;
}

static int most_fixed_stones(const sp_board *board)
{
    if (board->width < 7 || board->height < 7)
        return 0;
    bool has_middle_stars = board->width % 2 && board->height % 2 && board->width > 7 && board->height > 7;
    return has_middle_stars ? 9 : 4;
}

bool sp_handicap_points(sp_points *out, const sp_board *board, int stones, sp_placement placement)
{
    if (stones < 2 || stones > most_fixed_stones(board))
        return false;
    int left = star_line(board->width), right = board->width - 1 - left, center = board->width / 2;
    int top = star_line(board->height), bottom = board->height - 1 - top, middle = board->height / 2;
    bool gtp = placement == SP_PLACE_FIXED_GTP || placement == SP_PLACE_FIXED_FOX;
    bool upright = placement == SP_PLACE_FIXED_FOX;
    const sp_point order[] = {
        sp_point_at(left, bottom),
        sp_point_at(right, top),
        gtp ? sp_point_at(left, top) : sp_point_at(right, bottom),
        gtp ? sp_point_at(right, bottom) : sp_point_at(left, top),
        upright ? sp_point_at(center, bottom) : sp_point_at(left, middle),
        upright ? sp_point_at(center, top) : sp_point_at(right, middle),
        upright ? sp_point_at(left, middle) : sp_point_at(center, bottom),
        upright ? sp_point_at(right, middle) : sp_point_at(center, top),
    };
    bool on_center = stones >= 5 && stones % 2;
    *out = on_center ? sp_points_of(sp_point_at(center, middle)) : (sp_points){{0}};
    for (int i = 0; i < stones - on_center; i++)
        sp_points_add(out, order[i]);
    return true;
}

static bool settle_rules(sp_terms *terms, sp_warnings *warnings, sp_arena *arena, const sp_record *record,
                         sp_error *err)
{
    terms->rules = sp_record_rules(record);
    terms->komi = record->has_komi || record->has_defaults ? record->komi
                                                           : sp_rules_komi(&terms->rules, record->handicap);
    if (!record->from_file)
        return true;
    return (record->has_rules ||
            sp_warn(warnings, arena, err, "rules_assumed", NULL,
                    "the record names no known rules, so %s rules are assumed; pass `rules` to change that",
                    terms->rules.preset)) &&
           (record->has_komi ||
            sp_warn(warnings, arena, err, "komi_assumed", NULL,
                    "the record gives no komi, so %s is assumed; pass `komi` to change that",
                    sp_half_points_name(terms->komi).text));
}

static bool place_fixed_handicap(sp_terms *terms, sp_warnings *warnings, sp_arena *arena,
                                 const sp_record *record, sp_error *err)
{
    sp_board *board = &terms->board;
    sp_points stones;
    if (!sp_handicap_points(&stones, board, record->handicap, record->placement))
        return sp_fail(
            err, SP_E_BAD_SETUP,
            "a %dx%d board has fixed points for at most %d handicap stones, not %d; list the stones "
            "in `setup`, or set `placement` to `free`",
            board->width, board->height, most_fixed_stones(board), record->handicap);
    SP_EACH_POINT (stone, &stones)
        board->at[stone] = SP_BLACK;
    return !record->from_file ||
           sp_warn(warnings, arena, err, "handicap_points_assumed", &stones,
                   "the record gives a handicap of %d but not its points, so the likeliest are assumed",
                   record->handicap);
}

static bool check_liberties(const sp_board *board, sp_error *err)
{
    sp_point stone = sp_board_smothered_stone(board);
    return !stone || sp_fail(err, SP_E_BAD_SETUP, "the %s chain at %s has no liberty; take it off the board",
                             sp_color_name(board->at[stone]), sp_point_name(board, stone).text);
}

/* What only a record that was made in code can get wrong. */
static bool check_board(const sp_record *record, sp_error *err)
{
    const sp_board *board = &record->board;
    if (!board->width || !board->height)
        return sp_fail(err, SP_E_BAD_SETUP, "the record has no board; start it with sp_record_init");
    for (size_t i = 0; i < record->edits.count; i++) {
        sp_point point = record->edits.items[i].point;
        if (point >= SP_POINTS || board->at[point] == SP_EDGE)
            return sp_fail(err, SP_E_BAD_SETUP, "an edit after move %d is not on the board",
                           record->edits.items[i].after_move);
    }
    return true;
}

bool sp_terms_of(sp_terms *out, sp_warnings *warnings, sp_arena *arena, const sp_record *record,
                 sp_error *err)
{
    const sp_board *board = &record->board;
    *out = (sp_terms){.handicap = record->handicap,
                      .board = *board,
                      .edits = record->edits,
                      .captures_unknown = record->is_position && !record->has_captures};
    SP_EACH_COLOR (color) {
        out->captures[color] = record->captures[color];
        out->penalty_points[color] = record->penalty_points[color];
    }
    if (!check_board(record, err) || !settle_rules(out, warnings, arena, record, err))
        return false;
    if (record->handicap < 0 || (record->handicap > 1 && record->handicap >= board->width * board->height))
        return sp_fail(err, SP_E_BAD_SETUP, "a %dx%d board has no room for a handicap of %d", board->width,
                       board->height, record->handicap);

    bool is_set_up = record->is_position || sp_points_any(sp_board_stones(board));
    if (is_set_up && !check_liberties(board, err))
        return false;
    if (record->handicap >= 2 && !is_set_up) {
        if (record->placement == SP_PLACE_FREE)
            out->stones_to_place = record->handicap;
        else if (!place_fixed_handicap(out, warnings, arena, record, err))
            return false;
    }

    sp_color first_mover = is_set_up && record->move_count ? record->moves[0].color : SP_EMPTY;
    out->to_play = out->stones_to_place    ? SP_BLACK
                   : record->to_play       ? record->to_play
                   : first_mover           ? first_mover
                   : record->handicap >= 2 ? SP_WHITE
                                           : SP_BLACK;
    return true;
}

void sp_record_state_terms(sp_record *record, const sp_terms *terms)
{
    bool is_empty = !sp_points_any(sp_board_stones(&terms->board));
    record->board = terms->board;
    record->has_rules = record->has_komi = true;
    record->rules = terms->rules;
    record->komi = terms->komi;
    record->handicap = terms->handicap;
    /* A replay that stopped at an illegal move has dropped the later edits, which the record keeps. */
    record->edits = record->edits.count > terms->edits.count ? record->edits : terms->edits;
    record->placement = terms->stones_to_place ? SP_PLACE_FREE : SP_PLACE_FIXED;
    /* Only a position keeps a handicap from adding its stones to an empty board. */
    record->is_position |=
        terms->captures_unknown || (is_empty && terms->handicap >= 2 && !terms->stones_to_place);
    bool starts_as_usual = terms->to_play == SP_BLACK && is_empty && terms->handicap < 2;
    record->to_play = starts_as_usual && !record->is_position ? SP_EMPTY : terms->to_play;
    record->has_captures |= record->is_position && !terms->captures_unknown;
    SP_EACH_COLOR (color) {
        record->captures[color] = terms->captures[color];
        record->penalty_points[color] = terms->penalty_points[color];
        record->has_captures |= terms->captures[color] != 0;
    }
}
