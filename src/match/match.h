/* A stored game: the state that its events fold to. Folding only records and never judges, so that a change
 * to the rules' code cannot change a past game. */
#ifndef SP_MATCH_MATCH_H
#define SP_MATCH_MATCH_H

#include "base/codes.h"
#include "match/event.h"

/* What keeps a player from stalling, or from filling the store. */
enum {
    SP_RESUMPTIONS_EACH = 3,   /* in a game */
    SP_MARKINGS_EACH = 100,    /* each time that play stops */
    SP_UNDO_REQUESTS_EACH = 3, /* between two moves */
    SP_MAX_EVENTS = 50000,     /* past these a game can only be ended */
    SP_MAX_RESUMPTIONS = 2 * SP_RESUMPTIONS_EACH,
};

typedef enum sp_phase { SP_PHASE_PLACING, SP_PHASE_PLAYING, SP_PHASE_MARKING, SP_PHASE_FINISHED } sp_phase;

typedef struct sp_resumed {
    int move_count;
    sp_color asker, first_mover;
    bool after_adjudication;
} sp_resumed;

/* What was said since the last move or undo. */
typedef struct sp_talk {
    sp_color undo_asker; /* SP_EMPTY if no request is open */
    int undo_to;
    int undo_requests[SP_COLORS];
    bool offers_no_result[SP_COLORS];
} sp_talk;

/* What was said since play stopped. */
typedef struct sp_marking {
    sp_points dead, first_dead;     /* as they stand, and as marking began */
    sp_dead_list claims[SP_COLORS]; /* what each player last marked or accepted */
    int markings[SP_COLORS];
    bool accepted[SP_COLORS];
    bool needs_referee; /* the service could not rule on the marks as they stand, and play did not resume */
} sp_marking;

/* What a command can be about. A command is stale only if its concern has changed since the version it names.
 */
typedef enum sp_concern {
    SP_ON_NOTHING,
    SP_ON_POSITION, /* the moves, and whether play has stopped */
    SP_ON_UNDO,     /* that, and the answers to requests to undo */
    SP_ON_MARKS,    /* the position, and the list of dead stones */
    SP_ON_PAUSE,
    SP_CONCERNS,
} sp_concern;

typedef struct sp_match {
    sp_arena *arena;
    int version; /* how many events it holds; the rest is valid from 1 */
    sp_game_origin origin;
    int64_t updated_at;
    sp_phase phase;
    sp_game *game;
    const sp_state *state; /* of `game`; for the side to move, ask sp_match_to_play */
    sp_talk talk;
    sp_marking marking;
    sp_points unsettled; /* what the service last could not rule on, until play stops again */
    sp_resumed resumptions[SP_MAX_RESUMPTIONS];
    int resumption_count;
    sp_event finish; /* the event that finished the game, with the ending of its last correction */
    int changed_at[SP_CONCERNS]; /* versions */
    sp_conditions conditions;
    bool has_started, is_paused;
    sp_clocks clocks; /* as of the last event */
    /* Under a time control, the mover's clock after each of the first `timed_moves` moves. Its `main` is
     * negative for an imported move. */
    sp_clock *clock_after;
    int timed_moves, clock_room;
} sp_match;

/* Where a game stands, as far as lists and clocks care. */
typedef struct sp_standing {
    sp_phase phase;
    sp_color to_play;
    unsigned waiting; /* the sum of the colours that have to move, or to answer an undo or the marks */
    bool needs_referee, has_started, is_paused;
} sp_standing;

/* A match with no events, whose memory comes from `arena`. */
sp_match sp_match_empty(sp_arena *arena);

/* Records the next event. Fails with SP_E_SYSTEM on one that cannot follow, or for lack of memory; the match
 * is then of no further use. */
SP_MUST_USE bool sp_match_apply(sp_match *match, const sp_event *event, sp_error *err);
/* The same from the stored bytes of the next events. */
SP_MUST_USE bool sp_match_apply_stored(sp_match *match, const sp_text *events, size_t count, sp_error *err);
/* Gives the match a game that has had the moves of `opening`, in its arena. Fails only for lack of memory. */
SP_MUST_USE bool sp_match_set_game(sp_match *match, const sp_opening *opening, sp_error *err);

sp_standing sp_match_standing(const sp_match *match);
/* The same after `events`, which are not applied. */
sp_standing sp_match_foresee(const sp_match *match, const sp_event *events, size_t count);

/* Whose move it is. After a resumption this need not be whose turn it was. */
sp_color sp_match_to_play(const sp_match *match);
/* The resumption that the next move is the first of, or NULL. */
const sp_resumed *sp_match_just_resumed(const sp_match *match);
/* How many more times `color` may have play resumed; SP_EMPTY stands for a key that acts for neither. */
int sp_match_resumptions_left(const sp_match *match, sp_color color);

/* The game as a question for the referee. It points into the match. */
sp_query sp_match_query(const sp_match *match);
/* The count under the marks as they stand. */
SP_MUST_USE bool sp_match_score(sp_score *out, const sp_match *match, sp_arena *arena, sp_error *err);

/* `placing`, `playing`, `marking` and `finished`, with NULL after the last. */
extern const char *const sp_phase_names[];

#endif
