#include "cli/judged.h"

#include <string.h>

#include "base/utf8.h"
#include "cli/table.h"
#include "system/flags.h"
#include "wire/write/problem.h"
#include "json/put.h"

static void add_source(sp_buf *out, const sp_found_game *game)
{
    sp_utf8_add_line(out, sp_text_of(game->path), NULL);
    if (game->number)
        sp_buf_format(out, "#%zu", game->number);
}

/* As in `round-3/board-7.sgf: words`. */
static void add_remark(sp_buf *out, const sp_found_game *game, const char *kind, const char *words)
{
    add_source(out, game);
    sp_buf_format(out, "%s%s", *game->path ? ": " : "", kind);
    sp_utf8_add_line(out, sp_text_of(words), NULL);
}

/* Reopens the JSON line that ends `out`. */
static void add_source_member(sp_buf *out, const sp_found_game *game)
{
    sp_buf source = {0};
    add_source(&source, game);
    sp_buf_truncate(out, out->length - strlen("}\n"));
    sp_put_text(out, "source", sp_buf_text(&source));
    sp_buf_add_string(out, "}\n");
    out->failed |= source.failed;
    sp_buf_free(&source);
}

static void note_findings(sp_judged *out, const sp_answer *answer)
{
    const sp_ruling *ruling = &answer->ruling;
    bool *found = out->found;
    found[SP_FOUND_ILLEGAL] = ruling->score.replay.violation_count > 0;
    found[SP_FOUND_LEGAL] = answer->task == SP_TASK_VALIDATE && !found[SP_FOUND_ILLEGAL];
    if (sp_answer_has_outcome(answer)) {
        sp_outcome outcome = sp_answer_outcome(answer);
        found[SP_FOUND_BLACK_WIN] = outcome.result.winner == SP_BLACK;
        found[SP_FOUND_WHITE_WIN] = outcome.result.winner == SP_WHITE;
        found[SP_FOUND_NO_WINNER] = outcome.result.winner == SP_EMPTY;
        found[SP_FOUND_UNCERTAIN] = !outcome.certain;
    }
    if (answer->task == SP_TASK_ADJUDICATE) {
        found[SP_FOUND_AGREEMENT] = ruling->audit.verdict == SP_VERDICT_AGREES;
        found[SP_FOUND_OTHER_MARGIN] = ruling->audit.verdict == SP_VERDICT_MARGIN_DIFFERS;
        found[SP_FOUND_OTHER_WINNER] = ruling->audit.verdict == SP_VERDICT_WINNER_DIFFERS;
    }
    out->status = found[SP_FOUND_ILLEGAL] || found[SP_FOUND_OTHER_WINNER] ? SP_EXIT_NEGATIVE : SP_EXIT_FINE;
}

static void add_recorded_result(sp_buf *out, const sp_audit *audit)
{
    if (audit->verdict != SP_VERDICT_MARGIN_DIFFERS && audit->verdict != SP_VERDICT_WINNER_DIFFERS)
        return;
    sp_buf_format(out, ", recorded as %s", sp_result_name(audit->recorded).text);
    for (size_t i = 0; i < audit->likely_causes.count; i++)
        sp_buf_format(out, "%s%s", i ? " or " : " (likely cause: ", audit->likely_causes.items[i].code);
    sp_buf_add_string(out, audit->likely_causes.count ? ")" : "");
}

static void write_line(sp_buf *out, const sp_found_game *game, const sp_answer *answer)
{
    const sp_validation *replay = &answer->ruling.score.replay;
    add_remark(out, game, "", "");
    if (answer->task == SP_TASK_VALIDATE) {
        sp_buf_add_string(out, replay->violation_count ? "illegal" : "legal");
    } else if (answer->task == SP_TASK_ESTIMATE) {
        const sp_estimate *estimate = &answer->estimate;
        sp_buf_format(out, "%s %c+%.1f, Black's chance %.1f%%",
                      estimate->is_counted ? "counted" : "estimated", estimate->lead < 0 ? 'W' : 'B',
                      estimate->lead < 0 ? -estimate->lead : estimate->lead, 100 * estimate->black_wins);
    } else {
        sp_outcome outcome = sp_answer_outcome(answer);
        sp_buf_add_string(out, outcome.result.reason == SP_REASON_PLAY_ON
                                   ? "play on"
                                   : sp_result_name(outcome.result).text);
        sp_buf_add_string(out, outcome.certain ? "" : ", not certain (");
        sp_add_decisive_codes(out, answer);
        sp_buf_add_string(out, outcome.certain ? "" : ")");
    }
    if (answer->task == SP_TASK_ADJUDICATE)
        add_recorded_result(out, &answer->ruling.audit);
    if (replay->violation_count)
        sp_buf_format(out, ". %s", sp_violation_message(replay->violations, replay->state->board).text);
    for (size_t i = 0; i < replay->warnings.count; i++)
        sp_buf_format(out, "%s%s", i ? ", " : " [", replay->warnings.items[i].code);
    sp_buf_add_string(out, replay->warnings.count ? "]\n" : "\n");
}

