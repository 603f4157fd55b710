/* shinpan/ruling.h: adjudication: how a game ended, who was right about each group, and why. */
#ifndef SHINPAN_RULING_H
#define SHINPAN_RULING_H

#include "shinpan/referee.h"

typedef struct sp_dead_list {
    bool stated;
    sp_points stones; /* one stone marks its chain */
} sp_dead_list;

/* What a referee is asked. Zeroed fields beside `query` state nothing. The penalty for an illegal move is an
 * option of the rules; `penalty` overrides it. */
typedef struct sp_case {
    sp_query query;
    sp_dead_list claims[SP_COLORS];
    sp_result declared; /* an end that is not counted */
    bool has_penalty;
    sp_penalty penalty;
    sp_dead_list override_dead; /* a referee's own decisions */
    sp_result override_result;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_case;

typedef struct sp_outcome {
    sp_result result;
    bool certain;
    sp_color to_play; /* with SP_REASON_PLAY_ON, who moves first */
} sp_outcome;

/* A group that is unsettled, or on which the lists differ from each other or from what the service finds. */
typedef struct sp_dispute {
    sp_group group;
    bool called_dead_by[SP_COLORS]; /* in that side's claim */
    bool counted_dead;              /* how the count treats it */
    bool by_ko;                     /* unsettled because a ko decides it */
    /* Where search decides, from the last position: the losing side starts, with its best try, and is
     * answered. For an unsettled group the opponent starts in `line`, and the owner in `other_line`. */
    sp_line line, other_line;
    const char *message; /* the finding as a sentence; it is in the explanation too */
    sp_spare spare1, spare2, spare3, spare4;
} sp_dispute;

typedef enum sp_verdict {
    SP_VERDICT_NOT_CHECKABLE,
    SP_VERDICT_AGREES,
    SP_VERDICT_MARGIN_DIFFERS,
    SP_VERDICT_WINNER_DIFFERS,
} sp_verdict;

/* The recorded result against the recount. */
typedef struct sp_audit {
    sp_result recorded; /* zeroed if the game came with none */
    sp_verdict verdict;
    sp_warnings likely_causes; /* each reproduces the recorded figure */
    sp_spare spare1, spare2, spare3, spare4;
} sp_audit;

/* Why a person should look at a game, the least pressing first. */
typedef enum sp_priority {
    SP_PRIORITY_NONE,
    SP_PRIORITY_UNCERTAIN,
    SP_PRIORITY_UNFINISHED,
    SP_PRIORITY_ILLEGAL_MOVE,
    SP_PRIORITY_WRONG_LIST,
    SP_PRIORITY_WRONG_MARGIN,
    SP_PRIORITY_LIKELY_WRONG_WINNER, /* the recount names another, but is not certain */
    SP_PRIORITY_WRONG_WINNER,
} sp_priority;

typedef struct sp_ruling {
    sp_outcome outcome;
    sp_doubts doubts; /* about the outcome, which is certain if none is decisive */
    bool counted;     /* `score` is filled in; otherwise only `score.replay` is */
    sp_score score;   /* its first violation, if any, is the ruling's */
    sp_dispute *disputes;
    size_t dispute_count;
    sp_result claim_results[SP_COLORS]; /* the count under each stated claim */
    bool winner_depends_on_claims;
    sp_result
        reviewed_result; /* the count as the service would mark it, if an agreed list stands against that */
    sp_audit audit;
    const char
        *needs_person;    /* why a director should look at this game, in a few words; NULL if nothing does */
    sp_priority priority; /* and how badly */
    bool overridden; /* by a referee; `found` and `found_dead` then hold what the service itself made of it */
    sp_outcome found;
    sp_points found_dead;
    const char **explanation; /* sentences to read aloud; they never name a player */
    size_t explanation_count;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_ruling;

/* Rules on a game. An illegal move is part of the answer. Fails as sp_referee_validate does, or with
 * SP_E_BAD_DEAD or SP_E_BAD_VALUE. */
SP_API SP_MUST_USE bool sp_referee_adjudicate(sp_ruling *out, sp_arena *arena, const sp_case *question,
                                              sp_error *err);

/* Who moves first when a stopped game is resumed at the request of `asker`, over stones that `claimant` calls
 * dead. Either may be SP_EMPTY. */
SP_API sp_color sp_first_mover(const sp_state *state, sp_color asker, sp_color claimant);

/* `agrees`, `margin_differs`, `winner_differs`, `not_checkable`. */
SP_API const char *sp_verdict_name(sp_verdict verdict);

#endif
