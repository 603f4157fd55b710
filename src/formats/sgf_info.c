#include "formats/sgf_info.h"

#include <string.h>

#include "base/text.h"
#include "formats/servers.h"
#include "formats/sgf_extras.h"
#include "formats/sgf_scan.h"
#include "rules/points.h"

static const char NAMES[SP_SGF_ITEMS][3] = {
    [SP_SGF_CHARSET] = "CA",        [SP_SGF_KOMI] = "KM",       [SP_SGF_HANDICAP] = "HA",
    [SP_SGF_RULES] = "RU",          [SP_SGF_RESULT] = "RE",     [SP_SGF_BLACK_NAME] = "PB",
    [SP_SGF_WHITE_NAME] = "PW",     [SP_SGF_BLACK_RANK] = "BR", [SP_SGF_WHITE_RANK] = "WR",
    [SP_SGF_EVENT] = "EV",          [SP_SGF_DATE] = "DT",       [SP_SGF_TYGEM_KOMI] = "KO",
    [SP_SGF_TYGEM_HANDICAP] = "HD", [SP_SGF_EXTRAS] = "XS",
};

bool sp_sgf_info_note(sp_sgf_info *info, const sp_import *import, int name, sp_text value)
{
    sp_servers_note(&info->signs, name, value);
    sp_sgf_item item = 0;
    while (item < SP_SGF_ITEMS && name != SP_SGF_NAME(NAMES[item][0], NAMES[item][1]))
        item++;
    value = sp_text_trim(value);
    if (item == SP_SGF_ITEMS || !value.length)
        return true;
    sp_text *kept = &info->items[item];
    if (!kept->length)
        *kept = value;
    bool can_change_result = item >= SP_SGF_KOMI && item <= SP_SGF_RESULT;
    if (!can_change_result || sp_text_equal(*kept, value))
        return true;
    info->later_komi = item == SP_SGF_KOMI ? value : info->later_komi;
    return sp_import_notice(import, (sp_notice){"value_repeated", value.data, .before = "\"", value},
                            "\" is a second value of %s; the first is used", NAMES[item]);
}

/* Black stones alone, with White to move, are a handicap even if the record does not say so. */
static bool infer_handicap(const sp_import *import)
{
    sp_record *record = import->record;
    if (!record->move_count || record->moves[0].color != SP_WHITE)
        return true;
    sp_points black = sp_board_points(&record->board, SP_BLACK);
    int stones = sp_points_count(&black);
    if (stones < 2 || sp_points_any(sp_board_points(&record->board, SP_WHITE)))
        return true;
    record->handicap = stones;
    return sp_import_warn(
        import, "handicap_assumed", NULL,
        "Black's %d starting stones are taken as a handicap; pass `handicap` to change that", stones);
}

/* The later value is read on a copy of the record, so that it leaves no warning of its own. */
static bool doubt_repeated_komi(const sp_import *import, sp_text written)
{
    const sp_record *record = import->record;
    if (!written.length || !record->has_komi)
        return true;
    sp_record later = {.result = record->result};
    sp_import reading = *import;
    reading.record = &later;
    const char *text;
    if (!sp_import_text(&text, &reading, written) || !sp_servers_read_komi(&reading, text))
        return false;
    return !later.has_komi || later.komi == record->komi ||
           sp_import_doubt_komi(import, later.komi, "the record gives that too");
}

bool sp_sgf_info_apply(const sp_sgf_info *info, sp_import *import)
{
    sp_record *record = import->record;
    import->declared_charset = info->items[SP_SGF_CHARSET];
    import->has_escapes = true;
    const char *text[SP_SGF_EXTRAS] = {NULL};
    for (sp_sgf_item item = SP_SGF_KOMI; item < SP_SGF_EXTRAS; item++)
        if (info->items[item].length && !sp_import_text(&text[item], import, info->items[item]))
            return false;
    record->players[SP_BLACK] = (sp_player){.name = text[SP_SGF_BLACK_NAME], .rank = text[SP_SGF_BLACK_RANK]};
    record->players[SP_WHITE] = (sp_player){.name = text[SP_SGF_WHITE_NAME], .rank = text[SP_SGF_WHITE_RANK]};
    record->event = text[SP_SGF_EVENT];
    import->origin = sp_servers_origin(info->signs);

    const char *komi = text[SP_SGF_KOMI] ? text[SP_SGF_KOMI] : text[SP_SGF_TYGEM_KOMI];
    const char *handicap = text[SP_SGF_HANDICAP] ? text[SP_SGF_HANDICAP] : text[SP_SGF_TYGEM_HANDICAP];
    const char *result = text[SP_SGF_RESULT];
    if (!sp_import_rules(import, text[SP_SGF_RULES]) || !sp_import_result(import, result) ||
        !sp_servers_read_komi(import, komi) ||
        !(handicap ? sp_import_handicap(import, handicap) : infer_handicap(import)))
        return false;
    sp_sgf_extras_read(record, info->items[SP_SGF_EXTRAS]);
    return sp_import_date(import, info->items[SP_SGF_DATE]) && sp_servers_correct(import, result) &&
           doubt_repeated_komi(import, info->later_komi);
}