static bool write_answer(sp_buf *out, const sp_found_game *game, const sp_answer *answer,
                         const sp_style *style, sp_error *err)
{
    bool is_headed = style->format == SP_FORMAT_TEXT && style->is_one_of_many;
    if (style->format == SP_FORMAT_CSV) {
        sp_table_add_answer(out, game, answer);
    } else if (is_headed && style->is_brief) {
        write_line(out, game, answer);
    } else {
        if (is_headed)
            add_remark(out, game, "", "");
        if (!sp_answer_write(out, answer, style->format, err))
            return false;
        sp_buf_add_string(out, is_headed ? "\n" : "");
    }
    return !out->failed || sp_fail_memory(err);
}

static void write_failure(sp_judged *out, const sp_found_game *game, const sp_answer *answer,
                          const sp_style *style, const sp_error *err)
{
    sp_buf_free(&out->output);
    memset(out->found, 0, sizeof out->found);
    out->found[err->code == SP_E_ILLEGAL_MOVE ? SP_FOUND_ILLEGAL : SP_FOUND_ERROR] = true;
    out->status = sp_problem_of(err->code)->exit_status;
    if (style->format == SP_FORMAT_JSON)
        sp_answer_write_problem(&out->output, answer, err);
    else if (style->format == SP_FORMAT_CSV)
        sp_table_add_failure(&out->output, game, style->task, err);
    bool is_listed = style->format == SP_FORMAT_TEXT && style->is_one_of_many;
    if (style->is_one_of_many && out->output.length)
        return;
    sp_buf *words = is_listed ? &out->output : &out->complaint;
    sp_buf_add_string(words, is_listed ? "" : "shinpan: ");
    add_remark(words, game, is_listed ? "error: " : "", err->message);
    if (err->line && !strstr(err->message, "line "))
        sp_buf_format(words, " (line %d)", err->line);
    sp_buf_add_char(words, '\n');
}

static bool decide(sp_answer *answer, sp_arena *arena, const sp_found_game *game, sp_task task, sp_error *err)
{
    if (game->failure) {
        *err = *game->failure;
        return false;
    }
    if (game->input.body.length > SP_MAX_BODY)
        return sp_fail(err, SP_E_TOO_LARGE, "a game may have at most %d MiB", SP_MAX_BODY >> 20);
    return sp_answer_read(answer, arena, task, &game->input, err) && sp_answer_decide(answer, arena, err);
}

/* Ranks the game for the audit. `answer` is NULL if it could not be judged. */
static void refer(sp_judged *out, const sp_found_game *game, const sp_answer *answer, const sp_style *style)
{
    out->priority = answer ? answer->ruling.priority : SP_PRIORITY_UNREADABLE;
    if (out->priority < style->least_priority)
        sp_buf_truncate(&out->output, 0);
    out->found[SP_FOUND_NEED_OF_PERSON] = out->priority && out->priority >= style->least_priority;
    if (!out->found[SP_FOUND_NEED_OF_PERSON])
        return;
    sp_buf_add_string(&out->referral, "  ");
    add_remark(&out->referral, game, "",
               answer ? answer->ruling.needs_person : "the record cannot be judged");
    if (answer && out->priority >= SP_PRIORITY_WRONG_MARGIN)
        sp_buf_format(&out->referral, " (%s recorded, %s found%s)",
                      sp_result_name(answer->ruling.audit.recorded).text,
                      sp_result_name(answer->ruling.outcome.result).text,
                      answer->ruling.outcome.certain ? "" : ", not certain");
    sp_buf_add_char(&out->referral, '\n');
}

void sp_judge_game(sp_judged *out, sp_arena *arena, const sp_found_game *game, const sp_style *style)
{
    sp_buf_truncate(&out->output, 0);
    sp_buf_truncate(&out->complaint, 0);
    sp_buf_truncate(&out->referral, 0);
    memset(out->found, 0, sizeof out->found);
    sp_answer answer;
    sp_error err;
    bool is_answered = decide(&answer, arena, game, style->task, &err) &&
                       write_answer(&out->output, game, &answer, style, &err);
    if (is_answered)
        note_findings(out, &answer);
    else
        write_failure(out, game, &answer, style, &err);
    if (style->format == SP_FORMAT_JSON && style->names_source)
        add_source_member(&out->output, game);
    if (style->task == SP_TASK_ADJUDICATE)
        refer(out, game, is_answered ? &answer : NULL, style);
    sp_arena_reset(arena);
}

void sp_judged_free(sp_judged *judged)
{
    sp_buf_free(&judged->output);
    sp_buf_free(&judged->complaint);
    sp_buf_free(&judged->referral);
}
