#include "app/rulings/petition.h"

#include <stdio.h>
#include <string.h>

#include "app/players.h"
#include "app/rulings/rulings.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

enum { LONGEST_GROUNDS = 4096 };

static bool read_case(sp_petition *petition, const sp_record *base, sp_error *err)
{
    sp_input input = petition->input;
    input.base = base;
    petition->answer.task = SP_TASK_ADJUDICATE;
    return sp_case_read(&petition->answer.question, &petition->fields, petition->arena, &input,
                        SP_NAMES("reference", "supersedes", "grounds", "dry_run"), err);
}

static bool is_given(const sp_petition *petition, const char *name)
{
    return sp_json_is_given(sp_field(&petition->fields, name));
}

static bool read_appeal(sp_petition *petition, sp_error *err)
{
    const sp_fields *fields = &petition->fields;
    sp_json value;
    if (!is_given(petition, "supersedes") && !is_given(petition, "grounds"))
        return true;
    return sp_field_required(&value, fields, "supersedes", err) &&
           sp_json_string(&petition->supersedes, value, sizeof(sp_id) - 1, err) &&
           sp_field_required(&value, fields, "grounds", err) &&
           sp_json_string(&petition->grounds, value, LONGEST_GROUNDS, err) &&
           (sp_text_trim(sp_text_of(petition->grounds)).length ||
            sp_json_fail(err, SP_E_BAD_VALUE, value, "must say why the ruling is corrected"));
}

static bool check_role(const sp_petition *petition, sp_error *err)
{
    if (petition->is_dry_run)
        return sp_caller_require(petition->caller, SP_ROLES_KEYS, "try a ruling", err);
    return sp_caller_require(petition->caller, SP_ROLES_CREATE, "issue a ruling", err);
}

/* An appeal may leave the game out, and only the fields tell whether this is one. Until the appealed game has
 * been looked up the largest board stands in for it, so that any point can be read. */
bool sp_petition_read(sp_petition *petition, sp_error *err)
{
    sp_record stand_in;
    sp_record_init(&stand_in, SP_MAX_SIZE, SP_MAX_SIZE);
    const sp_fields *fields = &petition->fields;
    if (!read_case(petition, &stand_in, err) ||
        !sp_json_bool(&petition->is_dry_run, sp_field(fields, "dry_run"), err) ||
        !check_role(petition, err) ||
        (is_given(petition, "override") &&
         !sp_caller_require(petition->caller, SP_ROLES_OVERRIDE, "override the service", err)) ||
        !sp_json_string(&petition->reference, sp_field(fields, "reference"), SP_MAX_LABEL, err) ||
        !read_appeal(petition, err))
        return false;
    if (petition->is_dry_run)
        petition->retry = (sp_retry){0};
    if (!fields->from_base || petition->supersedes)
        return true;
    if (is_given(petition, "declared")) /* a no-show has no moves */
        return read_case(petition, NULL, err);
    return sp_fail(err, SP_E_BAD_RECORD,
                   "there is no game to rule on; send a record file, `moves`, a `board` or a `declared` end");
}

bool sp_petition_needs_look_up(const sp_petition *petition)
{
    return petition->retry.stated || petition->supersedes;
}

static bool take_earlier(sp_petition *petition, const sp_earlier *earlier, sp_error *err)
{
    petition->is_retry = earlier->found;
    if (!earlier->found)
        return true;
    if (!sp_store_read_ruling(&petition->ruling, sp_app_store(petition->app), petition->arena,
                              earlier->id.text, err))
        return false;
    petition->ruling.superseded_by = petition->ruling.current = (sp_id){{0}};
    return true;
}

/* A client may correct its own mistakes, but must not be able to undo a referee or the players. */
static bool check_standing(const sp_petition *petition, sp_error *err)
{
    const sp_particulars *appealed = &petition->appealed.particulars;
    bool is_callers_own =
        strcmp(appealed->issuer.text, petition->caller->id.text) == 0 && !appealed->game.text[0];
    return petition->is_dry_run || is_callers_own ||
           sp_caller_require(petition->caller, SP_ROLES_OVERRIDE,
                             "correct the ruling of a referee or of a stored game", err);
}

static bool look_up_appealed(sp_petition *petition, sp_error *err)
{
    sp_ruling_row row;
    if (!sp_rulings_read(&row, petition->app, petition->arena, petition->caller, petition->supersedes, err)) {
        snprintf(err->pointer, sizeof err->pointer, "/supersedes");
        return false;
    }
    if (!sp_payload_of_receipt(&petition->appealed, petition->arena, row.receipt, err))
        return false;
    /* A retry of this very appeal may be what superseded it, and only the commit can tell. */
    if (row.superseded_by.text[0] && !petition->is_dry_run && !petition->retry.stated)
        return sp_fail(err, SP_E_SUPERSEDED,
                       "ruling %s has already been superseded; appeal against the current one, %s",
                       row.id.text, row.current.text);
    return check_standing(petition, err);
}

