/* Where one part of a record contradicts another, whatever its format: the result against the komi, and the
 * moves against the handicap's points or the end of the game. */
#include "formats/import.h"
#include "rules/points.h"
#include "shinpan/game.h"

/* A margin has a half point exactly when the komi has. */
static bool reconcile_komi(const sp_import *import)
{
    sp_record *record = import->record;
    if (record->result.reason != SP_REASON_COUNT || record->has_other_komi)
        return true;
    bool is_whole = record->result.margin % 2 == 0;
    sp_rules rules = sp_record_rules(record);
    int usual = sp_rules_komi(&rules, record->handicap);
    if (!record->has_komi) {
        if (!is_whole || sp_import_has_warned(import, "komi_unreadable"))
            return true;
        return sp_import_infer_komi(import, 0, "its result has no half point") &&
               (usual % 2 || !usual || sp_import_doubt_komi(import, usual, "that is usual under its rules"));
    }
    if (is_whole || record->komi % 2)
        return true;
    /* Editors write KM[0] where nobody gave them a komi. A half can also be half a stone of an area count. */
    const char *why = "the recorded margin has a half point";
    if (record->komi || usual % 2 == 0)
        return sp_import_doubt_komi(import, record->komi + (record->komi < 0 ? -1 : 1), why);
    record->komi = usual;
    return sp_import_doubt_komi(import, record->handicap || rules.scoring == SP_SCORING_AREA ? 0 : 1,
                                "its KM is 0 but its margin has a half point");
}

/* `*out` is NULL if the record makes no game, which is for the referee to say. */
static bool start_game(sp_game **out, const sp_import *import, const sp_record *record)
{
    sp_terms terms;
    sp_error cause;
    *out = NULL;
    if (!sp_terms_of(&terms, &(sp_warnings){0}, import->arena, record, &cause))
        return cause.code != SP_E_NO_MEMORY || sp_fail_memory(import->err);
    return sp_game_new(out, import->arena, &terms, record->move_count, import->err);
}

/* How many moves can be played from this placement before one meets a stone or has no liberty. */
static bool count_playable(size_t *out, const sp_import *import, sp_placement placement)
{
    sp_record record = *import->record;
    record.placement = placement;
    sp_game *game;
    if (!start_game(&game, import, &record))
        return false;
    sp_error cause;
    for (*out = 0; game && *out < record.move_count; ++*out) {
        sp_legality legality = sp_game_judge(game, record.moves[*out]).legality;
        if (legality == SP_ILLEGAL_OCCUPIED || legality == SP_ILLEGAL_SUICIDE ||
            !sp_game_force(game, record.moves[*out], &cause))
            break;
    }
    return true;
}

static size_t first_move_near(const sp_record *record, sp_points stones)
{
    sp_points near = sp_points_or(stones, sp_points_around(stones));
    near = sp_points_or(near, sp_points_around(near));
    size_t index = 0;
    while (index < record->move_count && !(sp_point_is_on_board(record->moves[index].point) &&
                                           sp_points_has(&near, record->moves[index].point)))
        index++;
    return index;
}

/* Servers differ on the third stone, and on the sixth and seventh. The moves show which was meant: one lands
 * on the point that was empty or, failing that, play comes near it sooner than near a stone. */
static bool choose_placement(const sp_import *import)
{
    sp_record *record = import->record;
    if (record->handicap < 3 || record->placement == SP_PLACE_FREE || record->is_position ||
        sp_points_any(sp_board_stones(&record->board)))
        return true;
    bool is_known = record->placement != SP_PLACE_FIXED;
    sp_placement other = record->placement == SP_PLACE_FIXED_FOX || (is_known && record->handicap == 3)
                             ? SP_PLACE_FIXED
                             : SP_PLACE_FIXED_FOX;
    sp_points stones, other_stones;
    if (!sp_handicap_points(&stones, &record->board, record->handicap, record->placement) ||
        !sp_handicap_points(&other_stones, &record->board, record->handicap, other) ||
        sp_points_equal(stones, other_stones))
        return true;
    size_t playable, other_playable;
    if (!count_playable(&playable, import, record->placement) ||
        !count_playable(&other_playable, import, other))
        return false;
    bool is_nearer = first_move_near(record, sp_points_minus(stones, other_stones)) <
                     first_move_near(record, sp_points_minus(other_stones, stones));
    if (other_playable > playable || (other_playable == playable && !is_known && is_nearer))
        record->placement = other;
    return true;
}

static bool follows_two_passes(const sp_record *record, size_t index)
{
    const sp_move *move = &record->moves[index];
    return index >= 2 && move->point != SP_PASS && move[-1].point == SP_PASS && move[-2].point == SP_PASS;
}

/* Little Golem, for one, writes nodes on occupied points after the final passes. They are no moves. */
static bool drop_stray_nodes(const sp_import *import)
{
    sp_record *record = import->record;
    size_t end = 0;
    while (end < record->move_count && !follows_two_passes(record, end))
        end++;
    sp_game *game = NULL;
    if (end < record->move_count && !start_game(&game, import, record))
        return false;
    end = 0;
    sp_error cause;
    for (size_t i = 0; game && i < record->move_count; i++) {
        sp_point point = record->moves[i].point;
        if (sp_point_is_on_board(point) && sp_game_state(game)->board->at[point] != SP_EMPTY)
            end = !end && follows_two_passes(record, i) ? i : end;
        else if (point != SP_PASS)
            end = 0; /* play has resumed */
        if (!sp_game_force(game, record->moves[i], &cause))
            return true;
    }
    const sp_edits *edits = &record->edits;
    if (!end || (edits->count && (size_t)edits->items[edits->count - 1].after_move > end))
        return true;
    record->move_count = end;
    return sp_import_warn(import, "stray_node", NULL,
                          "the game ended with the passes at move %zu; what follows is on occupied points, "
                          "and is left aside",
                          end);
}

bool sp_import_repair(const sp_import *import)
{
    /* Our own files say exactly what was meant, an illegal last move included. */
    return import->origin == SP_FROM_SHINPAN ||
           (reconcile_komi(import) && choose_placement(import) && drop_stray_nodes(import));
}
