/* A JSON body: a game, a case, a batch or an OGS record. Its length picks the task and the format. */
#include "fuzz/answers.h"

static void try_input(sp_text input, sp_arena *arena)
{
    enum { MOST_GAMES = 4 };
    sp_task task = (sp_task)(input.length % 3);
    sp_format format = input.length % 16 <= SP_FORMAT_SGF ? (sp_format)(input.length % 16) : SP_FORMAT_JSON;
    sp_input request = {.body = input}, *games;
    answer_request(&request, task, format, arena);
    size_t count = 0;
    sp_error err;
    if (!sp_batch_split(&games, &count, arena, &request, MOST_GAMES, &err))
        require_clear_refusal(&err);
    else
        for (size_t i = 0; i < count; i++)
            if (games[i].body.length != input.length)
                answer_request(&games[i], task, format, arena);
}
