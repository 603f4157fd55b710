#include "wire/write/problem.h"

#include <assert.h>
#include <stdio.h>

#include "base/exit.h"
#include "json/put.h"

static const sp_problem PROBLEMS[] = {
    [SP_OK] = {"ok", "No problem", 200, SP_EXIT_FINE},

    [SP_E_BAD_REQUEST] = {"bad_request", "Malformed request", 400, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_JSON] = {"bad_json", "Malformed JSON", 400, SP_EXIT_BAD_INPUT},
    [SP_E_UNKNOWN_FIELD] = {"unknown_field", "Unknown field", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_VALUE] = {"bad_value", "Bad value", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_POINT] = {"bad_point", "Bad point", 422, SP_EXIT_BAD_INPUT},
    [SP_E_UNKNOWN_RULES] = {"unknown_rules", "Unknown rules", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_SETUP] = {"bad_setup", "Impossible starting position", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_DEAD] = {"bad_dead", "Bad list of dead stones", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_RECORD] = {"bad_record", "Unreadable record", 422, SP_EXIT_BAD_INPUT},
    [SP_E_BAD_CHARSET] = {"bad_charset", "Unknown character set", 422, SP_EXIT_BAD_INPUT},
    [SP_E_SEVERAL_GAMES] = {"several_games", "Several games", 422, SP_EXIT_BAD_INPUT},
    [SP_E_ILLEGAL_MOVE] = {"illegal_move", "Illegal move", 422, SP_EXIT_NEGATIVE},
    [SP_E_TOO_LARGE] = {"too_large", "Too large", 413, SP_EXIT_BAD_INPUT},
    [SP_E_LIMIT] = {"limit_exceeded", "Past a limit", 422, SP_EXIT_BAD_INPUT},

    [SP_E_UNAUTHORIZED] = {"unauthorized", "No valid key", 401, SP_EXIT_BAD_INPUT},
    [SP_E_FORBIDDEN] = {"forbidden", "Not allowed", 403, SP_EXIT_BAD_INPUT},
    [SP_E_NOT_FOUND] = {"not_found", "Not found", 404, SP_EXIT_BAD_INPUT},
    [SP_E_METHOD_NOT_ALLOWED] = {"method_not_allowed", "Method not allowed", 405, SP_EXIT_BAD_INPUT},
    [SP_E_NOT_ACCEPTABLE] = {"not_acceptable", "No such format", 406, SP_EXIT_BAD_INPUT},
    [SP_E_UNSUPPORTED_ENCODING] = {"unsupported_encoding", "Unsupported encoding", 415, SP_EXIT_BAD_INPUT},
    [SP_E_STALE] = {"stale", "The game has moved on", 409, SP_EXIT_BAD_INPUT},
    [SP_E_WRONG_PHASE] = {"wrong_phase", "Not in this phase", 409, SP_EXIT_BAD_INPUT},
    [SP_E_SUPERSEDED] = {"superseded", "Already corrected", 409, SP_EXIT_BAD_INPUT},
    [SP_E_CONFLICT] = {"conflict", "Conflict", 409, SP_EXIT_BAD_INPUT},
    [SP_E_IDEMPOTENCY_MISMATCH] = {"idempotency_mismatch", "Idempotency key reused", 422, SP_EXIT_BAD_INPUT},
    [SP_E_NOT_VERIFIED] = {"not_verified", "Verification failed", 422, SP_EXIT_NEGATIVE},
    [SP_E_RATE_LIMITED] = {"rate_limited", "Too many requests", 429, SP_EXIT_FAULT},

    [SP_E_BUSY] = {"busy", "Busy", 503, SP_EXIT_FAULT},
    [SP_E_STORE_UNAVAILABLE] = {"store_unavailable", "The database is unavailable", 503, SP_EXIT_FAULT},
    [SP_E_STORE_FULL] = {"store_full", "The disk is full", 507, SP_EXIT_FAULT},
    [SP_E_NO_MEMORY] = {"no_memory", "Out of memory", 500, SP_EXIT_FAULT},
    [SP_E_SYSTEM] = {"system", "System fault", 500, SP_EXIT_FAULT},
};

const sp_problem *sp_problem_of(sp_code code)
{
    assert(code < SP_COUNT(PROBLEMS) && PROBLEMS[code].name);
    return &PROBLEMS[code];
}

void sp_put_problem_members(sp_buf *out, const sp_error *err)
{
    const sp_problem *problem = sp_problem_of(err->code);
    char type[64];
    snprintf(type, sizeof type, "urn:shinpan:problem:%s", problem->name);
    sp_put_string(out, "type", type);
    sp_put_string(out, "title", problem->title);
    sp_put_int(out, "status", problem->http_status);
    sp_put_string(out, "code", problem->name);
    sp_put_string(out, "detail", err->message);
    if (err->pointer[0])
        sp_put_string(out, "pointer", err->pointer);
    if (err->move_number)
        sp_put_int(out, "move_number", err->move_number);
    if (err->line)
        sp_put_int(out, "line", err->line);
}
