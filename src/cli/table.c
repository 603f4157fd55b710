#include "cli/table.h"

#include <string.h>

#include "base/csv.h"

#define REPLAY_COLUMNS                                                                               \
    "file", "game", "black", "white", "rules", "komi", "handicap", "moves", "legal", "illegal_move", \
        "illegal_reason"
#define OUTCOME_COLUMNS "result", "winner", "margin", "reason", "certain", "recorded"

/* A new column goes last, so that the others keep their places. */
static const sp_names COLUMNS[] = {
    [SP_TASK_VALIDATE] = SP_NAMES(REPLAY_COLUMNS, "warnings", "error"),
    [SP_TASK_SCORE] = SP_NAMES(REPLAY_COLUMNS, OUTCOME_COLUMNS, "warnings", "error", "doubts"),
    [SP_TASK_ADJUDICATE] = SP_NAMES(REPLAY_COLUMNS, OUTCOME_COLUMNS, "verdict", "likely_causes",
                                    "needs_person", "warnings", "error", "doubts", "priority"),
    [SP_TASK_ESTIMATE] = SP_NAMES(REPLAY_COLUMNS, "to_play", "lead", "black_wins", "warnings", "error"),
};

void sp_table_add_heading(sp_buf *out, sp_task task)
{
    for (sp_names name = COLUMNS[task]; *name; name++)
        sp_csv_add_text(out, *name);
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
    sp_csv_add_number(out, sp_result_has_margin(result) ? sp_half_points_name(result.margin).text : "");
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
    if (sp_answer_has_outcome(answer))
        add_outcome(out, sp_answer_outcome(answer), record->result);
    if (answer->task == SP_TASK_ESTIMATE) {
        sp_csv_add_text(out, sp_color_name(answer->estimate.replay.state->to_play));
        sp_buf_format(out, "%.1f,%.3f,", answer->estimate.lead, answer->estimate.black_wins);
    }
    if (answer->task == SP_TASK_ADJUDICATE) {
        sp_csv_add_text(out, sp_verdict_name(ruling->audit.verdict));
        add_codes(out, &ruling->audit.likely_causes);
        sp_csv_add_text(out, ruling->needs_person);
    }
    add_codes(out, &ruling->score.replay.warnings);
    sp_csv_add_text(out, NULL);
    if (sp_answer_has_outcome(answer)) {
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
    for (sp_names name = COLUMNS[task] + 2; *name; name++) {
        if (strcmp(*name, "priority") == 0)
            sp_csv_add_int(out, SP_PRIORITY_UNREADABLE);
        else
            sp_csv_add_text(out, strcmp(*name, "error") == 0 ? err->message : NULL);
    }
    sp_csv_end_row(out);
}
