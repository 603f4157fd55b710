#include "formats/sgf_info.h"

#include <stdlib.h>
#include <string.h>

#include "formats/sgf_extras.h"
#include "formats/sgf_scan.h"
#include "formats/spelling.h"
#include "rules/points.h"

/* Fox's smallest komi in stones; only Fox writes a komi this large. */
enum { FOX_KOMI_FROM = 275, FOX_SEVEN_IN_STONES = 350 };

static const char NAMES[SP_SGF_ITEMS][3] = {
    [SP_SGF_CHARSET] = "CA",    [SP_SGF_APPLICATION] = "AP",    [SP_SGF_KOMI] = "KM",
    [SP_SGF_HANDICAP] = "HA",   [SP_SGF_RULES] = "RU",          [SP_SGF_RESULT] = "RE",
    [SP_SGF_BLACK_NAME] = "PB", [SP_SGF_WHITE_NAME] = "PW",     [SP_SGF_BLACK_RANK] = "BR",
    [SP_SGF_WHITE_RANK] = "WR", [SP_SGF_EVENT] = "EV",          [SP_SGF_DATE] = "DT",
    [SP_SGF_TYGEM_KOMI] = "KO", [SP_SGF_TYGEM_HANDICAP] = "HD", [SP_SGF_EXTRAS] = "XS",
};

bool sp_sgf_info_note(sp_sgf_info *info, const sp_import *import, int name, sp_text value)
{
    sp_sgf_item item = 0;
    while (item < SP_SGF_ITEMS && name != SP_SGF_NAME(NAMES[item][0], NAMES[item][1]))
        item++;
    value = sp_text_trim(value);
    if (item == SP_SGF_ITEMS || !value.length)
        return true;
    if (item == SP_SGF_APPLICATION)
        info->is_from_fox |= sp_find_word(value, "foxwq") || sp_find_word(value, "YuanYu");
    sp_text *kept = &info->items[item];
    if (!kept->length)
        *kept = value;
    bool can_change_result = item >= SP_SGF_KOMI && item <= SP_SGF_RESULT;
    return !can_change_result ||
           (kept->length == value.length && !memcmp(kept->data, value.data, value.length)) ||
           sp_import_notice(import, (sp_notice){"value_repeated", value.data, .before = "\"", value},
                            "\" is a second value of %s; the first is used", NAMES[item]);
}

static bool is_in_hundredths(int *out, sp_text number, int least)
{
    return sp_parse_count(out, number) && *out % 25 == 0 && abs(*out) >= least && abs(*out) < 100000;
}

static bool read_komi(const sp_import *import, const char *written, bool is_from_fox, bool is_ours)
{
    int hundredths;
    if (is_ours || !is_in_hundredths(&hundredths, sp_text_of(written), is_from_fox ? 25 : FOX_KOMI_FROM))
        return sp_import_komi(import, written);
    if (hundredths % 50 || hundredths == FOX_SEVEN_IN_STONES)
        return sp_import_rescale_komi(import, hundredths / 25, written, "Fox writes hundredths of a stone");
    return sp_import_rescale_komi(import, hundredths / 50, written, "Fox writes hundredths of a point");
}

/* Fox gives the margin of an area count in stones, and sometimes in hundredths. */
static bool rescale_fox_margin(const sp_import *import, const char *written)
{
    sp_record *record = import->record;
    sp_text number = sp_text_of(written);
    sp_take_field(&number, '+');
    int hundredths;
    if (record->result.reason != SP_REASON_COUNT ||
        (!is_in_hundredths(&hundredths, number, 25) &&
         (!sp_take_hundredths(&hundredths, &number) || number.length)))
        return true;
    /* With a half-point komi a margin in stones has quarters, so one without them is in points. */
    bool by_area = record->has_rules && record->rules.scoring == SP_SCORING_AREA;
    bool in_stones = hundredths % 50 || (by_area && record->komi % 2 == 0);
    int margin = hundredths / (in_stones ? 25 : 50);
    if (!in_stones && margin == record->result.margin)
        return true;
    record->result.margin = margin;
    sp_notice notice = {"result_rescaled", .before = "Fox's result ", sp_text_of(written)};
    return sp_import_notice(import, notice, " is read as %s, in points", sp_result_name(record->result).text);
}

/* Fox writes KM[0] for most even games, whatever their komi. Only a whole margin bears the 0 out. */
static bool doubt_fox_komi(const sp_import *import, const char *result)
{
    sp_record *record = import->record;
    bool by_area = record->has_rules && record->rules.scoring == SP_SCORING_AREA;
    bool has_quarters = result && (strstr(result, "25") || strstr(result, "75")) && record->result.margin % 2;
    bool is_borne_out = record->result.reason == SP_REASON_COUNT &&
                        (by_area ? !has_quarters : record->result.margin % 2 == 0);
    if (!record->has_komi || record->komi || record->handicap || is_borne_out)
        return true;
    record->has_komi = false;
    return sp_import_notice(import, (sp_notice){"komi_doubtful", .about = SP_ABOUT_KOMI},
                            "Fox writes a komi of 0 for even games that had komi, so it is left aside");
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
    record->date = text[SP_SGF_DATE];
    record->placement = info->is_from_fox ? SP_PLACE_FIXED_GTP : SP_PLACE_FIXED;

    sp_text application = info->items[SP_SGF_APPLICATION];
    bool is_ours = sp_take_prefix(&application, SP_SGF_APPLICATION_NAME);
    const char *komi = text[SP_SGF_KOMI] ? text[SP_SGF_KOMI] : text[SP_SGF_TYGEM_KOMI];
    const char *handicap = text[SP_SGF_HANDICAP] ? text[SP_SGF_HANDICAP] : text[SP_SGF_TYGEM_HANDICAP];
    const char *result = text[SP_SGF_RESULT];
    if (!sp_import_rules(import, text[SP_SGF_RULES]) ||
        !read_komi(import, komi, info->is_from_fox, is_ours) || !sp_import_result(import, result) ||
        !(handicap ? sp_import_handicap(import, handicap) : infer_handicap(import)))
        return false;
    sp_sgf_extras_read(record, info->items[SP_SGF_EXTRAS]);
    return !info->is_from_fox || (rescale_fox_margin(import, result) && doubt_fox_komi(import, result));
}
