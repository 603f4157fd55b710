/* Which rulings pass a filter. Each part of the filter strikes rulings out of a window of bits, so the cost
 * does not depend on how the parts overlap. Windows start small, since most pages are filled by the first. */
#include <endian.h>
#include <string.h>

#include "base/numbers.h"
#include "base/text.h"
#include "store/tags.h"
#include "store/words.h"

enum { MOST_ERAS = SP_SQL_LISTED, ERA_WORDS = SP_ERA / 64, WINDOW_WORDS = MOST_ERAS * ERA_WORDS };

typedef struct bit_set {
    uint64_t words[WINDOW_WORDS];
} bit_set;

typedef struct sieve {
    const sp_store *store;
    sp_db *db;
    const sp_filter *filter;
    const char *name_words;
    int64_t *found;
    size_t count;
    /* The window: its first bit is that of `base`, which starts an era. */
    int64_t base, first, last;
    size_t width;                 /* in words */
    bit_set left;                 /* the rulings that have passed so far */
    bit_set read[SP_SIDE_COUNT];  /* what the last statement gave; by side if its tags have one */
    bit_set aside[SP_SIDE_COUNT]; /* what a filter keeps from one statement to the next */
    bool has_sides;
} sieve;

/* In one era. */
static bool has_any(const uint64_t words[ERA_WORDS])
{
    uint64_t any = 0;
    for (size_t i = 0; i < ERA_WORDS; i++)
        any |= words[i];
    return any;
}

static void set_bit(bit_set *set, int64_t index)
{
    set->words[index / 64] |= UINT64_C(1) << (uint64_t)(index % 64);
}

static bool take_block(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)err;
    sieve *window = context;
    const sp_text *tag = &row[width - 1].bytes;
    bool is_white = window->has_sides && tag->length && tag->data[tag->length - 1] == SP_WHITE_SIDE;
    sp_text bits = row[1].bytes;
    uint64_t at = ((uint64_t)row[0].integer - (uint64_t)window->base) / 64;
    for (size_t taken = 0; taken < bits.length && at < window->width; taken += sizeof(uint64_t), at++) {
        uint64_t word = 0;
        if (bits.length - taken >= sizeof word)
            memcpy(&word, bits.data + taken, sizeof word);
        else
            memcpy(&word, bits.data + taken, bits.length - taken);
        window->read[is_white].words[at] |= le64toh(word);
    }
    return true;
}

static bool take_number(void *context, const sp_value *row, size_t width, sp_error *err)
{
    (void)width, (void)err;
    sieve *window = context;
    if (row[0].integer >= window->first && row[0].integer <= window->last)
        set_bit(&window->read[0], row[0].integer - window->base);
    return true;
}

/* The eras that have a ruling left. Returns how many, and repeats the last to fill `out`. */
static size_t list_eras(sp_value out[MOST_ERAS], const sieve *window)
{
    size_t count = 0;
    for (size_t era = 0; era < window->width / ERA_WORDS; era++)
        if (has_any(&window->left.words[era * ERA_WORDS]))
            out[count++] = sp_sql_integer(window->base / SP_ERA + (int64_t)era);
    for (size_t i = count; count && i < MOST_ERAS; i++)
        out[i] = out[count - 1];
    return count;
}

static void clear_read(sieve *window)
{
    for (size_t side = 0; side < SP_SIDE_COUNT; side++)
        memset(window->read[side].words, 0, window->width * sizeof(uint64_t));
}

typedef enum tag_match { ONE_TAG, ALL_THAT_START_SO } tag_match;

/* No text goes on with the byte 0xFF. */
static bool read_tags(sieve *window, sp_tag tag, tag_match match, sp_error *err)
{
    static const char ONE[] = "SELECT start, bits FROM ruling_tag WHERE era " SP_SQL_IN_LIST " AND tag = $33";
    static const char RANGE[] =
        "SELECT start, bits, tag FROM ruling_tag WHERE era " SP_SQL_IN_LIST " AND tag BETWEEN $33 AND $34";
    sp_tag end = sp_tag_with(tag, 0xFF);
    sp_value values[] = {[MOST_ERAS] = sp_tag_value(&tag), sp_tag_value(&end)};
    clear_read(window);
    window->has_sides = tag.bytes[0] == SP_TAG_PLAYER || tag.bytes[0] == SP_TAG_WORD;
    return !list_eras(values, window) ||
           sp_db_each_row(window->db,
                          &(sp_statement){match == ONE_TAG ? ONE : RANGE, values, SP_COUNT(values)},
                          take_block, window, err);
}

/* `sql` gives the numbers from $1 to $2 that go with `text`. */
static bool read_numbers(sieve *window, const char *sql, const char *text, sp_error *err)
{
    clear_read(window);
    return !list_eras((sp_value[MOST_ERAS]){{0}}, window) ||
           sp_db_each_row(
               window->db,
               SP_SQL(sql, sp_sql_integer(window->first), sp_sql_integer(window->last), sp_sql_string(text)),
               take_number, window, err);
}

