#include "referee/report/subject.h"
#include "rules/points.h"
#include "shinpan/formats.h"

static sp_subject subject_of(const sp_report *report)
{
    static const sp_record NO_RECORD;
    sp_subject subject = {.ruling = report->ruling, .score = report->score, .validation = report->validation};
    if (report->estimate) {
        subject = (sp_subject){.validation = &report->estimate->replay, .estimate = report->estimate};
    } else if (subject.ruling) {
        subject.score = subject.ruling->counted ? &subject.ruling->score : NULL;
        subject.validation = &subject.ruling->score.replay;
    } else if (subject.score) {
        subject.validation = &subject.score->replay;
    }
    subject.state = subject.validation ? subject.validation->state : sp_game_state(report->game);
    subject.record = report->record ? report->record : &NO_RECORD;
    subject.dead = subject.score ? subject.score->dead : report->dead;
    return subject;
}

static void write_svg(sp_buf *out, const sp_subject *subject)
{
    sp_buf title = {0}, subtitle = {0};
    sp_subject_add_verdict(&title, subject);
    sp_subject_add_players(&subtitle, subject);
    sp_buf_add_string(&subtitle, subtitle.length ? "; " : "");
    sp_subject_add_terms(&subtitle, subject);
    sp_diagram diagram = sp_subject_diagram(subject);
    diagram.title = title.data;
    diagram.subtitle = subtitle.data;
    sp_diagram_write_svg(out, &diagram);
    out->failed |= title.failed || subtitle.failed;
    sp_buf_free(&title);
    sp_buf_free(&subtitle);
}

/* The game under the terms that were really used, so that reading it back needs no default. */
static sp_record record_as_played(const sp_subject *subject)
{
    const sp_state *state = subject->state;
    sp_record record = *subject->record;
    sp_record_state_terms(&record, state->terms);
    /* A replay that stopped at an illegal move must not cost the record its later moves. */
    bool stopped_early = subject->validation && record.move_count > (size_t)state->move_count;
    if (!stopped_early) {
        record.moves = (sp_move *)state->moves;
        record.move_count = (size_t)state->move_count;
    }
    return record;
}

static void write_sgf(sp_buf *out, const sp_subject *subject)
{
    sp_record record = record_as_played(subject);
    if (subject->score || !subject->validation) {
        sp_diagram diagram = sp_subject_diagram(subject);
        record.has_dead = subject->score || sp_points_any(subject->dead);
        record.dead = subject->dead;
        SP_EACH_COLOR (color) {
            record.territory[color] = diagram.territory[color];
            record.dead = sp_points_minus(record.dead, diagram.territory[color]);
        }
    }
    if (subject->ruling)
        record.result = subject->ruling->outcome.result;
    else if (subject->score && !subject->score->abandoned)
        record.result = subject->score->result;
    sp_sgf_write(out, &record);
}

bool sp_report_write(sp_buf *out, const sp_report *report, sp_report_format format, sp_error *err)
{
    sp_subject subject = subject_of(report);
    switch (format) {
    case SP_REPORT_TEXT:
        sp_subject_write_text(out, &subject);
        break;
    case SP_REPORT_SVG:
        write_svg(out, &subject);
        break;
    case SP_REPORT_SGF:
        write_sgf(out, &subject);
        break;
    }
    return !out->failed || sp_fail_memory(err);
}
