/* shinpan/rules.h: rule sets as independent options, and results. Scores are integers, in half-points. */
#ifndef SHINPAN_RULES_H
#define SHINPAN_RULES_H

#include "shinpan/board.h"

typedef enum sp_scoring { SP_SCORING_AREA, SP_SCORING_TERRITORY, SP_SCORING_CAPTURE } sp_scoring;
typedef enum sp_ko { SP_KO_SIMPLE, SP_KO_POSITIONAL, SP_KO_SITUATIONAL, SP_KO_NATURAL_SITUATIONAL } sp_ko;

/* What White gets in the area count for Black's n handicap stones. */
typedef enum sp_compensation { SP_COMPENSATE_NONE, SP_COMPENSATE_N, SP_COMPENSATE_N_LESS_1 } sp_compensation;

/* How a disagreement about life is settled once play has stopped. */
typedef enum sp_life_test {
    SP_LIFE_PLAY_ON,      /* by playing it out */
    SP_LIFE_HYPOTHETICAL, /* by local play that costs nothing; bent four is dead (Korean) */
    SP_LIFE_PASS_FOR_KO,  /* the same, and a ko is retaken only after a pass for it (Japanese) */
    SP_LIFE_ALL_ALIVE,    /* every stone left on the board counts (Tromp-Taylor) */
} sp_life_test;

/* Who moves first when a stopped game is resumed. */
typedef enum sp_resumption {
    SP_RESUME_IN_TURN,  /* the opponent of the last to pass */
    SP_RESUME_OPPONENT, /* the opponent of the player who asks to resume */
    SP_RESUME_CLAIMANT, /* the player who calls the stones dead */
} sp_resumption;

typedef enum sp_penalty { SP_PENALTY_FORFEIT, SP_PENALTY_PASS } sp_penalty;

typedef struct sp_rules {
    const char *preset;   /* the row that this started from; a static string */
    const char *sgf_name; /* that row's spelling in SGF's RU */
    sp_scoring scoring;
    sp_ko ko;
    bool suicide;
    bool seki_territory;
    sp_compensation handicap_compensation;
    bool pass_stones;
    sp_life_test life_test;
    sp_resumption resumption;
    sp_penalty illegal_move_penalty;
    bool cycle_voids; /* a game that stops in a long cycle has no result */
    bool black_wins_ties;
    int even_komi, handicap_komi;
    sp_spare spare1, spare2, spare3, spare4;
} sp_rules;

/* The presets in a fixed order; NULL past the last. */
SP_API const sp_rules *sp_rules_preset(size_t index);
/* The preset with this name or common alias (`jp`, `New Zealand`, `GOE`), whatever its letter case, spaces
 * and hyphens; or NULL. */
SP_API const sp_rules *sp_rules_find(sp_text name);
/* The rules of a request that names none. */
SP_API const sp_rules *sp_rules_default(void);
/* The likeliest rules of a record that names none. */
SP_API const sp_rules *sp_rules_for_komi(int komi);
/* The komi of a game that states none. */
SP_API int sp_rules_komi(const sp_rules *rules, int handicap);

/* An option that a caller may override. Its values are numbered as in the field's enum. */
typedef struct sp_rule_option {
    const char *name;
    const char *values[5]; /* NULL after the last; `false` and `true` for a flag */
    bool is_flag;
} sp_rule_option;

/* The options in a fixed order; NULL past the last. */
SP_API const sp_rule_option *sp_rules_option(size_t index);
SP_API int sp_rules_get(const sp_rules *rules, size_t option);
SP_API void sp_rules_set(sp_rules *rules, size_t option, int value);

typedef enum sp_reason {
    SP_REASON_UNKNOWN, /* nothing is stated, or only the winner */
    SP_REASON_COUNT,
    SP_REASON_CAPTURE,
    SP_REASON_RESIGNATION,
    SP_REASON_TIME,
    SP_REASON_FORFEIT,
    SP_REASON_ILLEGAL_MOVE,
    SP_REASON_NO_RESULT,
    SP_REASON_BOTH_LOSE,
    SP_REASON_BOTH_WIN,
    SP_REASON_PLAY_ON,
    SP_REASON_DRAW, /* as reported; a counted draw is SP_REASON_COUNT */
    SP_REASON_BOTH_ABSENT,
    SP_REASON_WITHDRAWN,
} sp_reason;

enum { SP_MARGIN_UNKNOWN = -1 }; /* in a reported count that says only who won */

/* Zeroed is "no result stated". */
typedef struct sp_result {
    sp_reason reason;
    sp_color winner; /* SP_EMPTY if nobody */
    int margin;      /* half-points, or SP_MARGIN_UNKNOWN; only for SP_REASON_COUNT */
} sp_result;

/* Whether it says anything: a reason, or only a winner as in `B+`. */
SP_API bool sp_result_is_stated(sp_result result);
/* Whether it is a count that says by how much. */
SP_API bool sp_result_has_margin(sp_result result);
/* The counted result in which Black is ahead by `lead` half-points. */
SP_API sp_result sp_result_of_lead(int lead);
/* The same where `rules` may give Black a tie. That is a win by a margin of 0, spelt `B+`. */
SP_API sp_result sp_result_under(const sp_rules *rules, int lead);
/* Black's lead in half-points. */
SP_API int sp_result_lead(sp_result result);
/* SGF spelling: `B+3.5`, `0`, `W+R`, `B+`, `Void`, `?`. */
SP_API sp_name sp_result_name(sp_result result);
/* `count`, `resignation` and so on. */
SP_API const char *sp_reason_name(sp_reason reason);
SP_API SP_MUST_USE bool sp_reason_parse(sp_reason *out, sp_text text);

/* Half-points as a decimal number: `7.5`, `-3`. */
SP_API sp_name sp_half_points_name(int half_points);

#endif