/* Leaves the rulings that were read or, unless `are_wanted`, those that were not. */
static bool keep(sieve *window, bool are_wanted)
{
    for (size_t i = 0; i < window->width; i++) {
        uint64_t read = window->read[0].words[i] | window->read[1].words[i];
        window->left.words[i] &= are_wanted ? read : ~read;
    }
    return true;
}

static bool sift_by_tag(sieve *window, sp_tag tag, bool is_wanted, sp_error *err)
{
    return read_tags(window, tag, ONE_TAG, err) && keep(window, is_wanted);
}

/* One player must have all the words. */
static bool sift_by_name(sieve *window, sp_error *err)
{
    const char *words = window->name_words;
    for (size_t side = 0; side < SP_SIDE_COUNT; side++)
        memset(window->aside[side].words, 0xFF, window->width * sizeof(uint64_t));
    do {
        if (!read_tags(window, sp_tag_of_person(window->store, SP_TAG_WORD, sp_take_spaced_word(&words)),
                       ALL_THAT_START_SO, err))
            return false;
        for (size_t side = 0; side < SP_SIDE_COUNT; side++)
            for (size_t i = 0; i < window->width; i++)
                window->read[side].words[i] = window->aside[side].words[i] &= window->read[side].words[i];
        keep(window, true);
    } while (*words);
    return true;
}

static bool is_filled(const sieve *window)
{
    return window->count > window->filter->limit;
}

/* Takes up to `room` rulings out of those that are left, in the filter's order. Returns how many. */
static size_t take_left(int64_t *out, size_t room, sieve *window)
{
    bool backwards = window->filter->newest_first;
    size_t count = 0;
    for (size_t step = 0; step < window->width && count < room; step++) {
        size_t at = backwards ? window->width - 1 - step : step;
        for (uint64_t *word = &window->left.words[at]; *word && count < room;) {
            int bit = backwards ? 63 - __builtin_clzll(*word) : __builtin_ctzll(*word);
            *word ^= UINT64_C(1) << (unsigned)bit;
            out[count++] = window->base + (int64_t)at * 64 + bit;
        }
    }
    return count;
}

/* Only the eras that lack one tag for the prefix have their range of tags read. */
static bool sift_by_start(sieve *window, sp_text prefix, sp_error *err)
{
    sp_tag tag = sp_tag_of_reference(prefix, false);
    uint64_t *left = window->left.words, *passed = window->aside[0].words;
    if (!read_tags(window, sp_tag_of_shared(tag), ONE_TAG, err))
        return false;
    for (size_t era = 0; era < window->width; era += ERA_WORDS) {
        bool is_shared = has_any(&window->read[0].words[era]);
        for (size_t i = era; i < era + ERA_WORDS; i++) {
            passed[i] = left[i] & window->read[0].words[i];
            left[i] = is_shared ? 0 : left[i];
        }
    }
    if (!read_tags(window, tag, ALL_THAT_START_SO, err))
        return false;
    for (size_t i = 0; i < window->width; i++)
        left[i] = (left[i] & window->read[0].words[i]) | passed[i];
    return true;
}

/* The deepest folder of the prefix is one tag, and may leave nothing for the rest of it. */
static bool sift_by_prefix(sieve *window, sp_text prefix, sp_error *err)
{
    sp_text folder = {prefix.data, 0};
    for (size_t at = 0, depth = 0; at < prefix.length && depth < SP_DEEPEST_REFERENCE; at++) {
        depth += prefix.data[at] == '/';
        folder.length = prefix.data[at] == '/' ? at + 1 : folder.length;
    }
    return (!folder.length || sift_by_tag(window, sp_tag_of_reference(folder, true), true, err)) &&
           (folder.length == prefix.length || sift_by_start(window, prefix, err));
}

/* The filters that are likely to leave fewest come first. */
static bool sift(sieve *window, sp_error *err)
{
    static const char OF_GAME[] =
        "SELECT sequence FROM ruling WHERE game = $3 AND sequence + 0 BETWEEN $1 AND $2";
    static const char CONFLICTING[] =
        "SELECT later FROM ruling_conflict WHERE later BETWEEN $1 AND $2 AND ($3 IS NULL OR earlier_owner = "
        "$3) "
        "UNION ALL SELECT earlier FROM ruling_conflict WHERE earlier BETWEEN $1 AND $2 "
        "AND ($3 IS NULL OR later_owner = $3)";
    const sp_filter *by = window->filter;
    const sp_text nothing = {0};
    return (!by->game || (read_numbers(window, OF_GAME, by->game, err) && keep(window, true))) &&
           (!by->reference ||
            sift_by_tag(window, sp_tag_of_reference(sp_text_of(by->reference), false), true, err)) &&
           (!by->player ||
            (read_tags(window, sp_tag_of_person(window->store, SP_TAG_PLAYER, sp_text_of(by->player)),
                       ALL_THAT_START_SO, err) &&
             keep(window, true))) &&
           (!by->player_name || sift_by_name(window, err)) &&
           (!by->conflicting || (read_numbers(window, CONFLICTING, by->owner, err) &&
                                 keep(window, by->conflicting == SP_WITH))) &&
           (!by->needs_person ||
            sift_by_tag(window, sp_tag_of(SP_TAG_NEEDS_PERSON, nothing), by->needs_person == SP_WITH, err)) &&
           (!by->owner || sift_by_tag(window, sp_tag_of(SP_TAG_OWNER, sp_text_of(by->owner)), true, err)) &&
           (!by->only_current || sift_by_tag(window, sp_tag_of(SP_TAG_SUPERSEDED, nothing), false, err)) &&
           (!by->reference_prefix || !*by->reference_prefix ||
            sift_by_prefix(window, sp_text_of(by->reference_prefix), err));
}

