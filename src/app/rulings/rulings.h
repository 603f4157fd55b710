/* Reading stored rulings and the log. */
#ifndef SP_APP_RULINGS_RULINGS_H
#define SP_APP_RULINGS_RULINGS_H

#include "app/app.h"
#include "shinpan/record.h"

/* `id` may also be a sequence. Fails with SP_E_NOT_FOUND, also for a ruling that the caller may not see. */
SP_MUST_USE bool sp_rulings_read(sp_ruling_row *out, const sp_call *call, const char *id, sp_error *err);

/* Leaves out the rivals that the caller may not see. */
void sp_rulings_hide_rivals(sp_ruling_row *ruling, const sp_caller *caller);

/* The token that reads this ruling and its corrections, for a caller who may hand it out. */
SP_MUST_USE bool sp_rulings_share(sp_token *out, sp_id *shared, const sp_call *call, const char *id,
                                  sp_error *err);

/* The file that was ruled on. Fails with SP_E_NOT_FOUND also if there was none, or it has been erased. */
SP_MUST_USE bool sp_rulings_read_original(sp_text *out, const sp_call *call, const char *id, sp_error *err);

/* The game as it was signed, with the players, the outcome and the dead stones. */
SP_MUST_USE bool sp_rulings_record(sp_record *out, sp_arena *arena, const sp_ruling_row *ruling,
                                   sp_error *err);

/* A list is read a few rulings at a time, since one can be a hundred times the usual size. */
typedef struct sp_ruling_list sp_ruling_list;
struct sp_ruling_list {
    sp_filter filter; /* its `after` ends as the cursor of what follows, or 0 */
    bool is_log;      /* every ruling, with only its sequence and receipt */
    /* Takes each ruling, which lives for this call only. It may set `is_full`. */
    void (*take)(sp_ruling_list *list, const sp_ruling_row *ruling);
    void *context;
    bool is_full;
};

/* Of the rulings that the caller may see. */
SP_MUST_USE bool sp_rulings_list(sp_ruling_list *list, const sp_call *call, sp_error *err);

#endif
