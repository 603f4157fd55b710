#include "match/deciding.h"

sp_event *sp_emit(const sp_deciding *task, sp_event_type type)
{
    sp_event *event = &task->decision->events[task->decision->event_count++];
    *event = (sp_event){.type = type, .at = task->action->at, .actor = task->action->actor};
    return event;
}

bool sp_refuse_in_phase(const sp_deciding *task, const char *deed)
{
    static const char *const STANDINGS[] = {
        [SP_PHASE_PLACING] = "Black is still placing the handicap stones",
        [SP_PHASE_PLAYING] = "play has not stopped; two passes stop it",
        [SP_PHASE_MARKING] = "play has stopped for marking; resume it first",
        [SP_PHASE_FINISHED] = "the game is finished",
    };
    return sp_fail(task->err, SP_E_WRONG_PHASE, "cannot %s: %s", deed, STANDINGS[task->match->phase]);
}
