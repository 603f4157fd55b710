#include "wire/answer.h"

#include "shinpan/report.h"
#include "wire/values.h"
#include "wire/write/estimate.h"
#include "wire/write/problem.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

bool sp_answer_read(sp_answer *out, sp_arena *arena, sp_task task, const sp_input *input, sp_error *err)
{
    sp_fields fields;
    out->task = task;
    out->ruling.score.replay = (sp_validation){0};
    return task == SP_TASK_ADJUDICATE
               ? sp_case_read(&out->question, &fields, arena, input, SP_NAMES("reference"), err)
               : sp_query_read(&out->question.query, &fields, arena, input, SP_NAMES("players"), err);
}

bool sp_answer_is_slow(const sp_answer *answer)
{
    enum { MOST_QUICK_MOVES = 1500 };
    const sp_query *query = &answer->question.query;
    return answer->task == SP_TASK_ADJUDICATE || answer->task == SP_TASK_ESTIMATE ||
           query->record.move_count > MOST_QUICK_MOVES ||
           (answer->task == SP_TASK_SCORE && sp_query_needs_reading(query));
}

bool sp_answer_decide(sp_answer *answer, sp_arena *arena, sp_error *err)
{
    sp_ruling *ruling = &answer->ruling;
    switch (answer->task) {
    case SP_TASK_VALIDATE:
        return sp_referee_validate(&ruling->score.replay, arena, &answer->question.query, err);
    case SP_TASK_SCORE:
        return sp_referee_score(&ruling->score, arena, &answer->question.query, err);
    case SP_TASK_ESTIMATE: {
        bool estimated = sp_referee_estimate(&answer->estimate, arena, &answer->question.query, err);
        ruling->score.replay = answer->estimate.replay;
        return estimated;
    }
    case SP_TASK_ADJUDICATE:
        break;
    }
    return sp_referee_adjudicate(ruling, arena, &answer->question, err);
}

static void put_answer(sp_buf *out, const sp_answer *answer)
{
    if (answer->task == SP_TASK_SCORE) {
        sp_put_score(out, NULL, &answer->ruling.score);
        return;
    }
    if (answer->task == SP_TASK_ESTIMATE) {
        sp_put_estimate(out, NULL, &answer->estimate);
        return;
    }
    sp_put_object(out, NULL);
    if (answer->task == SP_TASK_VALIDATE)
        sp_put_validation_members(out, &answer->ruling.score.replay);
    else
        sp_put_ruling_members(out, &answer->ruling);
    sp_put_players(out, "players", answer->question.query.record.players);
    sp_put_object_end(out);
}

sp_report_format sp_report_format_of(sp_format format)
{
    return format == SP_FORMAT_SVG ? SP_REPORT_SVG : format == SP_FORMAT_SGF ? SP_REPORT_SGF : SP_REPORT_TEXT;
}

bool sp_answer_write(sp_buf *out, const sp_answer *answer, sp_format format, sp_error *err)
{
    if (format == SP_FORMAT_JSON) {
        put_answer(out, answer);
        sp_buf_add_char(out, '\n');
        return !out->failed || sp_fail_memory(err);
    }
    sp_report report = {
        .ruling = answer->task == SP_TASK_ADJUDICATE ? &answer->ruling : NULL,
        .score = answer->task == SP_TASK_SCORE ? &answer->ruling.score : NULL,
        .estimate = answer->task == SP_TASK_ESTIMATE ? &answer->estimate : NULL,
        .validation = &answer->ruling.score.replay,
        .record = &answer->question.query.record,
    };
    return sp_report_write(out, &report, sp_report_format_of(format), err);
}

bool sp_answer_game(sp_buf *out, sp_answer *answer, sp_arena *arena, sp_task task, const sp_input *input,
                    sp_format format, sp_error *err)
{
    return sp_answer_read(answer, arena, task, input, err) && sp_answer_decide(answer, arena, err) &&
           sp_answer_write(out, answer, format, err);
}

void sp_answer_put_evidence(sp_buf *out, const sp_answer *answer, const sp_error *err)
{
    const sp_validation *replay = &answer->ruling.score.replay;
    if (err->code == SP_E_ILLEGAL_MOVE && replay->violation_count)
        sp_put_violation(out, "violation", replay->state->board, replay->violations);
}

void sp_answer_write_problem(sp_buf *out, const sp_answer *answer, const sp_error *err)
{
    sp_put_object(out, NULL);
    sp_put_problem_members(out, err);
    sp_answer_put_evidence(out, answer, err);
    sp_put_object_end(out);
    sp_buf_add_char(out, '\n');
}
