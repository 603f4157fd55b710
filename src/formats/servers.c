#include "formats/servers.h"

#include <stdlib.h>

#include "formats/sgf_extras.h"
#include "formats/sgf_scan.h"
#include "formats/spelling.h"

/* Fox's smallest komi in stones; only Fox writes a komi this large. */
enum { FOX_KOMI_FROM = 275, FOX_SEVEN_IN_STONES = 350 };

/* An editor that saves a Fox file again replaces its AP, but keeps the clock's two private properties. */
enum { NAMES_US = 1, NAMES_FOX = 2, NAMES_OGS = 4, HAS_TC = 8, HAS_TT = 16, HAS_FOX_CLOCK = HAS_TC | HAS_TT };

static const struct {
    int name;
    unsigned sign;
    const char *word;
} SIGNS[] = {
    {SP_SGF_NAME('A', 'P'), NAMES_US, SP_SGF_APPLICATION_NAME},
    {SP_SGF_NAME('A', 'P'), NAMES_FOX, "foxwq"},
    {SP_SGF_NAME('A', 'P'), NAMES_FOX, "YuanYu"},
    {SP_SGF_NAME('T', 'C'), HAS_TC, NULL},
    {SP_SGF_NAME('T', 'T'), HAS_TT, NULL},
    {SP_SGF_NAME('P', 'C'), NAMES_OGS, "OGS:"},
    {SP_SGF_NAME('P', 'C'), NAMES_OGS, "online-go.com"},
    {SP_SGF_NAME('C', 'P'), NAMES_OGS, "online-go.com"},
};

void sp_servers_note(unsigned *signs, int name, sp_text value)
{
    for (size_t i = 0; i < SP_COUNT(SIGNS); i++)
        if (SIGNS[i].name == name && (!SIGNS[i].word || sp_find_word(value, SIGNS[i].word)))
            *signs |= SIGNS[i].sign;
}

sp_origin sp_servers_origin(unsigned signs)
{
    if (signs & NAMES_US)
        return SP_FROM_SHINPAN;
    if (signs & NAMES_FOX || (signs & HAS_FOX_CLOCK) == HAS_FOX_CLOCK)
        return SP_FROM_FOX;
    return signs & NAMES_OGS ? SP_FROM_OGS : SP_FROM_ANYWHERE;
}

static bool is_in_hundredths(int *out, sp_text number, int least)
{
    return sp_parse_count(out, number) && *out % 25 == 0 && abs(*out) >= least && abs(*out) < 100000;
}

static bool read_hundredths(const sp_import *import, int hundredths, const char *written)
{
    if (hundredths % 50 || hundredths == FOX_SEVEN_IN_STONES)
        return sp_import_rescale_komi(import, hundredths / 25, written, "Fox writes hundredths of a stone");
    return sp_import_rescale_komi(import, hundredths / 50, written, "Fox writes hundredths of a point");
}

/* KM[50] is Fox's half point, but elsewhere a komi that people do play with. The margin tells which. */
static bool read_fifty(const sp_import *import, int hundredths, const char *written)
{
    sp_result result = import->record->result;
    if (result.reason == SP_REASON_COUNT && result.margin % 2)
        return sp_import_rescale_komi(import, hundredths / 50, written, "the margin has a half point");
    return sp_import_komi(import, written) &&
           (result.reason == SP_REASON_COUNT ||
            sp_import_doubt_komi(import, hundredths / 50, "Fox writes a komi in hundredths of a point"));
}

bool sp_servers_read_komi(const sp_import *import, const char *written)
{
    int hundredths;
    if (!written && import->origin == SP_FROM_OGS)
        return sp_import_infer_komi(import, 0, "OGS leaves out a komi of 0");
    if (import->origin == SP_FROM_SHINPAN || import->origin == SP_FROM_OGS ||
        !is_in_hundredths(&hundredths, sp_text_of(written), 25))
        return sp_import_komi(import, written);
    if (import->origin == SP_FROM_FOX || abs(hundredths) >= FOX_KOMI_FROM)
        return read_hundredths(import, hundredths, written);
    return hundredths % 100 && hundredths % 50 == 0 ? read_fifty(import, hundredths, written)
                                                    : sp_import_komi(import, written);
}

static bool counts_area(const sp_record *record)
{
    return record->has_rules && record->rules.scoring == SP_SCORING_AREA;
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
    bool in_stones = hundredths % 50 || (counts_area(record) && record->komi % 2 == 0);
    int margin = hundredths / (in_stones ? 25 : 50);
    if (!in_stones && margin == record->result.margin)
        return true;
    record->result.margin = margin;
    sp_notice notice = {"result_rescaled", .before = "Fox's result ", sp_text_of(written)};
    return sp_import_notice(import, notice, " is read as %s, in points", sp_result_name(record->result).text);
}

/* Fox writes KM[0] for most even games, whatever their komi. Only a whole margin bears the 0 out. */
static bool doubt_fox_komi(const sp_import *import)
{
    sp_record *record = import->record;
    bool is_borne_out = record->result.reason == SP_REASON_COUNT && record->result.margin % 2 == 0;
    if (!record->has_komi || record->komi || record->handicap || is_borne_out)
        return true;
    record->has_komi = false;
    return sp_import_notice(import, (sp_notice){"komi_doubtful", .about = SP_ABOUT_KOMI},
                            "Fox writes a komi of 0 for even games that had komi, so it is left aside");
}

bool sp_servers_correct(const sp_import *import, const char *written_result)
{
    if (import->origin != SP_FROM_FOX)
        return true;
    import->record->placement = SP_PLACE_FIXED_FOX;
    return rescale_fox_margin(import, written_result) && doubt_fox_komi(import);
}
