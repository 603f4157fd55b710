/* GNU Go's optional last argument, a seed, is taken and not needed. */
#include "gtp/verdicts.h"

#include <math.h>
#include <string.h>

#include "base/codes.h"
#include "rules/points.h"

enum { ALIVE, DEAD, SEKI, BLACK_TERRITORY, WHITE_TERRITORY, DAME, STATUSES };

static const char *const STATUS_NAMES[STATUSES] = {"alive",           "dead", "seki", "black_territory",
                                                   "white_territory", "dame"};

/* Puts each point of the board in exactly one set. */
static bool sort_points(sp_points *out, const sp_gtp_call *call)
{
    if (!sp_gtp_score(call->session, call->err))
        return false;
    const sp_score *score = &call->session->score;
    const sp_state *state = score->replay.state;
    const sp_points *owned = sp_counts_deciding(&score->counts, &state->terms->rules)->owned;
    sp_points empty = sp_board_points(state->board, SP_EMPTY);
    sp_points living = sp_points_minus(sp_board_stones(state->board), score->dead);
    sp_points unfilled =
        sp_points_minus(empty, sp_points_minus(sp_board_stones(&score->ending.board), score->ending.dead));
    out[DEAD] = score->dead;
    out[SEKI] = sp_points_and(living, score->counts.seki);
    out[ALIVE] = sp_points_minus(living, out[SEKI]);
    out[BLACK_TERRITORY] = sp_points_and(unfilled, owned[SP_BLACK]);
    out[WHITE_TERRITORY] = sp_points_and(unfilled, owned[SP_WHITE]);
    out[DAME] = sp_points_minus(empty, sp_points_or(out[BLACK_TERRITORY], out[WHITE_TERRITORY]));
    return true;
}

/* Black's lead in points under the record's komi, as a result under the controller's. */
static void add_lead(const sp_gtp_call *call, double lead)
{
    lead = round(1e6 * (lead - call->session->komi_rest)) / 1e6;
    if (lead == 0)
        sp_buf_add_char(call->out, '0');
    else
        sp_buf_format(call->out, "%c+%.10g", lead > 0 ? 'B' : 'W', fabs(lead));
}

/* Like GNU Go's, the answer's first word is a result. */
bool sp_gtp_estimate_score(const sp_gtp_call *call)
{
    const sp_estimate *estimate = &call->session->estimate;
    if (!sp_gtp_estimate(call->session, call->err))
        return false;
    add_lead(call, estimate->lead);
    if (estimate->is_counted)
        sp_buf_add_string(call->out, " (counted)");
    else
        sp_buf_format(call->out, " (an estimate; Black wins %.1f%% of the time)", 100 * estimate->black_wins);
    return true;
}

/* Two passes end a game however open its board. A remaining move does not make it unfinished: many finished
 * games have one, and their count is nearer the truth than their estimate. */
static bool is_unfinished(const sp_score *score)
{
    bool is_open = score->abandoned;
    for (size_t i = 0; i < score->doubts.count; i++)
        is_open |= score->doubts.items[i].code == SP_DOUBT_OPEN_BORDER;
    return is_open && score->replay.state->passes_in_a_row < 2;
}

bool sp_gtp_final_score(const sp_gtp_call *call)
{
    sp_gtp *session = call->session;
    if (!sp_gtp_score(session, call->err))
        return false;
    sp_result result = session->score.result;
    if (is_unfinished(&session->score)) {
        if (!sp_gtp_estimate(session, call->err))
            return false;
        add_lead(call, session->estimate.lead);
        return true;
    }
    if (!result.winner && result.reason != SP_REASON_COUNT)
        return sp_fail(call->err, SP_E_BAD_REQUEST, "cannot score");
    if (result.reason == SP_REASON_COUNT && call->session->komi_rest != 0)
        add_lead(call, sp_result_lead(result) / 2.0);
    else
        sp_buf_add_string(call->out, sp_result_name(result).text);
    return true;
}

bool sp_gtp_final_status(const sp_gtp_call *call)
{
    sp_point point;
    sp_points sets[STATUSES];
    if (!sp_point_parse(&point, &call->session->record.board, sp_text_of(call->arguments[0])) ||
        !sp_point_is_on_board(point))
        return sp_gtp_fail_syntax(call);
    if (!sort_points(sets, call))
        return false;
    for (int status = 0; status < STATUSES; status++)
        if (sp_points_has(&sets[status], point))
            sp_buf_add_string(call->out, STATUS_NAMES[status]);
    return true;
}

/* One connected part a line, which for stones is one chain. */
bool sp_gtp_final_status_list(const sp_gtp_call *call)
{
    int status = 0;
    while (status < STATUSES && strcmp(call->arguments[0], STATUS_NAMES[status]) != 0)
        status++;
    sp_points sets[STATUSES];
    if (status == STATUSES)
        return sp_gtp_fail_syntax(call);
    if (!sort_points(sets, call))
        return false;
    const sp_board *board = sp_game_state(call->session->game)->board;
    const char *separator = "";
    for (sp_color color = SP_EMPTY; color <= SP_WHITE; color++) {
        sp_points rest = sp_points_and(sets[status], sp_board_points(board, color)), part;
        for (; sp_points_take_part(&part, &rest); separator = "\n") {
            sp_buf_add_string(call->out, separator);
            sp_gtp_add_vertices(call->out, board, &part);
        }
    }
    return true;
}
