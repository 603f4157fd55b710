#include "referee/marks.h"

#include "referee/counting.h"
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

static bool never_removes_stones(const sp_rules *rules)
{
    return rules->life_test == SP_LIFE_ALL_ALIVE || rules->scoring == SP_SCORING_CAPTURE;
}

bool sp_all_stones_live(const sp_state *state)
{
    const sp_rules *rules = &state->terms->rules;
    int passes = 0; /* that the record shows; one that it leaves out is no resumption */
    while (passes < 4 && passes < state->move_count &&
           state->moves[state->move_count - 1 - passes].point == SP_PASS)
        passes++;
    return never_removes_stones(rules) ||
           (rules->pass_stones && rules->life_test == SP_LIFE_PLAY_ON && passes == 4);
}

static sp_dead_source source_of_dead(const sp_query *query, bool all_stones_live)
{
    if (query->dead_source != SP_DEAD_DEFAULT)
        return query->dead_source;
    return query->record.has_dead ? SP_DEAD_RECORD : all_stones_live ? SP_DEAD_NONE : SP_DEAD_DETECTED;
}

void sp_marks_set_source(sp_marks *marks, sp_dead_source source, const sp_query *query, const sp_state *state)
{
    bool has_passed = state->passes_in_a_row >= 2;
    marks->source = source;
    marks->is_final = has_passed && (marks->is_agreed || sp_all_stones_live(state));
    marks->may_play_on =
        !marks->is_final && (source == SP_DEAD_DETECTED || !(has_passed || query->finish == SP_NO));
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

bool sp_marks_listed(sp_marks *out, const sp_query *query, const sp_state *state, sp_error *err)
{
    *out = (sp_marks){0};
    sp_marks_set_source(out, source_of_dead(query, sp_all_stones_live(state)), query, state);
    if (out->source == SP_DEAD_GIVEN)
        return sp_marked_chains(&out->dead, state->board, &query->dead, err);
    if (out->source == SP_DEAD_RECORD)
        out->dead = marked_in_record(&query->record, state->board);
    return true;
}

bool sp_marks_of(sp_marks *out, sp_arena *arena, const sp_query *query, const sp_state *state, sp_error *err)
{
    if (!sp_marks_listed(out, query, state, err))
        return false;
    if (out->source != SP_DEAD_DETECTED)
        return true;
    if (!sp_marks_assess(out, arena, state, err))
        return false;
    out->dead = out->assessment->dead;
    return true;
}

bool sp_query_needs_reading(const sp_query *query)
{
    const sp_record *record = &query->record;
    const sp_rules *rules = record->has_rules ? &record->rules : sp_rules_default();
    bool has_passed = record->move_count && !sp_stops_without_passes(record->moves, record->move_count);
    return query->game || source_of_dead(query, never_removes_stones(rules)) == SP_DEAD_DETECTED ||
           query->finish == SP_YES || (query->finish == SP_UNSTATED && !has_passed);
}

const char *sp_dead_source_name(sp_dead_source source)
{
    static const char *const NAMES[] = {
        [SP_DEAD_DEFAULT] = "none",      [SP_DEAD_GIVEN] = "given", [SP_DEAD_RECORD] = "record",
        [SP_DEAD_DETECTED] = "detected", [SP_DEAD_NONE] = "none",
    };
    return NAMES[source];
}
