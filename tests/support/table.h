/* A stored game with no store: commands are decided, and their events go through the stored encoding. */
#ifndef SP_TESTS_TABLE_H
#define SP_TESTS_TABLE_H

#include "match/decide.h"

typedef struct table {
    sp_arena *arena;
    sp_match match;
    sp_text *log;   /* `match.version` stored events */
    int64_t uptime; /* the fake clock */
} table;

/* Arguments as for record_of. */
table table_of(sp_arena *arena, const char *rules, const char *diagram, const char *moves);
table table_of_query(sp_arena *arena, const sp_query *query, sp_conditions conditions);

/* Stores and applies the events, checking that they lead to the standing that the decision names. */
void table_commit(table *game, const sp_decision *decision);

#endif
