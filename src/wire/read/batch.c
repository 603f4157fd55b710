/* sp_batch_split of query.h. A batch is never parsed whole, so each game is parsed by the core that judges
 * it. */
#include <string.h>

#include "shinpan/formats.h"
#include "wire/read/form.h"
#include "wire/read/query.h"
#include "json/scan.h"

static bool make_inputs(sp_input **games, size_t count, sp_arena *arena, const sp_input *batch, size_t most,
                        sp_error *err)
{
    if (count > most)
        return sp_fail(err, SP_E_LIMIT, "a batch may have at most %zu games", most);
    *games = SP_NEW(arena, sp_input, count + 1);
    if (!*games)
        return sp_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        (*games)[i] = *batch;
    return true;
}

static bool split_file(sp_input **games, size_t *count, sp_arena *arena, const sp_input *batch, size_t most,
                       sp_error *err)
{
    sp_source *sources;
    if (!sp_record_split(&sources, count, arena, batch->body, sp_input_charset(batch), most + 1, err) ||
        !make_inputs(games, *count, arena, batch, most, err))
        return false;
    for (size_t i = 0; i < *count; i++) {
        (*games)[i].body = sources[i].bytes;
        (*games)[i].first_line = sources[i].first_line;
    }
    return true;
}

static bool check_envelope(sp_arena *arena, sp_text body, const sp_json_list *list, sp_error *err)
{
    sp_json object;
    return sp_json_parse_around(&object, arena, body, list, err) &&
           sp_json_check_object(object, SP_NAMES("games"), err);
}

/* An item that is a string is a record, and is read as if it were in `sgf`. */
static bool wrap_record(sp_text *item, sp_arena *arena, sp_error *err)
{
    if (item->data[0] != '"')
        return true;
    static const char OPENING[] = "{\"sgf\":";
    char *wrapped = sp_arena_reserve(arena, sizeof OPENING + item->length, 1);
    if (!wrapped)
        return sp_fail_memory(err);
    *(char *)mempcpy(stpcpy(wrapped, OPENING), item->data, item->length) = '}';
    *item = (sp_text){wrapped, sizeof OPENING + item->length};
    return true;
}

static bool split_json(sp_input **games, size_t *count, sp_arena *arena, const sp_input *batch, size_t most,
                       sp_error *err)
{
    sp_json_list list;
    if (!sp_json_find_list(&list, arena, batch->body, "games", most, err))
        return false;
    *count = list.whole.data ? list.count : 1;
    if (!make_inputs(games, *count, arena, batch, most, err) ||
        (list.whole.data && !check_envelope(arena, batch->body, &list, err)))
        return false;
    int line = batch->first_line ? batch->first_line : 1;
    const char *counted = batch->body.data;
    for (size_t i = 0; i < list.count; i++) {
        for (const char *end = list.items[i].data; counted < end; counted++)
            line += *counted == '\n';
        (*games)[i].body = list.items[i];
        (*games)[i].first_line = line;
        if (!wrap_record(&(*games)[i].body, arena, err))
            return false;
    }
    return true;
}

bool sp_batch_split(sp_input **games, size_t *count, sp_arena *arena, const sp_input *batch, size_t most,
                    sp_error *err)
{
    sp_input narrow;
    if (!sp_input_narrow(&narrow, arena, batch, err))
        return false;
    if (sp_form_starts(narrow.body))
        return make_inputs(games, *count = 1, arena, &narrow, most, err);
    return sp_json_starts_object(narrow.body) ? split_json(games, count, arena, &narrow, most, err)
                                              : split_file(games, count, arena, &narrow, most, err);
}
