/* A report for a terminal: the verdict first, then the board, then the details. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "referee/report/subject.h"
#include "rules/points.h"

enum { LINE_WIDTH = 100, MOST_VIOLATIONS = 20, MOST_WARNED_POINTS = 16 };

/* Breaks `text` between words. Later lines are indented. */
static void add_paragraph(sp_buf *out, sp_text text)
{
    for (size_t room = LINE_WIDTH; text.length > room; room = LINE_WIDTH - 2) {
        const char *gap = memrchr(text.data, ' ', room + 1);
        if (!gap)
            break;
        size_t length = (size_t)(gap - text.data);
        sp_utf8_add_line(out, (sp_text){text.data, length}, NULL);
        sp_buf_add_string(out, "\n  ");
        text = (sp_text){gap + 1, text.length - length - 1};
    }
    sp_utf8_add_line(out, text, NULL);
    sp_buf_add_char(out, '\n');
}

/* Writes what `words` has gathered, if anything, and empties it. */
static void flush(sp_buf *out, sp_buf *words)
{
    if (words->length)
        add_paragraph(out, sp_buf_text(words));
    out->failed |= words->failed;
    sp_buf_truncate(words, 0);
}

static void add_points(sp_buf *words, const char *label, const sp_board *board, const sp_points *points)
{
    if (sp_points_any(*points))
        sp_buf_add_string(words, label);
    SP_EACH_POINT (point, points) {
        sp_buf_add_char(words, ' ');
        sp_buf_add_string(words, sp_point_name(board, point).text);
    }
}

static void write_position(sp_buf *out, sp_buf *words, const sp_subject *subject)
{
    const sp_state *state = subject->state;
    sp_buf_format(out, "Black has captured %d and White %d.\n", state->captures[SP_BLACK],
                  state->captures[SP_WHITE]);
    if (subject->estimate) {
        sp_buf_format(out, "%s is to play.\n", sp_color_title(state->to_play));
        add_points(words, "Likely to die:", state->board, &subject->estimate->dead);
    } else if (subject->validation)
        add_points(words,
                   state->to_play == SP_BLACK ? "Forbidden to Black:" : "Forbidden to White:", state->board,
                   &subject->validation->forbidden);
    flush(out, words);
}

static void write_row(sp_buf *out, const char *item, int black, int white)
{
    sp_buf_format(out, "  %-26s%7s%7s\n", item, sp_half_points_name(black).text,
                  sp_half_points_name(white).text);
}

static void write_item(sp_buf *out, const char *item, int black, int white)
{
    if (black || white)
        write_row(out, item, black, white);
}

static void write_count(sp_buf *out, const char *title, const sp_count *count)
{
    const sp_tally *black = &count->sides[SP_BLACK], *white = &count->sides[SP_WHITE];
    sp_buf_format(out, "%-28s%7s%7s\n", title, "Black", "White");
    write_item(out, "stones", 2 * black->stones, 2 * white->stones);
    write_row(out, "territory", 2 * black->territory, 2 * white->territory);
    write_item(out, "prisoners", 2 * black->prisoners, 2 * white->prisoners);
    write_item(out, "dead stones", 2 * black->dead_stones, 2 * white->dead_stones);
    write_item(out, "pass stones", 2 * black->pass_stones, 2 * white->pass_stones);
    write_item(out, "handicap compensation", 2 * black->handicap_compensation,
               2 * white->handicap_compensation);
    write_item(out, "komi", black->komi, white->komi);
    write_item(out, "penalty", -black->penalty_points, -white->penalty_points);
    write_row(out, "total", black->total, white->total);
    sp_buf_truncate(out, out->length - 1);
    sp_buf_format(out, "   %s\n", sp_result_name(count->result).text);
}

static void write_area_count(sp_buf *out, const sp_counts *counts, bool decides)
{
    write_count(out, decides ? "Area count (decides)" : "Area count", &counts->area);
    sp_buf_add_string(out, "  In stones, Black has ");
    sp_buf_add_fraction(out, counts->half_count.black, 4);
    sp_buf_add_string(out, " against a par of ");
    sp_buf_add_fraction(out, counts->half_count.par, 4);
    sp_buf_add_string(out, ".\n");
}

static void write_territory_count(sp_buf *out, const sp_count *count, bool decides)
{
    write_count(out, decides ? "Territory count (decides)" : "Territory count", count);
    sp_buf_format(out, "  With the prisoners filled in, Black has %s and White %s.\n",
                  sp_half_points_name(count->sides[SP_BLACK].filled_in).text,
                  sp_half_points_name(count->sides[SP_WHITE].filled_in).text);
}

