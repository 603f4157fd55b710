/* Games as rows of CSV. */
#ifndef SP_CLI_TABLE_H
#define SP_CLI_TABLE_H

#include "cli/sources.h"
#include "wire/answer.h"

void sp_table_add_heading(sp_buf *out, sp_task task);
void sp_table_add_answer(sp_buf *out, const sp_found_game *game, const sp_answer *answer);
void sp_table_add_failure(sp_buf *out, const sp_found_game *game, sp_task task, const sp_error *err);

/* A record that cannot be judged ranks with one that has an illegal move. */
#define SP_PRIORITY_UNREADABLE SP_PRIORITY_ILLEGAL_MOVE

/* The codes of the doubts that could change the winner, each once, between spaces. */
void sp_add_decisive_codes(sp_buf *out, const sp_answer *answer);

static inline bool sp_answer_has_outcome(const sp_answer *answer)
{
    return answer->task == SP_TASK_SCORE || answer->task == SP_TASK_ADJUDICATE;
}

/* The outcome of a score or a ruling. */
static inline sp_outcome sp_answer_outcome(const sp_answer *answer)
{
    const sp_score *score = &answer->ruling.score;
    return answer->task == SP_TASK_SCORE ? (sp_outcome){score->result, score->certain, SP_EMPTY}
                                         : answer->ruling.outcome;
}

#endif