static void open_window(sieve *window, int64_t first, int64_t last)
{
    window->first = first;
    window->last = last;
    window->base = first / SP_ERA * SP_ERA;
    window->width = (size_t)(last / SP_ERA - first / SP_ERA + 1) * ERA_WORDS;
    size_t from = (size_t)(first - window->base), to = (size_t)(last - window->base);
    uint64_t *words = window->left.words;
    memset(words, 0, window->width * sizeof *words);
    memset(words + from / 64, 0xFF, (to / 64 - from / 64 + 1) * sizeof *words);
    words[from / 64] &= UINT64_MAX << from % 64;
    words[to / 64] &= UINT64_MAX >> (63 - to % 64);
}

/* Through the rulings from `first` to `last`, in the filter's order and past its cursor. */
static bool search(sieve *window, int64_t first, int64_t last, sp_error *err)
{
    const sp_filter *filter = window->filter;
    if (filter->sequence) {
        first = sp_max64(first, filter->sequence);
        last = sp_min64(last, filter->sequence);
    }
    if (filter->after && filter->newest_first)
        last = sp_min64(last, filter->after - 1);
    else if (filter->after)
        first = sp_max64(first, sp_min64(filter->after, last) + 1);
    for (int64_t eras = 1; first <= last && !is_filled(window); eras = sp_min64(8 * eras, MOST_ERAS)) {
        if (filter->newest_first) {
            open_window(window, sp_max64(first, (last / SP_ERA + 1 - eras) * SP_ERA), last);
            last = window->first - 1;
        } else {
            open_window(window, first, sp_min64(last, (first / SP_ERA + eras) * SP_ERA - 1));
            first = window->last + 1;
        }
        if (!sift(window, err))
            return false;
        window->count += take_left(window->found + window->count, filter->limit + 1 - window->count, window);
    }
    return true;
}

/* Within a stretch, times rise with the sequence, so a date is a cursor. */
static bool search_dates(sieve *window, int64_t stretches, int64_t last, sp_error *err)
{
    static const char SPAN[] =
        "SELECT (SELECT number FROM ruling_summary WHERE stretch = $1 AND issued_at >= $2 "
        "ORDER BY stretch, issued_at, number LIMIT 1), "
        "(SELECT number FROM ruling_summary WHERE stretch = $1 AND issued_at < $3 "
        "ORDER BY stretch DESC, issued_at DESC, number DESC LIMIT 1)";
    const sp_filter *filter = window->filter;
    for (int64_t step = 0; step < stretches && !is_filled(window); step++) {
        sp_rows span;
        if (!sp_db_query(&span, window->db, window->db->scratch,
                         SP_SQL(SPAN, sp_sql_integer(filter->newest_first ? stretches - 1 - step : step),
                                sp_sql_integer(filter->since),
                                sp_sql_integer(filter->until ? filter->until : INT64_MAX)),
                         err) ||
            (span.values[0].integer > 0 &&
             !search(window, span.values[0].integer, sp_min64(span.values[1].integer, last), err)))
            return false;
    }
    return true;
}

bool sp_rulings_find(int64_t *out, size_t *count, const sp_store *store, sp_db *db, const sp_filter *filter,
                     sp_error *err)
{
    static const char END[] =
        "SELECT (SELECT max(sequence) FROM ruling), (SELECT max(stretch) FROM ruling_summary)";
    sieve *window = sp_arena_reserve(db->scratch, 1, sizeof *window);
    const char *words = sp_words_of(db->scratch, sp_text_of(filter->player_name));
    sp_rows end;
    if (!window || !words)
        return sp_fail_memory(err);
    window->store = store;
    window->db = db;
    window->filter = filter;
    window->name_words = words;
    window->found = out;
    window->count = 0;
    bool is_done = sp_db_query(&end, db, db->scratch, SP_PLAIN_SQL(END), err) &&
                   (filter->since || filter->until
                        ? search_dates(window, end.values[1].integer + 1, end.values[0].integer, err)
                        : search(window, 1, end.values[0].integer, err));
    *count = window->count;
    return is_done;
}
