/* The facts of a stored game, and the bytes that they are stored as. */
#ifndef SP_MATCH_EVENT_H
#define SP_MATCH_EVENT_H

#include "match/timing.h"
#include "shinpan/buffer.h"
#include "shinpan/ruling.h"

enum { SP_EVENT_ID_SIZE = 48 }; /* of a key's or a ruling's id, with its NUL */

/* These numbers are stored, so they can never change. */
typedef enum sp_authority {
    SP_AS_SEAT,    /* a player's own token */
    SP_AS_HOST,    /* the key that created the game */
    SP_AS_REFEREE, /* a key that may overrule the players */
    SP_AS_SERVICE, /* the server itself */
} sp_authority;

/* Who caused an event. It never holds a player's name, so that names can be erased. */
typedef struct sp_actor {
    sp_authority authority;
    sp_color color;             /* the seat, or the one that a key acts for; SP_EMPTY if none */
    char key[SP_EVENT_ID_SIZE]; /* the key's public id, 16 hex digits; else empty */
} sp_actor;

/* What a stored game is played under besides the rules of Go. Zeroed is no limit of any kind. */
typedef struct sp_conditions {
    sp_time_control control;
    int64_t start_time, marking_time; /* milliseconds */
    bool estimates;                   /* the seats may ask for them during play */
} sp_conditions;

/* What a game starts from. */
typedef struct sp_opening {
    sp_terms terms;
    const sp_move *moves; /* of an imported record, each with its colour */
    int move_count;
    sp_conditions conditions;
} sp_opening;

typedef enum sp_event_type {
    SP_EVENT_CREATED,
    SP_EVENT_MOVED,
    SP_EVENT_UNDO_REQUESTED,
    SP_EVENT_UNDO_DECLINED, /* by the opponent, or withdrawn by the player who asked */
    SP_EVENT_UNDONE,
    SP_EVENT_STOPPED, /* marking starts, with these stones */
    SP_EVENT_MARKED,
    SP_EVENT_ACCEPTED,
    SP_EVENT_UNSETTLED, /* the service was asked to rule, and is not certain of these stones or points */
    SP_EVENT_RESUMED,
    SP_EVENT_NO_RESULT_OFFERED,
    SP_EVENT_FINISHED,
    SP_EVENT_CORRECTED, /* the ruling has been superseded */
    SP_EVENT_PAUSED,
    SP_EVENT_UNPAUSED,
} sp_event_type;

/* The members of sp_event that a type uses, beyond those that all have. */
typedef enum sp_event_part {
    SP_PART_OPENING = 1,
    SP_PART_POINT = 2,
    SP_PART_MOVE_NUMBER = 4,
    SP_PART_POINTS = 8,
    SP_PART_TO_PLAY = 16,
    SP_PART_ENDING = 32, /* `outcome`, `ruling` and `is_aborted` */
} sp_event_part;

typedef struct sp_event {
    sp_event_type type;
    int64_t at; /* milliseconds since 1970 */
    sp_actor actor;
    /* What holds after it. Events of version 1 have neither. */
    bool is_version_1;
    unsigned waiting; /* as in sp_standing */
    sp_clocks clocks;
    const sp_opening *opening;
    sp_point point;  /* played by the actor's colour */
    int move_number; /* of that move, or the one that an undo goes back to */
    sp_points points;
    sp_color to_play;
    sp_outcome outcome;
    char ruling[SP_EVENT_ID_SIZE];
    bool is_aborted; /* the game has no result and no ruling */
} sp_event;

/* The time and clocks of a game's first event. A move stores only how its own differ. */
typedef struct sp_game_origin {
    int64_t at;
    sp_clocks clocks;
} sp_game_origin;

/* `created`, `undo_requested` and so on. These names are stored, so they can never change. */
const char *sp_event_name(sp_event_type type);
/* `seat`, `host`, `referee` or `service`; stored too. */
const char *sp_authority_name(sp_authority authority);
bool sp_event_has(const sp_event *event, sp_event_part part);

/* Appends the bytes of the latest version of the encoding. */
void sp_event_encode(sp_buf *out, const sp_event *event, const sp_game_origin *origin);
/* Reads every version that was ever written. An opening lives in `arena`. With no `origin`, a move fails.
 * Fails with SP_E_SYSTEM on any other bytes, or for lack of memory. */
SP_MUST_USE bool sp_event_decode(sp_event *out, sp_arena *arena, sp_text bytes, const sp_game_origin *origin,
                                 sp_error *err);
/* An empty board of the game's size and its origin, from the first 128 bytes of its first event. Fails in the
 * same way. */
SP_MUST_USE bool sp_event_decode_start(sp_board *board, sp_game_origin *origin, sp_text bytes, sp_error *err);

#endif