bool sp_petition_look_up(sp_petition *petition, sp_error *err)
{
    sp_earlier earlier;
    return sp_store_find_earlier(&earlier, sp_app_store(petition->app), &petition->retry, err) &&
           take_earlier(petition, &earlier, err) &&
           (!petition->supersedes || look_up_appealed(petition, err));
}

/* An appeal with no game of its own asks the same question again, but for the fields that it gives. */
static bool read_over_appealed(sp_petition *petition, sp_error *err)
{
    const sp_case *old = &petition->appealed.question;
    sp_case *question = &petition->answer.question;
    if (!read_case(petition, &old->query.record, err))
        return false;
    bool same_position = !is_given(petition, "until");
    if (same_position && !is_given(petition, "dead") && !is_given(petition, "claims")) {
        question->query.dead_source = old->query.dead_source;
        question->query.dead = old->query.dead;
        memcpy(question->claims, old->claims, sizeof old->claims);
    }
    bool asks_for_count = is_given(petition, "dead") || is_given(petition, "claims");
    if (!is_given(petition, "declared") && !asks_for_count)
        question->declared = old->declared;
    if (!is_given(petition, "finish"))
        question->query.finish = old->query.finish;
    if (!question->has_penalty) {
        question->has_penalty = old->has_penalty;
        question->penalty = old->penalty;
    }
    return true;
}

static sp_particulars particulars_of(const sp_petition *petition)
{
    sp_particulars particulars = {
        .id = sp_id_new(), .owner = petition->caller->id, .reference = petition->reference};
    if (!petition->supersedes)
        return particulars;
    const sp_particulars *appealed = &petition->appealed.particulars;
    particulars.supersedes = appealed->id;
    particulars.owner = appealed->owner;
    particulars.reference = petition->reference ? petition->reference : appealed->reference;
    particulars.game = appealed->game;
    particulars.event_count = appealed->event_count;
    particulars.events_hash = appealed->events_hash;
    return particulars;
}

/* A reader's warning may quote a name from the file, as in RE[Lee won], and a report cannot be erased. */
static bool drop_quotations(sp_warnings *warnings, sp_arena *arena, sp_error *err)
{
    for (size_t i = 0; i < warnings->count; i++) {
        const char **message = &warnings->items[i].message;
        const char *first = strchr(*message, '"'), *last = strrchr(*message, '"');
        if (first != last)
            *message = sp_arena_format(arena, "%.*s\"...%s", (int)(first - *message), *message, last);
        if (!*message)
            return sp_fail_memory(err);
    }
    return true;
}

bool sp_petition_decide(sp_petition *petition, sp_error *err)
{
    sp_answer *answer = &petition->answer;
    if (petition->fields.from_base && !read_over_appealed(petition, err))
        return false;
    if (!petition->is_dry_run &&
        !drop_quotations(&answer->question.query.record.warnings, petition->arena, err))
        return false;
    sp_personal personal = sp_personal_of(answer->question.query.record.players);
    personal.grounds = petition->grounds;
    personal.original = petition->fields.file;
    return sp_app_check_labels(petition->reference, &personal, err) &&
           sp_answer_decide(answer, petition->arena, err) &&
           (petition->is_dry_run || petition->is_retry ||
            sp_draft_write(&petition->draft, petition->app, petition->arena, petition->caller,
                           particulars_of(petition), &personal, &answer->question, &answer->ruling, err));
}

bool sp_petition_issue(sp_petition *petition, sp_error *err)
{
    sp_earlier earlier;
    sp_change change = {.ruling = &petition->draft.change, .retry = petition->retry};
    if (!sp_store_commit(&earlier, sp_app_store(petition->app), petition->arena, &change, err))
        return false;
    petition->ruling = change.ruling->row;
    return take_earlier(petition, &earlier, err);
}

void sp_petition_put(sp_buf *out, const sp_petition *petition)
{
    if (!petition->is_dry_run) {
        sp_put_stored_ruling(out, NULL, &petition->ruling);
        return;
    }
    sp_put_object(out, NULL);
    sp_put_string(out, "reference", petition->reference);
    sp_put_players(out, "players", petition->answer.question.query.record.players);
    sp_put_ruling_members(out, &petition->answer.ruling);
    sp_put_object_end(out);
}
