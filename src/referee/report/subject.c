#include "referee/report/subject.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "referee/words.h"
#include "rules/points.h"

/* Finishing moves may have changed the board that was counted, so only what is free on this one is marked. */
static void mark_count(sp_diagram *diagram, const sp_score *score)
{
    const sp_count *count = sp_counts_deciding(&score->counts, &score->replay.state->terms->rules);
    sp_points empty = sp_board_points(&diagram->board, SP_EMPTY);
    SP_EACH_COLOR (color) {
        sp_points taken = sp_points_and(score->dead, sp_board_points(&diagram->board, sp_opponent(color)));
        sp_points enclosed =
            sp_points_minus(count->owned[color], sp_board_points(&score->ending.board, color));
        diagram->territory[color] = sp_points_and(enclosed, sp_points_or(empty, taken));
    }
    for (size_t i = 0; i < score->doubtful_count; i++)
        diagram->disputed = sp_points_or(diagram->disputed, score->doubtful[i].stones);
    diagram->line = score->finishing_moves;
    diagram->line_length = score->finishing_move_count;
    diagram->line_caption = "Numbered: finishing moves, not in the record";
}

/* One board has room for one line: that of the largest group that has one. */
static void mark_disputes(sp_diagram *diagram, const sp_ruling *ruling)
{
    int largest = 0;
    diagram->disputed = (sp_points){{0}};
    for (size_t i = 0; i < ruling->dispute_count; i++) {
        const sp_dispute *dispute = &ruling->disputes[i];
        diagram->disputed = sp_points_or(diagram->disputed, dispute->group.stones);
        if (dispute->line.count && sp_points_count(&dispute->group.stones) > largest) {
            largest = sp_points_count(&dispute->group.stones);
            diagram->line = dispute->line.moves;
            diagram->line_length = dispute->line.count;
            diagram->line_caption = "Numbered: a line of play that tests the group";
        }
    }
    /* A first pass only hands over the turn. */
    if (largest && diagram->line_length > 1 && diagram->line[0].point == SP_PASS) {
        diagram->line++;
        diagram->line_length--;
    }
}

sp_diagram sp_subject_diagram(const sp_subject *subject)
{
    const sp_state *state = subject->state;
    const sp_validation *validation = subject->validation;
    sp_diagram diagram = {.board = *state->board, .dead = subject->dead};
    if (validation && validation->violation_count)
        diagram.illegal = validation->violations[0].move;
    if (subject->score && state->terms->rules.scoring != SP_SCORING_CAPTURE)
        mark_count(&diagram, subject->score);
    else if (state->move_count)
        diagram.last_move = state->moves[state->move_count - 1].point;
    if (subject->estimate) {
        diagram.ownership = subject->estimate->ownership;
        diagram.dead = subject->estimate->dead;
    }
    if (subject->ruling)
        mark_disputes(&diagram, subject->ruling);
    return diagram;
}

static void add_result(sp_buf *out, sp_result result, bool certain)
{
    sp_sentence phrase = sp_result_phrase(result);
    phrase.text[0] = sp_upper(phrase.text[0]);
    sp_buf_add_string(out, phrase.text);
    if (result.winner || result.reason == SP_REASON_COUNT || result.reason == SP_REASON_DRAW)
        sp_buf_format(out, " (%s)", sp_result_name(result).text);
    sp_buf_add_string(out,
                      certain || result.reason == SP_REASON_PLAY_ON ? "." : ", but this is not certain.");
}

/* Whole numbers throughout, since printf's decimal point follows the locale of the program that embeds this.
 */
static void add_estimate(sp_buf *out, const sp_estimate *estimate)
{
    sp_color leader = estimate->lead < 0 ? SP_WHITE : SP_BLACK;
    int tenths = (int)(10 * (leader == SP_BLACK ? estimate->lead : -estimate->lead) + 0.5);
    int percent = (int)(100 * (leader == SP_BLACK ? estimate->black_wins : 1 - estimate->black_wins) + 0.5);
    sp_buf_add_string(out, estimate->is_counted ? "The game is over, so this is its count: "
                                                : "An estimate, not a result: ");
    if (!tenths && estimate->is_counted && percent != 50) /* a tie that Black wins, or a first capture */
        sp_buf_format(out, "%s wins.", sp_color_title(percent ? SP_BLACK : SP_WHITE));
    else if (!tenths)
        sp_buf_add_string(out, "the game is level.");
    else if (estimate->is_counted)
        sp_buf_format(out, "%s.", sp_result_phrase((sp_result){SP_REASON_COUNT, leader, tenths / 5}).text);
    else
        sp_buf_format(out, "%s leads by about %d.%d points, with a chance of %d%% to win.",
                      sp_color_title(leader), tenths / 10, tenths % 10, sp_min(percent, 99));
}

void sp_subject_add_verdict(sp_buf *out, const sp_subject *subject)
{
    const sp_state *state = subject->state;
    const sp_validation *validation = subject->validation;
    if (subject->estimate)
        add_estimate(out, subject->estimate);
    else if (subject->ruling)
        add_result(out, subject->ruling->outcome.result, subject->ruling->outcome.certain);
    else if (subject->score && subject->score->abandoned)
        sp_buf_format(out, "The game is unfinished. As it stands, the board counts as %s.",
                      sp_result_name(subject->score->result).text);
    else if (subject->score)
        add_result(out, subject->score->result, subject->score->certain);
    else if (validation && validation->violation_count)
        sp_buf_format(out, "Illegal. %s", sp_violation_message(validation->violations, state->board).text);
    else if (validation)
        sp_buf_format(out, "Legal. %s is to play.", sp_color_title(state->to_play));
    else if (sp_result_is_stated(subject->record->result))
        add_result(out, subject->record->result, true);
    else
        sp_buf_format(out, "%s is to play.", sp_color_title(state->to_play));
}

void sp_subject_add_players(sp_buf *out, const sp_subject *subject)
{
    const char *separator = "";
    SP_EACH_COLOR (color) {
        const sp_player *player = &subject->record->players[color];
        if (!player->name)
            continue;
        sp_buf_format(out, "%s%s: ", separator, sp_color_title(color));
        sp_utf8_add_line(out, sp_text_of(player->name), NULL);
        sp_buf_add_string(out, player->rank ? " " : "");
        sp_utf8_add_line(out, sp_text_of(player->rank), NULL);
        separator = ", ";
    }
}

void sp_subject_add_terms(sp_buf *out, const sp_subject *subject)
{
    const sp_state *state = subject->state;
    const sp_terms *terms = state->terms;
    sp_buf_format(out, "%s rules, komi %s", terms->rules.preset, sp_half_points_name(terms->komi).text);
    if (terms->handicap)
        sp_buf_format(out, ", handicap %d", terms->handicap);
    if (state->move_count)
        sp_buf_format(out, ", %d move%s", state->move_count, state->move_count == 1 ? "" : "s");
}
