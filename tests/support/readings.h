/* Record files as test cases: the bytes, and in one line what must be read from them. */
#ifndef SP_TESTS_READINGS_H
#define SP_TESTS_READINGS_H

#include "support/support.h"

typedef struct reading_case {
    const char *name, *file;
    /* What the record states, as in `9x9 japanese komi 6.5 | B E5 W pass | W+R | pass_assumed`: terms and
     * stones, then moves (`-` is an omitted pass), then result and marks, then warnings. Empty last parts are
     * left off. For a refusal, `!` and the start of the message. */
    const char *wanted;
} reading_case;

/* A record in that form. */
const char *summary_of(const sp_record *record);

/* Checks what a reader made of a case's file. */
void assert_read_as_wanted(const reading_case *row, bool is_read, const sp_record *record,
                           const sp_error *err);

/* The test for RUN_CASES. */
void reads_as_wanted(void **state);

#endif
