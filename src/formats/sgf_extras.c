#include "formats/sgf_extras.h"

#include <string.h>

#include "formats/import.h"
#include "formats/spelling.h"

/* Whether RE alone would lose the reason. */
static bool needs_reason(sp_result result)
{
    sp_result read_back;
    return !sp_result_parse(&read_back, sp_text_of(sp_result_name(result).text)) ||
           read_back.reason != result.reason;
}

static void write_options(sp_buf *out, const sp_rules *rules)
{
    const sp_rules *preset = sp_rules_find(sp_text_of(rules->preset));
    const sp_rule_option *option;
    for (size_t i = 0; preset && (option = sp_rules_option(i)); i++)
        if (sp_rules_get(rules, i) != sp_rules_get(preset, i))
            sp_buf_format(out, "%s=%s ", option->name, option->values[sp_rules_get(rules, i)]);
}

void sp_sgf_extras_write(sp_buf *out, const sp_record *record)
{
    size_t start = out->length;
    sp_buf_add_string(out, "XS[");
    size_t first_word = out->length;
    if (record->has_rules)
        write_options(out, &record->rules);
    if (record->is_position)
        sp_buf_add_string(out, "start=position ");
    if (record->placement == SP_PLACE_FREE && !record->move_count)
        sp_buf_add_string(out, "placement=free ");
    if (record->has_captures)
        sp_buf_format(out, "captures=%d,%d ", record->captures[SP_BLACK], record->captures[SP_WHITE]);
    if (record->penalty_points[SP_BLACK] || record->penalty_points[SP_WHITE])
        sp_buf_format(out, "penalty_halves=%d,%d ", record->penalty_points[SP_BLACK],
                      record->penalty_points[SP_WHITE]);
    if (needs_reason(record->result))
        sp_buf_format(out, "reason=%s ", sp_reason_name(record->result.reason));
    if (out->length == first_word) {
        sp_buf_truncate(out, start);
    } else {
        sp_buf_truncate(out, out->length - 1);
        sp_buf_add_char(out, ']');
    }
}

static void read_option(sp_rules *rules, sp_text name, sp_text value)
{
    const sp_rule_option *option;
    for (size_t i = 0; (option = sp_rules_option(i)); i++)
        for (int choice = 0; sp_text_is(name, option->name) && option->values[choice]; choice++)
            if (sp_text_is(value, option->values[choice]))
                sp_rules_set(rules, i, choice);
}

/* Black's count and White's, as in `3,0`. */
static bool read_counts(int counts[SP_COLORS], sp_text value)
{
    int black, white;
    if (!sp_parse_count(&black, sp_take_field(&value, ',')) || !sp_parse_count(&white, value) || black < 0 ||
        white < 0 || black > SP_MOST_CAPTURES || white > SP_MOST_CAPTURES)
        return false;
    counts[SP_BLACK] = black;
    counts[SP_WHITE] = white;
    return true;
}

/* The reason must not outlive an edit of RE. */
static void read_reason(sp_result *result, sp_text value)
{
    sp_result refined = *result;
    if (sp_reason_parse(&refined.reason, value) && needs_reason(refined) &&
        (refined.winner || refined.reason >= SP_REASON_NO_RESULT) &&
        strcmp(sp_result_name(refined).text, sp_result_name(*result).text) == 0)
        *result = refined;
}

void sp_sgf_extras_read(sp_record *record, sp_text value)
{
    while (value.length) {
        sp_text word = sp_take_word(&value);
        if (sp_text_is(word, "start=position"))
            record->is_position = true;
        else if (sp_text_is(word, "placement=free") && !record->move_count)
            record->placement = SP_PLACE_FREE;
        else if (sp_take_prefix(&word, "captures="))
            record->has_captures |= read_counts(record->captures, word);
        else if (sp_take_prefix(&word, "penalty_halves="))
            read_counts(record->penalty_points, word);
        else if (sp_take_prefix(&word, "reason="))
            read_reason(&record->result, word);
        else if (record->has_rules) {
            sp_text name = sp_take_field(&word, '=');
            read_option(&record->rules, name, word);
        }
    }
}
