/* The stateless use cases from bytes to bytes, shared by HTTP and the command line. */
#ifndef SP_WIRE_ANSWER_H
#define SP_WIRE_ANSWER_H

#include "shinpan/report.h"
#include "wire/read/query.h"

typedef enum sp_task { SP_TASK_VALIDATE, SP_TASK_SCORE, SP_TASK_ADJUDICATE, SP_TASK_ESTIMATE } sp_task;

typedef enum sp_format {
    SP_FORMAT_JSON,
    SP_FORMAT_TEXT,
    SP_FORMAT_SVG,
    SP_FORMAT_SGF,
    SP_FORMAT_CSV,    /* only for lists */
    SP_FORMAT_EVENTS, /* only for streams */
} sp_format;

/* For text, SVG and SGF. */
sp_report_format sp_report_format_of(sp_format format);

/* Validating fills in `ruling.score.replay`, scoring `ruling.score`, and adjudicating all of `ruling`. */
typedef struct sp_answer {
    sp_task task;
    sp_case question;
    sp_ruling ruling;
    sp_estimate estimate; /* estimating fills in this and `ruling.score.replay` */
} sp_answer;

/* Decodes the question. */
SP_MUST_USE bool sp_answer_read(sp_answer *out, sp_arena *arena, sp_task task, const sp_input *input,
                                sp_error *err);
/* Whether deciding may take milliseconds and not microseconds. */
bool sp_answer_is_slow(const sp_answer *answer);
/* Asks the referee. */
SP_MUST_USE bool sp_answer_decide(sp_answer *answer, sp_arena *arena, sp_error *err);
/* Appends the answer as JSON (one line, with its newline), text, SVG or SGF. Fails only for lack of memory.
 */
SP_MUST_USE bool sp_answer_write(sp_buf *out, const sp_answer *answer, sp_format format, sp_error *err);

/* All three steps. `*answer` is left for a caller who wants more than the bytes. */
SP_MUST_USE bool sp_answer_game(sp_buf *out, sp_answer *answer, sp_arena *arena, sp_task task,
                                const sp_input *input, sp_format format, sp_error *err);

/* After any of these failed with `err`: the members that its problem has beyond the usual ones (the
 * `violation` of an illegal game), and the whole problem as one line, with its newline. */
void sp_answer_put_evidence(sp_buf *out, const sp_answer *answer, const sp_error *err);
void sp_answer_write_problem(sp_buf *out, const sp_answer *answer, const sp_error *err);

#endif
