/* Fresh stores for tests: SQLite in a temporary folder, or else a schema of $SHINPAN_TEST_DATABASE. */
#ifndef SP_TESTS_STORES_H
#define SP_TESTS_STORES_H

#include "store/admin.h"
#include "support/support.h"

/* Fails the test with the message of the `err` that is in scope. */
#define assert_done(call) assert_done_at((call), &err, __LINE__)
void assert_done_at(bool done, const sp_error *err, int line);

/* An empty folder, which is removed when the test program ends. */
const char *new_folder(void);
/* What sp_store_open takes, for a store that does not exist yet. */
const char *new_store_target(void);

/* Opens it, founds it if need be, and unlocks it. */
sp_store *open_store(const char *target);

/* A ruling whose receipt is its sequence and the first byte of `prev`, as in "2 5f". */
sp_ruling_change plain_ruling(sp_arena *arena, const char *id);

/* Returns the code of the failure, or SP_OK. Safe from many threads. */
sp_code commit_ruling(sp_store *store, sp_ruling_change *ruling);
/* The same for one event. */
sp_code commit_event(sp_store *store, const char *game, int64_t based_on, const char *body,
                     const char *phase);

#endif
