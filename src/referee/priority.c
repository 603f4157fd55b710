/* Whether a person should look at a ruling, and how badly. */
#include <stdlib.h>

#include "referee/adjudication.h"

static bool has_doubt(const sp_ruling *ruling, sp_doubt_code code)
{
    for (size_t i = 0; i < ruling->doubts.count; i++)
        if (ruling->doubts.items[i].code == code && ruling->doubts.items[i].decisive)
            return true;
    return false;
}

/* Further than any doubt reaches, and than any slip in counting. */
static bool is_far_from_record(const sp_ruling *ruling)
{
    int recorded = sp_result_lead(ruling->audit.recorded);
    for (size_t i = 0; i < ruling->doubts.count; i++) {
        sp_result other = ruling->doubts.items[i].result;
        if (other.reason == SP_REASON_COUNT && abs(sp_result_lead(other) - recorded) <= FAR_MARGIN)
            return false;
    }
    return abs(sp_result_lead(ruling->outcome.result) - recorded) > FAR_MARGIN;
}

static sp_priority priority_of(const sp_ruling *ruling)
{
    sp_verdict verdict = ruling->audit.verdict;
    bool list_is_wrong = sp_result_is_stated(ruling->reviewed_result);
    if (ruling->overridden)
        return ruling->outcome.certain                              ? SP_PRIORITY_NONE
               : ruling->outcome.result.reason == SP_REASON_PLAY_ON ? SP_PRIORITY_UNFINISHED
                                                                    : SP_PRIORITY_UNCERTAIN;
    if (verdict == SP_VERDICT_WINNER_DIFFERS)
        return ruling->outcome.certain ? SP_PRIORITY_WRONG_WINNER : SP_PRIORITY_LIKELY_WRONG_WINNER;
    if (verdict == SP_VERDICT_MARGIN_DIFFERS && is_far_from_record(ruling))
        return SP_PRIORITY_WRONG_MARGIN;
    if (list_is_wrong && (ruling->reviewed_result.winner != ruling->score.result.winner ||
                          verdict == SP_VERDICT_NOT_CHECKABLE))
        return SP_PRIORITY_WRONG_LIST;
    /* A record that the recount meets to the point settles every doubt. */
    if (verdict == SP_VERDICT_AGREES && ruling->audit.recorded.reason == SP_REASON_COUNT)
        return SP_PRIORITY_NONE;
    if (has_doubt(ruling, SP_DOUBT_ILLEGAL_MOVE))
        return SP_PRIORITY_ILLEGAL_MOVE;
    if (ruling->outcome.result.reason == SP_REASON_PLAY_ON)
        return SP_PRIORITY_UNFINISHED;
    return ruling->outcome.certain ? SP_PRIORITY_NONE : SP_PRIORITY_UNCERTAIN;
}

void sp_rank_ruling(sp_ruling *ruling)
{
    static const char *const REASONS[] = {
        [SP_PRIORITY_NONE] = NULL,
        [SP_PRIORITY_UNCERTAIN] = "the winner is not certain",
        [SP_PRIORITY_UNFINISHED] = "the game must be played on",
        [SP_PRIORITY_ILLEGAL_MOVE] = "the record has an illegal move",
        [SP_PRIORITY_WRONG_LIST] = "the list of dead stones looks wrong",
        [SP_PRIORITY_WRONG_MARGIN] = "the recorded margin is far from the recount",
        [SP_PRIORITY_LIKELY_WRONG_WINNER] = "the recorded winner differs",
        [SP_PRIORITY_WRONG_WINNER] = "the recorded winner differs",
    };
    ruling->priority = priority_of(ruling);
    ruling->needs_person = REASONS[ruling->priority];
}
