/* A request's target, then on later lines its Accept header and its body. */
#include <string.h>

#include "fuzz/answers.h"
#include "http/protocol/negotiate.h"
#include "http/protocol/target.h"

static void try_input(sp_text input, sp_arena *arena)
{
    char *rest = sp_arena_copy(arena, input);
    char *raw = sp_arena_copy(arena, sp_text_of(strsep(&rest, "\n")));
    const char *accept = strsep(&rest, "\n");
    sp_target target;
    sp_format format;
    sp_error err;
    if (!sp_target_read(&target, arena, raw, &err) ||
        !sp_negotiate(&format, SP_OFFER_DIAGRAMS, target.format, accept, &err)) {
        require_clear_refusal(&err);
        return;
    }
    sp_task task = strstr(target.path, "score")        ? SP_TASK_SCORE
                   : strstr(target.path, "adjudicate") ? SP_TASK_ADJUDICATE
                                                       : SP_TASK_VALIDATE;
    sp_input request = {
        .body = sp_text_of(rest), .parameters = target.parameters, .parameter_count = target.parameter_count};
    answer_request(&request, task, format, arena);
}
