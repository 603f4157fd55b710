#include "wire/write/verdicts.h"

#include "shinpan/report.h"
#include "wire/values.h"
#include "json/put.h"

void sp_put_terms_members(sp_buf *out, const sp_terms *terms)
{
    sp_put_rules(out, "rules", &terms->rules);
    sp_put_array(out, "size");
    sp_put_int(out, NULL, terms->board.width);
    sp_put_int(out, NULL, terms->board.height);
    sp_put_array_end(out);
    sp_put_fraction(out, "komi", terms->komi, 2);
    sp_put_int(out, "handicap", terms->handicap);
    sp_put_penalty_points(out, "penalty_points", terms->penalty_points);
}

void sp_put_position_members(sp_buf *out, const sp_state *state, const sp_points *forbidden)
{
    sp_put_board(out, "board", state->board);
    sp_put_color(out, "to_play", state->to_play);
    sp_put_int(out, "move_number", state->move_count);
    if (state->move_count) {
        sp_move last = state->moves[state->move_count - 1];
        sp_put_array(out, "last_move");
        sp_put_string(out, NULL, last.color == SP_BLACK ? "B" : "W");
        sp_put_point(out, NULL, state->board, last.point);
        sp_put_array_end(out);
    } else {
        sp_put_null(out, "last_move");
    }
    sp_put_captures(out, "captures", state->captures);
    sp_put_points(out, "forbidden", state->board, forbidden);
}

void sp_put_violation(sp_buf *out, const char *key, const sp_board *board, const sp_violation *violation)
{
    if (!violation) {
        sp_put_null(out, key);
        return;
    }
    sp_put_object(out, key);
    sp_put_int(out, "move_number", violation->move_number);
    sp_put_color(out, "color", violation->move.color);
    sp_put_point(out, "point", board, violation->move.point);
    sp_put_string(out, "reason", sp_legality_name(violation->judgement.legality));
    if (violation->judgement.repeats_move >= 0)
        sp_put_int(out, "repeats_move", violation->judgement.repeats_move);
    else
        sp_put_null(out, "repeats_move");
    sp_put_string(out, "message", sp_violation_message(violation, board).text);
    sp_put_object_end(out);
}

static void put_codes(sp_buf *out, sp_result result)
{
    sp_result_codes codes = sp_result_codes_of(result);
    sp_put_object(out, "codes");
    sp_put_string(out, "opengotha", codes.opengotha);
    sp_put_string(out, "pairgoth", codes.pairgoth);
    sp_put_object(out, "egf");
    SP_EACH_COLOR (color)
        sp_put_string(out, sp_color_name(color), codes.egf[color]);
    sp_put_object_end(out);
    sp_put_object_end(out);
}

void sp_put_outcome(sp_buf *out, const char *key, const sp_outcome *outcome)
{
    sp_put_object(out, key);
    sp_put_result_members(out, outcome->result);
    sp_put_string(out, "reason", sp_reason_name(outcome->result.reason));
    sp_put_bool(out, "certain", outcome->certain);
    sp_put_color(out, "to_play", outcome->result.reason == SP_REASON_PLAY_ON ? outcome->to_play : SP_EMPTY);
    put_codes(out, outcome->result);
    sp_put_object_end(out);
}

