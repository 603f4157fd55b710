/* shinpan/record.h: what an input claims about a game. Every reader yields one; nothing in it is judged. */
#ifndef SHINPAN_RECORD_H
#define SHINPAN_RECORD_H

#include "shinpan/error.h"
#include "shinpan/rules.h"

typedef struct sp_move {
    sp_point point;          /* may be SP_PASS or SP_OFF_BOARD */
    uint8_t color;           /* sp_color; in a record, SP_EMPTY means whoever's turn it is */
    bool after_omitted_pass; /* a file left out the opponent's pass before this move */
} sp_move;

/* A stone that was put on the board or taken off it by hand, between two moves. */
typedef struct sp_edit {
    int after_move; /* from 1 */
    sp_point point; /* on the board */
    uint8_t color;  /* SP_EMPTY takes a stone off, but not as a prisoner */
} sp_edit;

/* In the order of their moves. Zeroed is empty. Lives in an arena. */
typedef struct sp_edits {
    sp_edit *items;
    size_t count;
} sp_edits;

enum { SP_MAX_EDITS = 10000 };

/* The field that a warning is about, if the caller can settle the matter by stating it. */
typedef enum sp_topic { SP_ABOUT_OTHER, SP_ABOUT_KOMI, SP_ABOUT_RULES } sp_topic;

typedef struct sp_warning {
    const char *code; /* stable, snake_case */
    const char *message;
    sp_points points;
    /* `message` less the file's own text, which may name a person; NULL if it has none. */
    const char *unquoted;
    sp_topic about;
    sp_spare spare1, spare2;
} sp_warning;

/* Zeroed is empty. Lives in an arena. */
typedef struct sp_warnings {
    sp_warning *items;
    size_t count;
} sp_warnings;

/* UTF-8 strings, NULL where unknown. */
typedef struct sp_player {
    const char *name, *id, *rank;
} sp_player;

typedef enum sp_placement {
    SP_PLACE_FIXED,     /* on the traditional points, unless the record has stones of its own */
    SP_PLACE_FIXED_GTP, /* the same with the third stone top left, as in GTP, GIB and NGF */
    SP_PLACE_FREE,      /* the first `handicap` moves are Black's stones */
    SP_PLACE_FIXED_FOX, /* as in GTP, but six and seven stones use the top and bottom sides */
} sp_placement;

/* The mover's clock after a move. */
typedef struct sp_time_left {
    int64_t ms; /* negative if unknown */
    int count;  /* periods or stones left in overtime, or 0 */
} sp_time_left;

/* Leave unstated what the input does not state: sp_terms_of applies the defaults, after any overrides. */
typedef struct sp_record {
    bool from_file;   /* a default then earns a warning */
    sp_board board;   /* the size, and the stones before the first move */
    bool is_position; /* `board` is from play, not just a setup, so prisoners may have been taken */
    bool has_rules, has_komi, has_captures, has_dead;
    sp_rules rules;
    int komi; /* half-points */
    /* What the reader could not settle, and so may be doubted. */
    bool has_other_komi;    /* the file could as fairly mean `other_komi` */
    bool has_unread_result; /* it records a result, of which not even the winner could be read */
    bool rules_are_chosen;  /* by the caller, over a file; their komi is then no assumption */
    bool has_defaults; /* where they are not stated, `rules` and `komi` hold what an earlier ruling assumed */
    bool has_options;  /* without `has_rules`: `rules` are an assumed preset with the caller's options */
    bool has_scoring;  /* one of those options is `scoring` */
    int other_komi;
    int handicap;
    sp_placement placement;
    sp_color to_play;              /* SP_EMPTY if unstated */
    int captures[SP_COLORS];       /* stones taken by each colour before `moves` */
    int penalty_points[SP_COLORS]; /* half-points that a referee takes from each side */
    sp_move *moves;
    size_t move_count;
    sp_edits edits;
    /* The record's own marks. With `has_dead`, a stone of the last position is dead if it stands on `dead` or
     * on the other colour's `territory`. */
    sp_points dead, territory[SP_COLORS];
    sp_result result;
    sp_player players[SP_COLORS];
    const char *event, *date; /* UTF-8, or NULL */
    /* The clocks, which only the SGF writer uses. */
    bool has_time;
    int64_t main_time_ms;
    const char *overtime;          /* in words, or NULL */
    const sp_time_left *time_left; /* from move 1; there may be more or fewer than moves */
    size_t time_left_count;
    sp_warnings warnings;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_record;

/* A record of an empty board that states nothing else. Both sides must be 1 to SP_MAX_SIZE. */
SP_API void sp_record_init(sp_record *record, int width, int height);
/* Appends a move. Fails with SP_E_LIMIT past SP_MAX_MOVES. `moves` must have come from this call alone. */
SP_API SP_MUST_USE bool sp_record_add_move(sp_record *record, sp_arena *arena, sp_move move, sp_error *err);

/* Appends an edit after the moves so far, of which there must be one. Fails with SP_E_LIMIT past
 * SP_MAX_EDITS. */
SP_API SP_MUST_USE bool sp_record_add_edit(sp_record *record, sp_arena *arena, sp_point point, sp_color color,
                                           sp_error *err);
/* The rules that `record` names, or else the likeliest for it. */
SP_API sp_rules sp_record_rules(const sp_record *record);
/* Each states the caller's choice, and forgets what a reader assumed or doubted about it. */
SP_API void sp_record_choose_komi(sp_record *record, int komi);
SP_API void sp_record_choose_rules(sp_record *record, const sp_rules *rules);

/* What a game is played under and starts from, with nothing left unstated. */
typedef struct sp_terms {
    sp_rules rules;
    int komi; /* half-points */
    int handicap;
    int stones_to_place; /* the first so many moves are Black's free handicap stones */
    sp_board board;      /* with any fixed handicap stones */
    sp_color to_play;
    int captures[SP_COLORS];
    int penalty_points[SP_COLORS];
    bool captures_unknown; /* a position from play that came without its prisoners */
    sp_edits edits;        /* a game makes each by itself, as soon as its move has been played */
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_terms;

/* Applies the defaults to `record`, adding a warning for each that a file leaves to them.
 * Fails with SP_E_BAD_SETUP: no board, an edit off it, a chain with no liberty, or no room for the handicap.
 */
SP_API SP_MUST_USE bool sp_terms_of(sp_terms *out, sp_warnings *warnings, sp_arena *arena,
                                    const sp_record *record, sp_error *err);

/* The reverse, for writing a game out: states in `record` all that makes sp_terms_of give `terms` again. */
SP_API void sp_record_state_terms(sp_record *record, const sp_terms *terms);

/* The points of a fixed handicap. False if this board has none for that many stones. */
SP_API SP_MUST_USE bool sp_handicap_points(sp_points *out, const sp_board *board, int stones,
                                           sp_placement placement);

#endif
