#include <stdio.h>

#include "rules/warnings.h"
#include "shinpan/referee.h"

static bool add_violation(sp_validation *validation, sp_arena *arena, sp_move move, sp_judgement judgement,
                          sp_error *err)
{
    sp_violation *list =
        sp_arena_grow(arena, validation->violations, validation->violation_count, sizeof *list);
    if (!list)
        return sp_fail_memory(err);
    move.color = move.color ? move.color : (uint8_t)validation->state->to_play;
    list[validation->violation_count++] = (sp_violation){
        .move_number = validation->state->move_count + 1, .move = move, .judgement = judgement};
    validation->violations = list;
    return true;
}

static bool only_passes_between(const sp_state *state, int after, int before)
{
    for (int number = after + 1; number < before; number++)
        if (state->moves[number - 1].point != SP_PASS)
            return false;
    return true;
}

/* Notes that the move just played brought back the board of `repeats_move`. */
static bool add_repetition(sp_validation *validation, sp_arena *arena, int repeats_move, sp_error *err)
{
    int number = validation->state->move_count;
    if (only_passes_between(validation->state, repeats_move, number))
        return true; /* a one-stone suicide changes nothing, like a pass */
    size_t count = validation->cycle_count;
    if (count && only_passes_between(validation->state, validation->cycles[count - 1].last_move, number)) {
        validation->cycles[count - 1].last_move = number;
        return true;
    }
    sp_cycle *list = sp_arena_grow(arena, validation->cycles, count, sizeof *list);
    if (!list)
        return sp_fail_memory(err);
    list[validation->cycle_count++] = (sp_cycle){number, repeats_move, number};
    validation->cycles = list;
    return true;
}

static bool replay(sp_validation *validation, sp_arena *arena, const sp_query *query, const sp_state *earlier,
                   sp_error *err)
{
    size_t played = (size_t)earlier->move_count;
    for (size_t i = 0; i < played + query->record.move_count; i++) {
        sp_move move = i < played ? earlier->moves[i] : query->record.moves[i - played];
        sp_judgement judgement;
        if (!sp_game_play(&judgement, validation->game, move, err))
            return false;
        if (judgement.legality == SP_LEGAL) {
            if (judgement.repeats_move >= 0 &&
                !add_repetition(validation, arena, judgement.repeats_move, err))
                return false;
            continue;
        }
        if (!add_violation(validation, arena, move, judgement, err))
            return false;
        if (!query->continue_after_illegal)
            break;
        if (!sp_game_force(validation->game, move, err))
            return false;
    }
    return true;
}

static bool warn_of_play_after_capture(sp_validation *validation, sp_arena *arena, sp_error *err)
{
    const sp_state *state = validation->state;
    if (state->terms->rules.scoring != SP_SCORING_CAPTURE || !state->first_capturer ||
        state->first_capture_move == state->move_count)
        return true;
    return sp_warn(&validation->warnings, arena, err, "moves_after_capture", NULL,
                   "the game ended with the capture at move %d; later moves do not change the winner",
                   state->first_capture_move);
}

static bool warn_of_edits(sp_validation *validation, sp_arena *arena, sp_error *err)
{
    const sp_edits *edits = &validation->state->terms->edits;
    sp_points points = {{0}};
    for (size_t i = 0; i < edits->count; i++)
        sp_points_add(&points, edits->items[i].point);
    return !edits->count ||
           sp_warn(
               &validation->warnings, arena, err, "record_edited", &points,
               "the record was edited: from move %d on, stones are added or removed by hand; those removed "
               "are not prisoners",
               edits->items[0].after_move);
}

bool sp_referee_validate(sp_validation *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    *out = (sp_validation){0};
    sp_terms terms;
    const sp_state *earlier = query->game ? sp_game_state(query->game) : &(sp_state){.terms = &terms};
    if (!sp_warnings_append(&out->warnings, arena, &query->record.warnings, err) ||
        (!query->game && !sp_terms_of(&terms, &out->warnings, arena, &query->record, err)) ||
        !sp_game_new(&out->game, arena, earlier->terms, earlier->move_count + query->record.move_count, err))
        return false;
    out->state = sp_game_state(out->game);
    if (!replay(out, arena, query, earlier, err))
        return false;
    sp_game_rewind(out->game, out->state->move_count); /* drops the edits of moves that were not reached */
    out->forbidden = sp_game_forbidden(out->game, out->state->to_play);
    return warn_of_edits(out, arena, err) && warn_of_play_after_capture(out, arena, err);
}

sp_sentence sp_violation_message(const sp_violation *violation, const sp_board *board)
{
    static const char *const FAULTS[] = {
        [SP_LEGAL] = "is legal",
        [SP_ILLEGAL_OUT_OF_TURN] = "is out of turn",
        [SP_ILLEGAL_OFF_BOARD] = "is off the board",
        [SP_ILLEGAL_OCCUPIED] = "is on a point that already holds a stone",
        [SP_ILLEGAL_SUICIDE] = "is suicide, which these rules forbid",
        [SP_ILLEGAL_KO] = "retakes the ko at once",
        [SP_ILLEGAL_SUPERKO] = "breaks superko: it brings back the board as it stood",
    };
    char when[32] = "";
    int repeats_move = violation->judgement.repeats_move;
    if (violation->judgement.legality == SP_ILLEGAL_SUPERKO)
        snprintf(when, sizeof when, repeats_move ? " after move %d" : " at the start", repeats_move);
    sp_sentence sentence;
    snprintf(sentence.text, sizeof sentence.text, "Move %d (%s %s) %s%s.", violation->move_number,
             sp_color_title(violation->move.color), sp_point_name(board, violation->move.point).text,
             FAULTS[violation->judgement.legality], when);
    return sentence;
}
