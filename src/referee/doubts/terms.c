/* Doubts that do not come from the board: what the input left out, and what else the record says. */
#include "referee/doubts/doubts.h"

static bool doubt_one_komi(sp_doubter *doubter, int komi, const char *why)
{
    const sp_terms *terms = doubter->score->replay.state->terms;
    int lead = sp_result_lead(doubter->score->result) + terms->komi - komi;
    sp_doubt doubt = {SP_DOUBT_KOMI, .result = sp_result_under(&terms->rules, lead)};
    return komi == terms->komi ||
           SP_DOUBT(doubter, doubt, "%s, and %s was assumed. It may have been %s.", why,
                    sp_half_points_name(terms->komi).text, sp_half_points_name(komi).text);
}

static bool doubt_komi(sp_doubter *doubter)
{
    const sp_record *record = &doubter->query->record;
    if (record->has_komi)
        return !record->has_other_komi ||
               doubt_one_komi(doubter, record->other_komi, "The record's komi is unclear");
    /* A preset brings its komi, unless an appeal has changed the preset or the handicap since. */
    const sp_terms *terms = doubter->score->replay.state->terms;
    if (record->rules_are_chosen || (record->has_rules && !record->from_file))
        return doubt_one_komi(doubter, sp_rules_komi(&terms->rules, terms->handicap), "No komi is given");
    return doubt_one_komi(doubter, 0, "No komi is given") &&
           (record->handicap || doubt_one_komi(doubter, sp_rules_default()->even_komi, "No komi is given"));
}

/* A board that comes without prisoners can only be meant for an area count. */
static bool doubt_rules(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    sp_terms other = *score->replay.state->terms;
    if (doubter->query->record.has_rules || doubter->query->record.has_scoring || other.captures_unknown)
        return true;
    const char *assumed = other.rules.sgf_name;
    other.rules = other.rules.scoring == SP_SCORING_AREA ? *sp_rules_for_komi(0) : *sp_rules_default();
    sp_doubt doubt = {SP_DOUBT_RULES, .result = sp_ending_result(&score->ending, &other)};
    return sp_result_lead(doubt.result) == sp_result_lead(score->result) ||
           SP_DOUBT(doubter, doubt, "No rules are named, and %s rules were assumed. They may have been %s.",
                    assumed, other.rules.sgf_name);
}

static bool doubt_removed_stones(sp_doubter *doubter)
{
    const sp_edits *edits = &doubter->score->replay.state->terms->edits;
    sp_doubt doubt = {.code = SP_DOUBT_CAPTURES};
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i].color == SP_EMPTY)
            sp_points_add(&doubt.points, edits->items[i].point);
    return !sp_points_any(doubt.points) ||
           SP_DOUBT(
               doubter, doubt,
               "The record takes stones off by hand. They are not counted as prisoners, but may have been.");
}

static bool doubt_captures(sp_doubter *doubter)
{
    const sp_terms *terms = doubter->score->replay.state->terms;
    if (terms->rules.scoring != SP_SCORING_TERRITORY)
        return true;
    if (!terms->captures_unknown)
        return doubt_removed_stones(doubter);
    return SP_WARN(doubter, "captures_assumed", NULL,
                   "a board does not show the prisoners that a territory count needs, so none are assumed; "
                   "pass `captures`") &&
           SP_DOUBT(doubter, (sp_doubt){.code = SP_DOUBT_CAPTURES},
                    "A count by territory needs the prisoners, and they are not given.");
}

static bool doubt_skipped_moves(sp_doubter *doubter)
{
    const sp_warnings *warnings = &doubter->query->record.warnings;
    for (size_t i = 0; i < warnings->count; i++)
        if (sp_text_is(sp_text_of(warnings->items[i].code), "move_skipped"))
            return SP_DOUBT(doubter, (sp_doubt){.code = SP_DOUBT_ILLEGAL_MOVE},
                            "A move in the file could not be read, so this may not be the last position.");
    return true;
}

bool sp_doubt_terms(sp_doubter *doubter)
{
    return doubt_skipped_moves(doubter) && doubt_captures(doubter) &&
           (doubter->query->game || (doubt_komi(doubter) && doubt_rules(doubter)));
}

bool sp_doubt_legality(sp_doubts *doubts, sp_arena *arena, const sp_validation *replay, sp_error *err)
{
    if (!replay->violation_count)
        return true;
    sp_doubt doubt = {SP_DOUBT_ILLEGAL_MOVE, .points = sp_points_of(replay->violations->move.point)};
    return sp_doubt_add(doubts, arena, err, doubt,
                        "Move %d is illegal, so the record may not show the game as it was played.",
                        replay->violations->move_number);
}

bool sp_doubt_recorded_end(sp_doubts *doubts, sp_arena *arena, const sp_record *record, sp_result result,
                           sp_error *err)
{
    sp_doubt doubt = {SP_DOUBT_RECORDED_END, .result = record->result};
    if (!sp_result_is_stated(record->result))
        return !record->has_unread_result ||
               sp_doubt_add(
                   doubts, arena, err, doubt,
                   "The record has a result that cannot be read. It may be a resignation or a loss on time.");
    /* A count is checked against a recorded count, and not doubted for it. */
    bool both_counted = record->result.reason == SP_REASON_COUNT && result.reason == SP_REASON_COUNT;
    bool adds_nothing =
        record->result.winner == result.winner &&
        (record->result.reason == SP_REASON_UNKNOWN || record->result.reason == result.reason);
    return both_counted || adds_nothing || record->result.reason == SP_REASON_PLAY_ON ||
           sp_doubt_add(doubts, arena, err, doubt, "The record says that %s.",
                        sp_result_phrase(record->result).text);
}
