/* What the npm package calls (tools/npm/shinpan.js): the stateless routes, without HTTP.
 *
 * A call is `reserve`, which gives room for the game and its options, and then one of the tasks. Each task
 * returns the reply, which lasts until the next call. */
#include <string.h>

#include "base/codes.h"
#include "wasm/linkage.h"
#include "wire/answer.h"

typedef enum reply_kind { REPLY_JSON, REPLY_TEXT, REPLY_PROBLEM } reply_kind;

/* shinpan.js reads the first three words. */
typedef struct reply {
    reply_kind kind;
    sp_buf body;
} reply;

/* An instance of the module has one thread, and so one call at a time. */
static sp_arena *arena;
static sp_text game, options;
static sp_answer answer;
static reply last;

/* Room for the game's bytes and, straight after them, the options: a JSON object of strings. NULL if they are
 * too long or memory has run out, which the task then reports. */
SP_EXPORT(reserve) char *sp_wasm_reserve(size_t game_length, size_t options_length);
char *sp_wasm_reserve(size_t game_length, size_t options_length)
{
    sp_buf_free(&last.body);
    if (arena)
        sp_arena_reset(arena);
    else
        arena = sp_arena_new(SP_ARENA_LIMIT);
    bool fits = arena && game_length <= SP_MAX_BODY && options_length <= SP_MAX_BODY;
    char *room = fits ? sp_arena_reserve(arena, game_length + options_length, 1) : NULL;
    game = (sp_text){room, game_length};
    options = (sp_text){room ? room + game_length : NULL, options_length};
    return room;
}

static bool check_room(sp_error *err)
{
    if (game.length > SP_MAX_BODY || options.length > SP_MAX_BODY)
        return sp_fail(err, SP_E_TOO_LARGE, "a game may have at most %d MiB", SP_MAX_BODY >> 20);
    return game.data || sp_fail_memory(err);
}

static bool read_format(sp_format *out, sp_json named, sp_task task, sp_error *err)
{
    const char *const offered[] = {[SP_FORMAT_JSON] = "json",
                                   [SP_FORMAT_TEXT] = "text",
                                   [SP_FORMAT_SVG] = "svg",
                                   [SP_FORMAT_SGF] = task == SP_TASK_ESTIMATE ? NULL : "sgf",
                                   NULL};
    int chosen = SP_FORMAT_JSON;
    if (!sp_json_choice(&chosen, named, offered, err)) {
        err->code = SP_E_NOT_ACCEPTABLE;
        return false;
    }
    *out = (sp_format)chosen;
    return true;
}

/* The options are a route's query parameters. */
static bool read_input(sp_input *out, sp_format *format, sp_task task, sp_error *err)
{
    sp_json all;
    if (!check_room(err) || !sp_json_parse(&all, arena, options, err))
        return false;
    sp_parameter *parameters = SP_NEW(arena, sp_parameter, sp_json_count(all) + 1);
    if (!parameters)
        return sp_fail_memory(err);
    *out = (sp_input){.body = game, .parameters = parameters};
    SP_EACH_ITEM (option, all)
        if (strcmp(sp_json_name(option), "format") != 0)
            parameters[out->parameter_count++] =
                (sp_parameter){sp_json_name(option), sp_json_text(option).data};
    return read_format(format, sp_json_member(all, "format"), task, err);
}

/* Its body is empty if there was no memory even for that. */
static const reply *problem(const sp_error *err)
{
    sp_buf_free(&last.body);
    sp_answer_write_problem(&last.body, &answer, err);
    if (last.body.failed)
        sp_buf_free(&last.body);
    last.kind = REPLY_PROBLEM;
    return &last;
}

static const reply *run(sp_task task)
{
    sp_input input;
    sp_format format;
    sp_error err;
    if (!read_input(&input, &format, task, &err) ||
        !sp_answer_game(&last.body, &answer, arena, task, &input, format, &err))
        return problem(&err);
    last.kind = format == SP_FORMAT_JSON ? REPLY_JSON : REPLY_TEXT;
    return &last;
}

#define TASK(name, task)                               \
    SP_EXPORT(name) const reply *sp_wasm_##name(void); \
    const reply *sp_wasm_##name(void)                  \
    {                                                  \
        return run(task);                              \
    }

TASK(validate, SP_TASK_VALIDATE)
TASK(score, SP_TASK_SCORE)
TASK(adjudicate, SP_TASK_ADJUDICATE)
TASK(estimate, SP_TASK_ESTIMATE)

/* The problem of an argument that has no bytes to send. In place of a game comes what is wrong with it. */
SP_EXPORT(refuse) const reply *sp_wasm_refuse(void);
const reply *sp_wasm_refuse(void)
{
    sp_error err;
    if (check_room(&err))
        sp_error_set(&err, SP_E_BAD_REQUEST, "%.*s", (int)game.length, game.data);
    return problem(&err);
}
