/* shinpan/error.h: why a call failed. A verdict, such as an illegal game, is an answer and not a failure. */
#ifndef SHINPAN_ERROR_H
#define SHINPAN_ERROR_H

#include "shinpan/base.h"

/* A code keeps its number for good, and later versions may add others. Numbers from SP_E_CALLER on are left
 * to the programs that use the library. */
typedef enum sp_code {
    SP_OK = 0,
    SP_E_NO_MEMORY = 1,
    SP_E_BAD_VALUE = 2,  /* a field with a value that it cannot take */
    SP_E_BAD_DEAD = 3,   /* a dead list that names an empty point */
    SP_E_BAD_SETUP = 4,  /* a starting position or handicap that cannot be */
    SP_E_BAD_RECORD = 5, /* a record file that cannot be read */
    SP_E_BAD_CHARSET = 6,
    SP_E_SEVERAL_GAMES = 7,
    SP_E_ILLEGAL_MOVE = 8, /* where a legal game is needed */
    SP_E_TOO_LARGE = 9,    /* too many bytes */
    SP_E_LIMIT = 10,       /* past any other stated limit */
    SP_E_CALLER = 100,
} sp_code;

/* Lives on the caller's stack. The places are 0 or empty where they do not apply. */
typedef struct sp_error {
    sp_code code;
    char message[384]; /* says what to change; may quote the input, so it need not be valid UTF-8 */
    char pointer[96];  /* JSON pointer */
    int line;
    int move_number;
    sp_spare spare1, spare2, spare3, spare4;
} sp_error;

/* Sets the code and message, and clears the places. */
SP_API void sp_error_set(sp_error *err, sp_code code, const char *format, ...) SP_PRINTF(3, 4);

/* The same as an expression that is false, for `return sp_fail(...)`. */
#define sp_fail(err, ...) (sp_error_set((err), __VA_ARGS__), false)
#define sp_fail_memory(err) sp_fail((err), SP_E_NO_MEMORY, "out of memory")

#endif