/* What validations, scores and rulings all say about the replay. */
static void put_replay_members(sp_buf *out, const sp_validation *replay)
{
    const sp_board *board = replay->state->board;
    sp_put_array(out, "violations");
    for (size_t i = 0; i < replay->violation_count; i++)
        sp_put_violation(out, NULL, board, &replay->violations[i]);
    sp_put_array_end(out);
    sp_put_array(out, "cycles");
    for (size_t i = 0; i < replay->cycle_count; i++) {
        sp_put_object(out, NULL);
        sp_put_int(out, "move_number", replay->cycles[i].move_number);
        sp_put_int(out, "repeats_move", replay->cycles[i].repeats_move);
        sp_put_int(out, "last_move", replay->cycles[i].last_move);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
    sp_put_terms_members(out, replay->state->terms);
    sp_put_warnings(out, "warnings", board, &replay->warnings);
}

static void put_last_position(sp_buf *out, const sp_validation *validation)
{
    sp_put_violation(out, "violation", validation->state->board,
                     validation->violation_count ? validation->violations : NULL);
    sp_put_object(out, "position");
    sp_put_position_members(out, validation->state, &validation->forbidden);
    sp_put_object_end(out);
    put_replay_members(out, validation);
}

void sp_put_validation_members(sp_buf *out, const sp_validation *validation)
{
    sp_put_bool(out, "legal", !validation->violation_count);
    put_last_position(out, validation);
}

static void put_area_count(sp_buf *out, const sp_counts *counts)
{
    sp_put_object(out, "area");
    sp_put_result_members(out, counts->area.result);
    SP_EACH_COLOR (color) {
        const sp_tally *tally = &counts->area.sides[color];
        sp_put_object(out, sp_color_name(color));
        sp_put_int(out, "stones", tally->stones);
        sp_put_int(out, "territory", tally->territory);
        if (color == SP_WHITE) {
            sp_put_fraction(out, "komi", tally->komi, 2);
            sp_put_int(out, "handicap_compensation", tally->handicap_compensation);
        }
        sp_put_fraction(out, "total", tally->total, 2);
        sp_put_object_end(out);
    }
    int lead = counts->half_count.black - counts->half_count.par;
    sp_put_object(out, "half_count");
    sp_put_fraction(out, "black", counts->half_count.black, 4);
    sp_put_fraction(out, "par", counts->half_count.par, 4);
    sp_put_fraction(out, "margin", lead < 0 ? -lead : lead, 4);
    sp_put_object_end(out);
    sp_put_object_end(out);
}

static void put_territory_count(sp_buf *out, const sp_count *count)
{
    sp_put_object(out, "territory");
    sp_put_result_members(out, count->result);
    SP_EACH_COLOR (color) {
        const sp_tally *tally = &count->sides[color];
        sp_put_object(out, sp_color_name(color));
        sp_put_int(out, "territory", tally->territory);
        sp_put_int(out, "prisoners", tally->prisoners);
        sp_put_int(out, "dead_stones", tally->dead_stones);
        sp_put_int(out, "pass_stones", tally->pass_stones);
        if (color == SP_WHITE)
            sp_put_fraction(out, "komi", tally->komi, 2);
        sp_put_fraction(out, "total", tally->total, 2);
        sp_put_fraction(out, "filled_in", tally->filled_in, 2);
        sp_put_object_end(out);
    }
    sp_put_object_end(out);
}

static void put_group_members(sp_buf *out, const sp_board *board, const sp_group *group)
{
    sp_put_points(out, "stones", board, &group->stones);
    sp_put_color(out, "color", group->color);
    sp_put_string(out, "status", sp_status_name(group->status));
    sp_put_string(out, "basis", sp_basis_name(group->basis));
    sp_put_fraction(out, "confidence", group->confidence, 100);
}

static void put_stated_result(sp_buf *out, const char *key, sp_result result)
{
    if (sp_result_is_stated(result))
        sp_put_string(out, key, sp_result_name(result).text);
    else
        sp_put_null(out, key);
}

static void put_doubts(sp_buf *out, const sp_board *board, const sp_doubts *doubts)
{
    sp_put_array(out, "doubts");
    for (size_t i = 0; i < doubts->count; i++) {
        const sp_doubt *doubt = &doubts->items[i];
        sp_put_object(out, NULL);
        sp_put_string(out, "code", sp_doubt_code_name(doubt->code));
        sp_put_string(out, "message", doubt->message);
        sp_put_points(out, "points", board, &doubt->points);
        put_stated_result(out, "result", doubt->result);
        sp_put_moves(out, "line", board, doubt->line.moves, doubt->line.count);
        sp_put_bool(out, "decisive", doubt->decisive);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
}

void sp_put_score(sp_buf *out, const char *key, const sp_score *score)
{
    const sp_state *state = score->replay.state;
    const sp_board *board = state->board;
    sp_put_object(out, key);
    sp_put_result_members(out, score->result);
    sp_put_bool(out, "certain", score->certain);
    put_doubts(out, board, &score->doubts);
    sp_put_object(out, "counts");
    put_area_count(out, &score->counts);
    put_territory_count(out, &score->counts.territory);
    sp_put_object_end(out);
    sp_put_board(out, "board", board);
    sp_put_ownership(out, "ownership", board,
                     sp_counts_deciding(&score->counts, &state->terms->rules)->owned);
    sp_put_points(out, "dead", board, &score->dead);
    sp_put_string(out, "dead_source", sp_dead_source_name(score->dead_source));
    sp_put_points(out, "seki", board, &score->counts.seki);
    sp_put_array(out, "doubtful");
    for (size_t i = 0; i < score->doubtful_count; i++) {
        sp_put_object(out, NULL);
        put_group_members(out, board, &score->doubtful[i]);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
    sp_put_points(out, "open", board, &score->open);
    sp_put_moves(out, "finishing_moves", board, score->finishing_moves, score->finishing_move_count);
    put_codes(out, score->abandoned ? (sp_result){0} : score->result);
    put_replay_members(out, &score->replay);
    sp_put_object_end(out);
}

static void put_disputes(sp_buf *out, const sp_board *board, const sp_ruling *ruling)
{
    sp_put_array(out, "disputes");
    for (size_t i = 0; i < ruling->dispute_count; i++) {
        const sp_dispute *dispute = &ruling->disputes[i];
        sp_put_object(out, NULL);
        put_group_members(out, board, &dispute->group);
        sp_put_array(out, "called_dead_by");
        SP_EACH_COLOR (color)
            if (dispute->called_dead_by[color])
                sp_put_color(out, NULL, color);
        sp_put_array_end(out);
        sp_put_bool(out, "counted_dead", dispute->counted_dead);
        sp_put_bool(out, "by_ko", dispute->by_ko);
        sp_put_moves(out, "line", board, dispute->line.moves, dispute->line.count);
        sp_put_moves(out, "other_line", board, dispute->other_line.moves, dispute->other_line.count);
        sp_put_string(out, "message", dispute->message);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
}

static void put_claim_results(sp_buf *out, const sp_ruling *ruling)
{
    sp_put_object(out, "claim_results");
    SP_EACH_COLOR (color)
        put_stated_result(out, sp_color_name(color), ruling->claim_results[color]);
    sp_put_bool(out, "winner_depends", ruling->winner_depends_on_claims);
    sp_put_object_end(out);
}

static void put_audit(sp_buf *out, const sp_board *board, const sp_audit *audit)
{
    sp_put_object(out, "recorded");
    put_stated_result(out, "result", audit->recorded);
    sp_put_string(out, "verdict", sp_verdict_name(audit->verdict));
    sp_put_warnings(out, "likely_causes", board, &audit->likely_causes);
    sp_put_object_end(out);
}

static void put_found(sp_buf *out, const sp_board *board, const sp_ruling *ruling)
{
    if (!ruling->overridden) {
        sp_put_null(out, "found");
        return;
    }
    sp_put_object(out, "found");
    sp_put_outcome(out, "outcome", &ruling->found);
    sp_put_points(out, "dead", board, &ruling->found_dead);
    sp_put_object_end(out);
}

void sp_put_ruling_members(sp_buf *out, const sp_ruling *ruling)
{
    const sp_board *board = ruling->score.replay.state->board;
    sp_put_outcome(out, "outcome", &ruling->outcome);
    put_doubts(out, board, &ruling->doubts);
    if (ruling->counted)
        sp_put_score(out, "score", &ruling->score);
    else
        sp_put_null(out, "score");
    put_last_position(out, &ruling->score.replay);
    put_disputes(out, board, ruling);
    put_claim_results(out, ruling);
    put_stated_result(out, "reviewed_result", ruling->reviewed_result);
    put_audit(out, board, &ruling->audit);
    put_found(out, board, ruling);
    sp_put_string(out, "needs_person", ruling->needs_person);
    sp_put_int(out, "priority", ruling->priority);
    sp_put_array(out, "explanation");
    for (size_t i = 0; i < ruling->explanation_count; i++)
        sp_put_string(out, NULL, ruling->explanation[i]);
    sp_put_array_end(out);
    sp_put_object(out, "engine");
    sp_put_string(out, "version", SP_VERSION);
    sp_put_string(out, "model", sp_model_version());
    sp_put_object_end(out);
}

static void put_options(sp_buf *out)
{
    sp_put_object(out, "options");
    const sp_rule_option *option;
    for (size_t i = 0; (option = sp_rules_option(i)); i++) {
        sp_put_array(out, option->name);
        for (int value = 0; option->values[value]; value++) {
            if (option->is_flag)
                sp_put_bool(out, NULL, value);
            else
                sp_put_string(out, NULL, option->values[value]);
        }
        sp_put_array_end(out);
    }
    sp_put_object_end(out);
}

void sp_put_presets(sp_buf *out, const char *key)
{
    sp_put_object(out, key);
    sp_put_string(out, "default", sp_rules_default()->preset);
    sp_put_array(out, "presets");
    const sp_rules *rules;
    for (size_t i = 0; (rules = sp_rules_preset(i)); i++) {
        sp_put_object(out, NULL);
        sp_put_string(out, "name", rules->preset);
        sp_put_rules(out, "rules", rules);
        sp_put_fraction(out, "komi", rules->even_komi, 2);
        sp_put_fraction(out, "handicap_komi", rules->handicap_komi, 2);
        sp_put_object_end(out);
    }
    sp_put_array_end(out);
    put_options(out);
    sp_put_object_end(out);
}
