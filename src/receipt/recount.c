/* The arithmetic here is deliberately apart from src/rules/count.c: it is the second opinion on every count,
 * and it must add up old receipts in the same way whatever becomes of that file. */
#include <string.h>

#include "receipt/payload.h"
#include "rules/points.h"

/* Plays each move, legal or not, and checks that the illegal ones are those that the payload lists. */
static bool replay(sp_game *game, const sp_record *record, sp_json illegal_moves, sp_error *err)
{
    sp_json listed = sp_json_first(illegal_moves);
    for (size_t i = 0; i < record->move_count; i++) {
        sp_judgement judgement;
        int number = sp_game_state(game)->move_count + 1, next_illegal = 0;
        if (!sp_game_play(&judgement, game, record->moves[i], err) ||
            !sp_json_int(&next_illegal, listed, 1, SP_MAX_MOVES, err))
            return false;
        bool is_illegal = judgement.legality != SP_LEGAL;
        if (is_illegal != (next_illegal == number))
            return sp_fail(err, SP_E_NOT_VERIFIED, "move %d is %s, though the ruling says otherwise", number,
                           is_illegal ? "illegal" : "legal");
        if (is_illegal && !sp_game_force(game, record->moves[i], err))
            return false;
        listed = is_illegal ? sp_json_next(listed) : listed;
    }
    return !listed.node ||
           sp_fail(err, SP_E_NOT_VERIFIED, "it calls a move illegal that the game does not have");
}

/* A stone is dead if its point is not its own colour's. */
static sp_points dead_by_ownership(const sp_board *board, const sp_points owned[SP_COLORS])
{
    return sp_points_or(sp_points_minus(sp_board_points(board, SP_BLACK), owned[SP_BLACK]),
                        sp_points_minus(sp_board_points(board, SP_WHITE), owned[SP_WHITE]));
}

/* Territory must reach no living stone of the other colour. Area counting leaves nothing to judge, so there
 * it must also be all that the colour encloses. */
static bool check_territory(const sp_ending *ending, const sp_points owned[SP_COLORS], bool by_area,
                            sp_error *err)
{
    const sp_board *board = &ending->board;
    sp_points open = sp_points_or(sp_board_points(board, SP_EMPTY), ending->dead), reached[SP_COLORS];
    SP_EACH_COLOR (color)
        reached[color] = sp_points_flood(sp_points_around(sp_points_minus(owned[color], open)), open);
    SP_EACH_COLOR (color) {
        sp_points enclosed = sp_points_minus(reached[color], reached[sp_opponent(color)]);
        sp_points territory = sp_points_and(owned[color], open);
        sp_points wrong = by_area ? sp_points_xor(territory, enclosed) : sp_points_minus(territory, enclosed);
        if (sp_points_any(wrong))
            return sp_fail(err, SP_E_NOT_VERIFIED, "its ownership of %s does not follow from the stones",
                           sp_point_name(board, sp_points_first(&wrong)).text);
    }
    return true;
}

static int points_of(sp_color color, const sp_ending *ending, const sp_points *owned, const sp_terms *terms)
{
    const sp_rules *rules = &terms->rules;
    if (rules->scoring != SP_SCORING_TERRITORY) {
        bool compensated =
            color == SP_WHITE && terms->handicap >= 2 && rules->handicap_compensation != SP_COMPENSATE_NONE;
        int compensation = terms->handicap - (rules->handicap_compensation == SP_COMPENSATE_N_LESS_1);
        return sp_points_count(owned) + (compensated ? compensation : 0);
    }
    sp_points territory = sp_points_minus(*owned, sp_board_points(&ending->board, color));
    sp_points dead = sp_points_and(ending->dead, sp_board_points(&ending->board, sp_opponent(color)));
    return sp_points_count(&territory) + sp_points_count(&dead) + ending->captures[color] +
           (rules->pass_stones ? ending->pass_stones[color] : 0);
}

/* `lead` is Black's in half-points, after the komi. */
static sp_result result_after_penalties(int lead, const sp_terms *terms)
{
    lead += terms->penalty_points[SP_WHITE] - terms->penalty_points[SP_BLACK];
    return !lead && terms->rules.black_wins_ties ? (sp_result){SP_REASON_COUNT, SP_BLACK, 0}
                                                 : sp_result_of_lead(lead);
}

