/* shinpan/referee.h: checking and counting a game. Answers live in the arena that the call is given. */
#ifndef SHINPAN_REFEREE_H
#define SHINPAN_REFEREE_H

#include "shinpan/count.h"
#include "shinpan/life.h"

typedef enum sp_choice { SP_UNSTATED, SP_NO, SP_YES } sp_choice;

typedef enum sp_dead_source {
    SP_DEAD_DEFAULT, /* only in a query: the record's marks, else detection */
    SP_DEAD_GIVEN,
    SP_DEAD_RECORD,
    SP_DEAD_DETECTED,
    SP_DEAD_NONE,
} sp_dead_source;

/* A game and how to treat it. Zeroed fields beside `record` ask for the defaults. */
typedef struct sp_query {
    sp_record record;
    sp_dead_source dead_source;
    sp_points dead; /* with SP_DEAD_GIVEN; one stone marks its chain */
    sp_choice finish;
    bool continue_after_illegal;
    /* A game that is already established, or NULL. It is taken as it is, in place of what `record` says of
     * the terms and the start, and the record's moves follow its own. It is only read. */
    const sp_game *game;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_query;

typedef struct sp_violation {
    int move_number;
    sp_move move;
    sp_judgement judgement;
    sp_spare spare1, spare2;
} sp_violation;

/* Legal moves that keep bringing back earlier boards: from `move_number`, which first restored the board of
 * `repeats_move`, to `last_move`. */
typedef struct sp_cycle {
    int move_number, repeats_move, last_move;
} sp_cycle;

typedef struct sp_validation {
    sp_game *game;         /* at the last position reached */
    const sp_state *state; /* of that game; has the terms actually used */
    sp_points forbidden;   /* to the side to move */
    sp_violation *violations;
    size_t violation_count; /* 0 for a legal game; at most 1 unless the query continues after them */
    sp_cycle *cycles;
    size_t cycle_count;
    sp_warnings warnings;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_validation;

typedef struct sp_line {
    const sp_move *moves;
    size_t count;
} sp_line;

typedef enum sp_doubt_code {
    SP_DOUBT_GROUP,          /* stones may be marked wrongly */
    SP_DOUBT_REMAINING_MOVE, /* a move is left that would change the count */
    SP_DOUBT_OPEN_BORDER,
    SP_DOUBT_UNFINISHED,
    SP_DOUBT_KOMI, /* this and the next two were assumed */
    SP_DOUBT_RULES,
    SP_DOUBT_CAPTURES,
    SP_DOUBT_RECORDED_END, /* the record says that the game ended otherwise */
    SP_DOUBT_ILLEGAL_MOVE,
} sp_doubt_code;

/* Another way in which the same input could fairly be read or played. */
typedef struct sp_doubt {
    sp_doubt_code code;
    const char *message; /* whole sentences */
    sp_points points;
    sp_result result; /* on that reading; zeroed if it cannot be counted */
    sp_line line;     /* the play that leads to it, where one is known; legal from the last position */
    bool decisive;    /* it could change the winner, alone or with the other decisive ones */
    sp_spare spare1, spare2, spare3, spare4;
} sp_doubt;

/* The gravest first. */
typedef struct sp_doubts {
    sp_doubt *items;
    size_t count;
} sp_doubts;

typedef struct sp_score {
    sp_validation replay; /* its warnings include those of the count */
    sp_result result;
    bool certain; /* of the winner: no doubt is decisive */
    sp_doubts doubts;
    sp_points dead; /* whole chains, as play left them */
    sp_dead_source dead_source;
    const sp_assessment *assessment; /* NULL unless the stones were assessed */
    sp_group *doubtful;
    size_t doubtful_count;
    const sp_move *finishing_moves;
    size_t finishing_move_count;
    sp_points open;   /* where points are still to be played for */
    int swing;        /* half-points by which play there could move the margin */
    bool abandoned;   /* play stopped long before the end, so `result` is only how the board stands */
    sp_ending ending; /* what was counted: after the finishing moves */
    sp_counts counts;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_score;

/* Replays the game. An illegal game is an answer. Fails as sp_terms_of does. */
SP_API SP_MUST_USE bool sp_referee_validate(sp_validation *out, sp_arena *arena, const sp_query *query,
                                            sp_error *err);

/* Replays the game, settles the dead stones, finishes the board where due, and counts.
 * Also fails with SP_E_BAD_DEAD, and with SP_E_ILLEGAL_MOVE, after which `out->replay` has the violation. */
SP_API SP_MUST_USE bool sp_referee_score(sp_score *out, sp_arena *arena, const sp_query *query,
                                         sp_error *err);

/* Whether scoring `query` may run the model or a search, which take milliseconds and not microseconds. */
SP_API bool sp_query_needs_reading(const sp_query *query);

/* Whether stones are no longer taken off unless both players agree: under Tromp-Taylor rules, and once a
 * resumption under AGA rules has opened with two more passes. */
SP_API bool sp_all_stones_live(const sp_state *state);

/* A sentence on what was wrong with the move. */
typedef struct sp_sentence {
    char text[160];
} sp_sentence;
SP_API sp_sentence sp_violation_message(const sp_violation *violation, const sp_board *board);

/* `given`, `record`, `detected`, `none`. */
SP_API const char *sp_dead_source_name(sp_dead_source source);
/* `group`, `remaining_move` and so on. */
SP_API const char *sp_doubt_code_name(sp_doubt_code code);

#endif
