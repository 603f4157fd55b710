/* The error codes of the program, which the library never gives. Callers know them only by their names in
 * wire/write/problem.c, so their numbers may change. */
#ifndef SP_BASE_CODES_H
#define SP_BASE_CODES_H

#include "shinpan/error.h"

#define SP_PROGRAM_CODE(number) ((sp_code)(SP_E_CALLER + (number)))

/* The request */
#define SP_E_BAD_REQUEST SP_PROGRAM_CODE(0)   /* malformed in a way that no other code names */
#define SP_E_BAD_JSON SP_PROGRAM_CODE(1)      /* not JSON */
#define SP_E_UNKNOWN_FIELD SP_PROGRAM_CODE(2) /* an unknown field, parameter or flag */
#define SP_E_BAD_POINT SP_PROGRAM_CODE(3)     /* not a point, or not on this board */
#define SP_E_UNKNOWN_RULES SP_PROGRAM_CODE(4)

/* The caller and the stored data */
#define SP_E_UNAUTHORIZED SP_PROGRAM_CODE(5)
#define SP_E_FORBIDDEN SP_PROGRAM_CODE(6)
#define SP_E_NOT_FOUND SP_PROGRAM_CODE(7)
#define SP_E_METHOD_NOT_ALLOWED SP_PROGRAM_CODE(8)
#define SP_E_NOT_ACCEPTABLE SP_PROGRAM_CODE(9)
#define SP_E_UNSUPPORTED_ENCODING SP_PROGRAM_CODE(10)
#define SP_E_STALE SP_PROGRAM_CODE(11)       /* the game has moved on since the caller saw it */
#define SP_E_WRONG_PHASE SP_PROGRAM_CODE(12) /* a command that the game's phase does not allow */
#define SP_E_SUPERSEDED SP_PROGRAM_CODE(13)  /* the ruling already has a correction */
#define SP_E_CONFLICT SP_PROGRAM_CODE(14)    /* any other clash with what is stored */
#define SP_E_IDEMPOTENCY_MISMATCH SP_PROGRAM_CODE(15)
#define SP_E_NOT_VERIFIED SP_PROGRAM_CODE(16) /* a receipt, log or store fails its check */
#define SP_E_RATE_LIMITED SP_PROGRAM_CODE(17)

/* The system */
#define SP_E_BUSY SP_PROGRAM_CODE(18)
#define SP_E_STORE_UNAVAILABLE SP_PROGRAM_CODE(19)
#define SP_E_STORE_FULL SP_PROGRAM_CODE(20)
#define SP_E_SYSTEM SP_PROGRAM_CODE(21)

#endif