static void write_stones(sp_buf *out, sp_buf *words, const sp_score *score)
{
    static const char *const SOURCES[] = {[SP_DEAD_DEFAULT] = "",
                                          [SP_DEAD_GIVEN] = " as given",
                                          [SP_DEAD_RECORD] = " as marked in the record",
                                          [SP_DEAD_DETECTED] = " as detected",
                                          [SP_DEAD_NONE] = ""};
    const sp_board *board = score->replay.state->board;
    sp_buf_format(words, "Dead stones%s:%s", SOURCES[score->dead_source],
                  sp_points_any(score->dead) ? "" : " none");
    add_points(words, "", board, &score->dead);
    flush(out, words);
    add_points(words, "In seki:", board, &score->counts.seki);
    flush(out, words);
    for (size_t i = 0; i < score->doubtful_count; i++) {
        sp_buf_format(words, "Doubtful (%s, %d%%):", sp_status_name(score->doubtful[i].status),
                      score->doubtful[i].confidence);
        add_points(words, "", board, &score->doubtful[i].stones);
        flush(out, words);
    }
    for (size_t i = 0; i < score->finishing_move_count; i++)
        sp_buf_format(words, "%s %c %s", i ? "," : "Finishing moves, played before the count:",
                      sp_color_title(score->finishing_moves[i].color)[0],
                      sp_point_name(board, score->finishing_moves[i].point).text);
    flush(out, words);
}

static void write_doubts(sp_buf *out, sp_buf *words, const sp_doubts *doubts)
{
    for (size_t i = 0; i < doubts->count; i++) {
        const sp_doubt *doubt = &doubts->items[i];
        sp_buf_format(words, "%s (%s): %s", doubt->decisive ? "Doubt" : "Smaller doubt",
                      sp_doubt_code_name(doubt->code), doubt->message);
        if (doubt->result.reason == SP_REASON_COUNT)
            sp_buf_format(words, " That gives %s.", sp_result_name(doubt->result).text);
        flush(out, words);
    }
}

static void write_score(sp_buf *out, sp_buf *words, const sp_score *score)
{
    sp_scoring scoring = score->replay.state->terms->rules.scoring;
    if (scoring == SP_SCORING_CAPTURE) {
        write_doubts(out, words, &score->doubts);
        return;
    }
    if (scoring == SP_SCORING_AREA)
        write_area_count(out, &score->counts, true);
    write_territory_count(out, &score->counts.territory, scoring == SP_SCORING_TERRITORY);
    if (scoring == SP_SCORING_TERRITORY)
        write_area_count(out, &score->counts, false);
    sp_buf_add_char(out, '\n');
    write_stones(out, words, score);
    write_doubts(out, words, &score->doubts);
}

static void write_ruling(sp_buf *out, sp_buf *words, const sp_ruling *ruling)
{
    for (size_t i = 0; i < ruling->explanation_count; i++)
        add_paragraph(out, sp_text_of(ruling->explanation[i]));
    if (ruling->needs_person)
        sp_buf_format(words, "Needs a person: %s.", ruling->needs_person);
    flush(out, words);
}

/* `first` skips a violation that the verdict has named. */
static void write_remarks(sp_buf *out, sp_buf *words, const sp_validation *validation, size_t first)
{
    const sp_board *board = validation->state->board;
    for (size_t i = first; i < validation->violation_count && i < MOST_VIOLATIONS; i++)
        add_paragraph(out, sp_text_of(sp_violation_message(&validation->violations[i], board).text));
    if (validation->violation_count > MOST_VIOLATIONS)
        sp_buf_format(out, "There are %zu illegal moves in all.\n", validation->violation_count);
    for (size_t i = 0; i < validation->cycle_count; i++)
        sp_buf_format(out, "Long cycle: move %d brings back the board as it stood after move %d.\n",
                      validation->cycles[i].move_number, validation->cycles[i].repeats_move);
    for (size_t i = 0; i < validation->warnings.count; i++) {
        const sp_warning *warning = &validation->warnings.items[i];
        sp_buf_format(words, "Warning (%s): %s", warning->code, warning->message);
        if (sp_points_count(&warning->points) <= MOST_WARNED_POINTS)
            add_points(words, " -", board, &warning->points);
        flush(out, words);
    }
}

void sp_subject_write_text(sp_buf *out, const sp_subject *subject)
{
    sp_buf words = {0};
    sp_subject_add_verdict(&words, subject);
    flush(out, &words);
    sp_subject_add_players(&words, subject);
    flush(out, &words);
    sp_subject_add_terms(out, subject);
    sp_buf_add_string(out, "\n\n");
    sp_diagram diagram = sp_subject_diagram(subject);
    sp_diagram_write_text(out, &diagram);
    sp_buf_add_char(out, '\n');
    if (subject->ruling)
        write_ruling(out, &words, subject->ruling);
    else if (subject->score)
        write_score(out, &words, subject->score);
    else
        write_position(out, &words, subject);
    if (subject->validation)
        write_remarks(out, &words, subject->validation,
                      (subject->score || subject->estimate) && !subject->ruling ? 0 : 1);
    sp_buf_free(&words);
}
