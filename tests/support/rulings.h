/* Asking for a ruling, and reading it. */
#ifndef SP_TESTS_RULINGS_H
#define SP_TESTS_RULINGS_H

#include "shinpan/ruling.h"
#include "support/support.h"

/* A case about record_of's record, with no finishing moves and nothing claimed. */
sp_case case_of(const char *rules, const char *diagram, const char *moves);

/* A list such as "A1 B2"; NULL is not stated. */
sp_dead_list list_of(const sp_case *question, const char *names);

/* Fails the test if the call fails. */
sp_ruling ruling_on(const sp_case *question);

/* Fails the test unless some sentence of the explanation contains `words`. */
void assert_explains(const sp_ruling *ruling, const char *words);

#endif
