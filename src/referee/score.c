#include "referee/certainty.h"
#include "referee/counting.h"
#include "referee/scoring.h"
#include "rules/points.h"

bool sp_marked_chains(sp_points *out, const sp_board *board, const sp_points *marks, sp_error *err)
{
    sp_points chains = sp_board_chains(board, marks);
    sp_points strays = sp_points_minus(*marks, chains);
    sp_point stray = sp_points_first(&strays);
    if (stray)
        return sp_fail(err, SP_E_BAD_DEAD, "%s is marked dead, but there is no stone on it when play stops",
                       sp_point_name(board, stray).text);
    *out = chains;
    return true;
}

static sp_dead_source source_of_dead(const sp_query *query, const sp_rules *rules)
{
    if (query->dead_source != SP_DEAD_DEFAULT)
        return query->dead_source;
    if (query->record.has_dead)
        return SP_DEAD_RECORD;
    bool removes_nothing = rules->life_test == SP_LIFE_ALL_ALIVE || rules->scoring == SP_SCORING_CAPTURE;
    return removes_nothing ? SP_DEAD_NONE : SP_DEAD_DETECTED;
}

static sp_points marked_in_record(const sp_record *record, const sp_board *board)
{
    sp_points marks = record->dead;
    SP_EACH_COLOR (color) {
        const sp_points *territory = &record->territory[sp_opponent(color)];
        sp_points stones = sp_board_points(board, color);
        /* Some editors mark only the empty points. A living chain has a liberty outside them. */
        sp_points elsewhere = sp_points_minus(sp_board_points(board, SP_EMPTY), *territory);
        sp_points shut_in = sp_points_minus(stones, sp_points_flood(sp_points_around(elsewhere), stones));
        marks = sp_points_or(marks, sp_points_or(shut_in, sp_points_and(*territory, stones)));
    }
    return sp_board_chains(board, &marks);
}

bool sp_marks_assess(sp_marks *marks, sp_arena *arena, const sp_state *state, sp_error *err)
{
    if (marks->assessment)
        return true;
    sp_assessment *assessment = SP_NEW(arena, sp_assessment, 1);
    if (!assessment)
        return sp_fail_memory(err);
    marks->assessment = assessment;
    return sp_life_assess(assessment, arena, state->board, &state->terms->rules, err);
}

bool sp_marks_of(sp_marks *out, sp_arena *arena, const sp_query *query, const sp_state *state, sp_error *err)
{
    *out = (sp_marks){.source = source_of_dead(query, &state->terms->rules)};
    if (out->source == SP_DEAD_GIVEN)
        return sp_marked_chains(&out->dead, state->board, &query->dead, err);
    if (out->source == SP_DEAD_RECORD)
        out->dead = marked_in_record(&query->record, state->board);
    if (out->source != SP_DEAD_DETECTED)
        return true;
    if (!sp_marks_assess(out, arena, state, err))
        return false;
    out->dead = out->assessment->dead;
    return true;
}

bool sp_score_make(sp_score *out, sp_arena *arena, const sp_query *query, const sp_validation *replay,
                   sp_marks marks, sp_error *err)
{
    if (!sp_count_game(out, arena, replay, &marks.dead, query->finish, err) ||
        (out->finishing_move_count && !sp_marks_assess(&marks, arena, replay->state, err)))
        return false;
    out->dead_source = marks.source;
    out->assessment = marks.assessment;
    return sp_score_weigh(out, arena, err);
}

bool sp_referee_score(sp_score *out, sp_arena *arena, const sp_query *query, sp_error *err)
{
    *out = (sp_score){0};
    if (!sp_referee_validate(&out->replay, arena, query, err))
        return false;
    if (out->replay.violation_count && !query->continue_after_illegal) {
        const sp_violation *violation = &out->replay.violations[0];
        sp_error_set(err, SP_E_ILLEGAL_MOVE,
                     "%s Correct it, or set `on_illegal` to `continue` to count regardless.",
                     sp_violation_message(violation, out->replay.state->board).text);
        err->move_number = violation->move_number;
        return false;
    }
    sp_validation replay = out->replay;
    sp_marks marks;
    return sp_marks_of(&marks, arena, query, replay.state, err) &&
           sp_score_make(out, arena, query, &replay, marks, err);
}

bool sp_query_needs_reading(const sp_query *query)
{
    const sp_record *record = &query->record;
    return query->game ||
           source_of_dead(query, record->has_rules ? &record->rules : sp_rules_default()) ==
               SP_DEAD_DETECTED ||
           query->finish == SP_YES ||
           (query->finish == SP_UNSTATED && sp_stops_without_passes(record->moves, record->move_count));
}

const char *sp_dead_source_name(sp_dead_source source)
{
    static const char *const NAMES[] = {
        [SP_DEAD_DEFAULT] = "none",      [SP_DEAD_GIVEN] = "given", [SP_DEAD_RECORD] = "record",
        [SP_DEAD_DETECTED] = "detected", [SP_DEAD_NONE] = "none",
    };
    return NAMES[source];
}
