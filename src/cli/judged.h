/* One game judged and written out, as the command line asks. */
#ifndef SP_CLI_JUDGED_H
#define SP_CLI_JUDGED_H

#include "cli/sources.h"
#include "wire/answer.h"

typedef struct sp_style {
    sp_task task;
    sp_format format;
    bool is_one_of_many;        /* text then names the game */
    bool is_brief;              /* text is one line, with no board */
    bool names_source;          /* JSON has a `source` member */
    sp_priority least_priority; /* a ruling with less is not printed */
} sp_style;

/* What a summary counts. */
typedef enum sp_finding {
    SP_FOUND_LEGAL,
    SP_FOUND_BLACK_WIN,
    SP_FOUND_WHITE_WIN,
    SP_FOUND_NO_WINNER,
    SP_FOUND_UNCERTAIN,
    SP_FOUND_AGREEMENT,
    SP_FOUND_OTHER_MARGIN,
    SP_FOUND_OTHER_WINNER,
    SP_FOUND_ILLEGAL,
    SP_FOUND_ERROR,
    SP_FOUND_NEED_OF_PERSON,
    SP_FINDINGS,
} sp_finding;

/* Starts zeroed, and may be used for one game after another. */
typedef struct sp_judged {
    sp_buf output;    /* for standard output */
    sp_buf complaint; /* for standard error */
    sp_buf referral;  /* a line for the list of games that need a person */
    bool found[SP_FINDINGS];
    sp_priority priority;
    int status;
} sp_judged;

/* Never fails: a game that cannot be judged is written as such. Resets `arena`. */
void sp_judge_game(sp_judged *out, sp_arena *arena, const sp_found_game *game, const sp_style *style);
void sp_judged_free(sp_judged *judged);

#endif
