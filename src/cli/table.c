#include "cli/table.h"

#include "base/csv.h"

/* The columns that each task adds, between `file,game` and `warnings,error`. */
static const sp_names COLUMNS[] = {
    [SP_TASK_VALIDATE] = SP_NAMES("black", "white", "rules", "komi", "handicap", "moves", "legal",
                                  "illegal_move", "illegal_reason"),
    [SP_TASK_SCORE] = SP_NAMES("result", "winner", "margin", "reason", "certain", "recorded"),
    [SP_TASK_ADJUDICATE] = SP_NAMES("verdict", "likely_causes", "needs_person"),
};

/* And after them, so that the others keep their places. */
static const sp_names LAST_COLUMNS[SP_COUNT(COLUMNS)] = {
    [SP_TASK_SCORE] = SP_NAMES("doubts"),
    [SP_TASK_ADJUDICATE] = SP_NAMES("priority"),
};

static void add_columns(sp_buf *out, const sp_names *columns, sp_task task, bool with_names)
{
    for (sp_task part = SP_TASK_VALIDATE; part <= task && part < SP_COUNT(COLUMNS); part++)
        for (sp_names name = columns[part]; name && *name; name++)
            sp_csv_add_text(out, with_names ? *name : NULL);
}

void sp_table_add_heading(sp_buf *out, sp_task task)
{
    sp_buf_add_string(out, "file,game,");
    add_columns(out, COLUMNS, task, true);
    sp_buf_add_string(out, "warnings,error,");
    add_columns(out, LAST_COLUMNS, task, true);
    sp_csv_end_row(out);
}

static void add_source(sp_buf *out, const sp_found_game *game)
{
    sp_csv_add_text(out, game->path);
    sp_csv_add_int(out, game->number ? (int64_t)game->number : 1);
}

static void add_truth(sp_buf *out, bool truth)
{
    sp_csv_add_text(out, truth ? "true" : "false");
}

/* Codes are the program's own words, so they need no quoting. */
static void add_codes(sp_buf *out, const sp_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        sp_buf_format(out, "%s%s", i ? " " : "", warnings->items[i].code);
    sp_csv_add_text(out, NULL);
}

void sp_add_decisive_codes(sp_buf *out, const sp_answer *answer)
{
    const sp_doubts *doubts =
        answer->task == SP_TASK_SCORE ? &answer->ruling.score.doubts : &answer->ruling.doubts;
    unsigned named = 0;
    for (size_t i = 0; i < doubts->count && doubts->items[i].decisive; i++) {
        sp_doubt_code code = doubts->items[i].code;
        if (!(named & 1U << code))
            sp_buf_format(out, "%s%s", named ? " " : "", sp_doubt_code_name(code));
        named |= 1U << code;
    }
}

static void add_replay(sp_buf *out, const sp_record *record, const sp_validation *replay)
{
    const sp_terms *terms = replay->state->terms;
    sp_csv_add_text(out, record->players[SP_BLACK].name);
    sp_csv_add_text(out, record->players[SP_WHITE].name);
    sp_csv_add_text(out, terms->rules.preset);
    sp_csv_add_number(out, sp_half_points_name(terms->komi).text);
    sp_csv_add_int(out, terms->handicap);
    sp_csv_add_int(out, (int64_t)record->move_count);
    add_truth(out, !replay->violation_count);
    if (replay->violation_count)
        sp_csv_add_int(out, replay->violations->move_number);
    else
        sp_csv_add_text(out, NULL);
    sp_csv_add_text(out, replay->violation_count ? sp_legality_name(replay->violations->judgement.legality)
                                                 : NULL);
}

static void add_outcome(sp_buf *out, sp_outcome outcome, sp_result recorded)
{
    sp_result result = outcome.result;
    sp_csv_add_text(out, sp_result_name(result).text);
    sp_csv_add_text(out, sp_color_name(result.winner));
    sp_csv_add_number(out, result.reason == SP_REASON_COUNT && result.margin >= 0
                               ? sp_half_points_name(result.margin).text
                               : "");
    sp_csv_add_text(out, sp_reason_name(result.reason));
    add_truth(out, outcome.certain);
    sp_csv_add_text(out, sp_result_is_stated(recorded) ? sp_result_name(recorded).text : NULL);
}

void sp_table_add_answer(sp_buf *out, const sp_found_game *game, const sp_answer *answer)
{
    const sp_record *record = &answer->question.query.record;
    const sp_ruling *ruling = &answer->ruling;
    add_source(out, game);
    add_replay(out, record, &ruling->score.replay);
    if (answer->task != SP_TASK_VALIDATE)
        add_outcome(out, sp_answer_outcome(answer), record->result);
    if (answer->task == SP_TASK_ADJUDICATE) {
        sp_csv_add_text(out, sp_verdict_name(ruling->audit.verdict));
        add_codes(out, &ruling->audit.likely_causes);
        sp_csv_add_text(out, ruling->needs_person);
    }
    add_codes(out, &ruling->score.replay.warnings);
    sp_csv_add_text(out, NULL);
    if (answer->task != SP_TASK_VALIDATE) {
        sp_add_decisive_codes(out, answer);
        sp_csv_add_text(out, NULL);
    }
    if (answer->task == SP_TASK_ADJUDICATE)
        sp_csv_add_int(out, ruling->priority);
    sp_csv_end_row(out);
}

void sp_table_add_failure(sp_buf *out, const sp_found_game *game, sp_task task, const sp_error *err)
{
    add_source(out, game);
    add_columns(out, COLUMNS, task, false);
    sp_csv_add_text(out, NULL);
    sp_csv_add_text(out, err->message);
    if (task != SP_TASK_VALIDATE)
        sp_csv_add_text(out, NULL);
    if (task == SP_TASK_ADJUDICATE)
        sp_csv_add_int(out, SP_PRIORITY_UNREADABLE);
    sp_csv_end_row(out);
}
