/* A report with its parts found, for the writer of each format. */
#ifndef SP_REPORT_SUBJECT_H
#define SP_REPORT_SUBJECT_H

#include "shinpan/diagram.h"
#include "shinpan/report.h"

/* Each pointer but `state` and `record` is NULL if the report does not go that far. */
typedef struct sp_subject {
    const sp_ruling *ruling;
    const sp_score *score;
    const sp_validation *validation;
    const sp_estimate *estimate;
    const sp_state *state;
    const sp_record *record;
    sp_points dead;
} sp_subject;

/* The board as play left it, with the subject's marks. */
sp_diagram sp_subject_diagram(const sp_subject *subject);

/* Each adds words for one line, with no newline. The players may be none. */
void sp_subject_add_verdict(sp_buf *out, const sp_subject *subject);
void sp_subject_add_players(sp_buf *out, const sp_subject *subject);
void sp_subject_add_terms(sp_buf *out, const sp_subject *subject);

void sp_subject_write_text(sp_buf *out, const sp_subject *subject);

#endif