static bool add_up(sp_result *out, const sp_payload *payload, sp_game *game, sp_error *err)
{
    const sp_state *state = sp_game_state(game);
    if (!sp_points_equal(sp_board_chains(state->board, &payload->dead), payload->dead))
        return sp_fail(err, SP_E_NOT_VERIFIED, "its dead stones are not whole chains of the last position");
    for (size_t i = 0; i < payload->finishing.move_count; i++)
        if (!sp_game_force(game, payload->finishing.moves[i], err))
            return false;
    sp_points dead = dead_by_ownership(state->board, payload->owned);
    if (!payload->finishing.move_count && !sp_points_equal(dead, payload->dead))
        return sp_fail(err, SP_E_NOT_VERIFIED, "its ownership does not agree with its dead stones");
    sp_ending ending;
    sp_ending_of(&ending, game, &dead);
    if (payload->version == 1) /* only a pass that was played gave a stone then */
        SP_EACH_COLOR (color)
            ending.pass_stones[color] -= state->omitted_passes[sp_opponent(color)];
    if (!check_territory(&ending, payload->owned, state->terms->rules.scoring != SP_SCORING_TERRITORY, err))
        return false;
    int black = points_of(SP_BLACK, &ending, &payload->owned[SP_BLACK], state->terms);
    int white = points_of(SP_WHITE, &ending, &payload->owned[SP_WHITE], state->terms);
    *out = result_after_penalties(2 * (black - white) - state->terms->komi, state->terms);
    return strcmp(sp_result_name(*out).text, payload->count_result) == 0 ||
           sp_fail(err, SP_E_NOT_VERIFIED, "its ownership adds up to %s, not %.16s",
                   sp_result_name(*out).text, payload->count_result);
}

static bool is_same(sp_result a, sp_result b)
{
    return a.winner == b.winner && a.margin == b.margin;
}

static sp_result after_declaring(sp_result declared, const sp_terms *terms)
{
    bool has_figure = declared.reason == SP_REASON_DRAW || sp_result_has_margin(declared);
    return has_figure && terms->penalty_points[SP_BLACK] != terms->penalty_points[SP_WHITE]
               ? result_after_penalties(sp_result_lead(declared), terms)
               : declared;
}

static bool outcome_follows(const sp_payload *payload, sp_result counted, sp_color first_capturer)
{
    const sp_case *question = &payload->question;
    sp_result outcome = payload->outcome;
    if (sp_result_is_stated(question->override_result))
        return true;
    if (sp_result_is_stated(question->declared) && !question->override_dead.stated)
        return is_same(outcome, after_declaring(question->declared, &payload->terms));
    if (outcome.reason == SP_REASON_COUNT)
        return payload->counted && is_same(outcome, counted);
    return outcome.reason != SP_REASON_CAPTURE || outcome.winner == first_capturer;
}

static bool check_outcome(const sp_payload *payload, sp_result counted, sp_color first_capturer,
                          sp_error *err)
{
    return (outcome_follows(payload, counted, first_capturer) &&
            strcmp(sp_result_name(payload->outcome).text, payload->result) == 0) ||
           sp_fail(err, SP_E_NOT_VERIFIED, "its outcome %.16s does not follow from its game",
                   payload->result);
}

bool sp_payload_recount(const sp_payload *payload, sp_arena *arena, sp_error *err)
{
    sp_record record = payload->question.query.record;
    sp_record_state_terms(&record, &payload->terms);
    sp_warnings unused = {0};
    sp_terms terms;
    sp_game *game;
    sp_result counted = {0};
    bool agrees = sp_terms_of(&terms, &unused, arena, &record, err) &&
                  sp_game_new(&game, arena, &terms, record.move_count + payload->finishing.move_count, err) &&
                  replay(game, &record, payload->illegal_moves, err) &&
                  (!payload->counted || add_up(&counted, payload, game, err)) &&
                  check_outcome(payload, counted, sp_game_state(game)->first_capturer, err);
    if (!agrees && err->code != SP_E_NO_MEMORY)
        err->code = SP_E_NOT_VERIFIED;
    return agrees;
}
