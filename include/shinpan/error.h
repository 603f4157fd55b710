/* shinpan/error.h: why a call failed. A verdict, such as an illegal game, is an answer and not a failure. */
#ifndef SHINPAN_ERROR_H
#define SHINPAN_ERROR_H

#include "shinpan/base.h"

typedef enum sp_code {
    SP_OK,

    /* The input */
    SP_E_BAD_REQUEST,   /* malformed in a way that no code below names */
    SP_E_BAD_JSON,      /* not JSON */
    SP_E_UNKNOWN_FIELD, /* an unknown field, parameter or flag */
    SP_E_BAD_VALUE,     /* a known field with a value that it cannot take */
    SP_E_BAD_POINT,     /* not a point, or not on this board */
    SP_E_UNKNOWN_RULES,
    SP_E_BAD_SETUP,  /* a starting position or handicap that cannot be */
    SP_E_BAD_DEAD,   /* a dead list that names an empty point */
    SP_E_BAD_RECORD, /* a record file that cannot be read */
    SP_E_BAD_CHARSET,
    SP_E_SEVERAL_GAMES,
    SP_E_ILLEGAL_MOVE, /* where a legal game is needed */
    SP_E_TOO_LARGE,    /* too many bytes */
    SP_E_LIMIT,        /* past any other stated limit */

    /* The caller and the stored data */
    SP_E_UNAUTHORIZED,
    SP_E_FORBIDDEN,
    SP_E_NOT_FOUND,
    SP_E_METHOD_NOT_ALLOWED,
    SP_E_NOT_ACCEPTABLE,
    SP_E_UNSUPPORTED_ENCODING,
    SP_E_STALE,       /* the game has moved on since the caller saw it */
    SP_E_WRONG_PHASE, /* a command that the game's phase does not allow */
    SP_E_SUPERSEDED,  /* the ruling already has a correction */
    SP_E_CONFLICT,    /* any other clash with what is stored */
    SP_E_IDEMPOTENCY_MISMATCH,
    SP_E_NOT_VERIFIED, /* a receipt, log or store fails its check */
    SP_E_RATE_LIMITED,

    /* The system */
    SP_E_BUSY,
    SP_E_STORE_UNAVAILABLE,
    SP_E_STORE_FULL,
    SP_E_NO_MEMORY,
    SP_E_SYSTEM,
} sp_code;

/* Lives on the caller's stack. The places are 0 or empty where they do not apply. */
typedef struct sp_error {
    sp_code code;
    char message[384]; /* says what to change; may quote the input, so it need not be valid UTF-8 */
    char pointer[96];  /* JSON pointer */
    int line;
    int move_number;
} sp_error;

/* Sets the code and message, and clears the places. */
SP_API void sp_error_set(sp_error *err, sp_code code, const char *format, ...) SP_PRINTF(3, 4);

/* The same as an expression that is false, for `return sp_fail(...)`. */
#define sp_fail(err, ...) (sp_error_set((err), __VA_ARGS__), false)
#define sp_fail_memory(err) sp_fail((err), SP_E_NO_MEMORY, "out of memory")

#endif
