/* Answers one request as a route would. */
#ifndef SP_TESTS_FUZZ_ANSWERS_H
#define SP_TESTS_FUZZ_ANSWERS_H

#include "fuzz/fuzz.h"
#include "wire/answer.h"

static inline void answer_request(const sp_input *input, sp_task task, sp_format format, sp_arena *arena)
{
    /* The model and the search would use up the parsers' time, so only a few small boards reach them. */
    enum { LARGEST_SLOW_BOARD = 25 };
    sp_answer answer;
    sp_error err;
    sp_buf out = {0};
    bool is_answered = sp_answer_read(&answer, arena, task, input, &err);
    const sp_board *board = &answer.question.query.record.board;
    if (is_answered && sp_answer_is_slow(&answer) &&
        (board->width * board->height > LARGEST_SLOW_BOARD || input->body.length % 5))
        answer.task = SP_TASK_VALIDATE;
    if (!is_answered || !sp_answer_decide(&answer, arena, &err) ||
        !sp_answer_write(&out, &answer, format, &err)) {
        require_clear_refusal(&err);
        sp_answer_write_problem(&out, &answer, &err);
        format = SP_FORMAT_JSON;
    }
    sp_json parsed;
    require(format != SP_FORMAT_JSON || sp_json_parse(&parsed, arena, sp_buf_text(&out), &err) ||
                err.code == SP_E_LIMIT,
            "the answer is JSON");
    require_text(&out);
}

#endif
