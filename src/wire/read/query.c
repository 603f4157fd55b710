#include "wire/read/query.h"

#include <stdio.h>

#include "shinpan/formats.h"
#include "wire/asked.h"
#include "wire/read/form.h"
#include "wire/read/game.h"
#include "wire/read/ogs.h"
#include "wire/values.h"
#include "json/scan.h"

enum { DEFAULT_SIZE = 19, MOST_NAMES = 64 };

const char *const sp_query_fields[] = {"rules",   "size",   "komi",       "handicap", "placement",
                                       "setup",   "board",  "to_play",    "captures", "moves",
                                       "dead",    "finish", "on_illegal", "result",   "sgf",
                                       "charset", "until",  "prisoners",  NULL};
const char *const sp_case_fields[] = {
    "claims", "declared", "illegal_move_penalty", "override", "players", "penalty_points", NULL};

/* Nearly all of a game is its moves, and a tree of them costs as much as replaying them; so once the scan has
 * passed them they are left as text. A fault is met again by a parse of the whole, which says where it is. */
static bool parse_body(sp_json *out, sp_fields *fields, sp_arena *arena, sp_error *err)
{
    sp_json_list moves;
    sp_text text = fields->input.body;
    if (sp_json_find_list(&moves, arena, text, "moves", 0, err) && moves.count &&
        sp_json_parse_around(out, arena, text, &moves, err) && !sp_ogs_is_record(*out)) {
        fields->unparsed_moves = moves.whole;
        return true;
    }
    return sp_input_parse(out, arena, &fields->input, err);
}

static bool parse_fields(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names more,
                         sp_names extra, sp_error *err)
{
    const char *known[MOST_NAMES + 1] = {NULL};
    const sp_names lists[] = {sp_query_fields, more, extra};
    for (size_t list = 0, count = 0; list < SP_COUNT(lists); list++)
        for (sp_names name = lists[list]; name && *name && count < MOST_NAMES; name++)
            known[count++] = *name;

    *out = (sp_fields){0};
    sp_json body = {0};
    if (!sp_input_narrow(&out->input, arena, input, err) || !sp_form_unpack(&out->input, arena, err) ||
        (sp_json_starts_object(out->input.body) && !parse_body(&body, out, arena, err)))
        return false;
    if (sp_json_type_of(sp_json_member(body, "games")) == SP_JSON_ARRAY)
        return sp_fail(err, SP_E_SEVERAL_GAMES, "`games` makes this a batch; send it to a batch route");
    *(body.node && sp_ogs_is_record(body) ? &out->ogs_record : &out->body) = body;
    if (!out->body.node && sp_text_trim(out->input.body).length)
        out->file = input->body;
    return sp_fields_complete(out, arena, &out->input, known, err);
}

bool sp_case_parse(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names extra, sp_error *err)
{
    return parse_fields(out, arena, input, sp_case_fields, extra, err);
}

bool sp_fields_have_game(const sp_fields *fields)
{
    for (sp_names name = SP_NAMES("size", "moves", "board", "setup", "sgf"); *name; name++)
        if (sp_field_is_given(fields, *name))
            return true;
    return fields->file.length;
}

static bool read_embedded_record(sp_record *out, sp_fields *fields, sp_arena *arena, sp_error *err)
{
    sp_json sgf = sp_field(fields, "sgf");
    if (!sp_json_string(&fields->file.data, sgf, SP_MAX_BODY, err))
        return false;
    fields->file = sp_json_text(sgf);
    /* JSON has already decoded the text, whatever the record says of itself. */
    if (sp_record_read(out, arena, (sp_source){fields->file, 1, .is_utf8 = true}, NULL, err))
        return true;
    snprintf(err->pointer, sizeof err->pointer, "/sgf");
    return false;
}

/* The record that the fields are laid over. */
static bool read_source(sp_record *out, sp_fields *fields, sp_arena *arena, sp_error *err)
{
    const sp_input *input = &fields->input;
    if (fields->ogs_record.node)
        return sp_ogs_read(out, arena, fields->ogs_record, err);
    if (sp_field_is_given(fields, "sgf"))
        return read_embedded_record(out, fields, arena, err);
    if (fields->file.length)
        return sp_record_read(out, arena,
                              (sp_source){.bytes = input->body,
                                          .first_line = input->first_line ? input->first_line : 1,
                                          .is_utf8 = input->is_utf8},
                              sp_input_charset(input), err);
    sp_record_init(out, DEFAULT_SIZE, DEFAULT_SIZE);
    return fields->body.node || sp_fields_have_game(fields) || sp_field_is_given(fields, "declared") ||
           sp_field_is_given(fields, "result") ||
           sp_fail(err, SP_E_BAD_RECORD, "the input is empty; send a record file or a JSON game");
}

bool sp_case_of_fields(sp_case *out, sp_fields *fields, const sp_case *earlier, sp_arena *arena,
                       sp_error *err)
{
    bool starts_anew = !earlier || sp_fields_have_game(fields);
    *out = starts_anew ? (sp_case){0} : *earlier;
    return (!starts_anew || read_source(&out->query.record, fields, arena, err)) &&
           sp_record_lay_fields(&out->query.record, fields, arena, err) &&
           sp_asked_lay_fields(out, fields, arena, err);
}

bool sp_query_read(sp_query *out, sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names extra,
                   sp_error *err)
{
    sp_case question;
    if (!parse_fields(fields, arena, input, NULL, extra, err) ||
        !sp_case_of_fields(&question, fields, NULL, arena, err))
        return false;
    *out = question.query;
    return true;
}

bool sp_case_read(sp_case *out, sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names extra,
                  sp_error *err)
{
    return sp_case_parse(fields, arena, input, extra, err) &&
           sp_case_of_fields(out, fields, NULL, arena, err);
}
