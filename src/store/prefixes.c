/* A prefix that is no folder matches a range of tags, which may be one for each ruling. So when an era is
 * full, each prefix that many of its tags share gets a tag of its own. */
#include <string.h>

#include "base/text.h"
#include "store/tags.h"

enum {
    ERA_BLOCKS = SP_ERA / SP_TAG_BLOCK,
    BLOCK_BYTES = SP_TAG_BLOCK / 8,
    MANY_TAGS = 10,       /* as follow a prefix of counted numbers */
    MOST_PREFIXES = 1024, /* of an era, since other writers wait. The longest go without, and are slower */
};

typedef struct full_era {
    sp_db *db;
    int64_t number;
    sp_rows rows; /* tag, start and bits, in the order of the tags */
    int prefix_count;
} full_era;

/* Leaves out the zeros at both ends, as the rows of other tags do. */
static bool write_block(const full_era *era, const sp_tag *tag, int64_t block, const uint8_t *bits,
                        sp_error *err)
{
    size_t first = 0, end = BLOCK_BYTES;
    while (end && !bits[end - 1])
        end--;
    while (first < end && !bits[first])
        first++;
    first -= first % sizeof(uint64_t);
    return !end ||
           sp_db_run(era->db,
                     SP_SQL("INSERT INTO ruling_tag VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
                            sp_sql_integer(era->number), sp_tag_value(tag), sp_sql_integer(block),
                            sp_sql_integer(block * SP_TAG_BLOCK + 8 * (int64_t)first),
                            sp_sql_blob(bits + first, end - first)),
                     err);
}

static bool write_prefix(full_era *era, sp_text prefix, size_t first_row, size_t end_row, sp_error *err)
{
    uint8_t bits[SP_ERA / 8] = {0};
    for (size_t index = first_row; index < end_row; index++) {
        const sp_value *row = sp_row(&era->rows, index);
        uint64_t at = (uint64_t)row[1].integer % SP_ERA / 8;
        for (size_t i = 0; i < row[2].bytes.length && at + i < sizeof bits; i++)
            bits[at + i] |= (uint8_t)row[2].bytes.data[i];
    }
    sp_tag tag = sp_tag_of_shared(sp_tag_of(prefix.data[0], (sp_text){prefix.data + 1, prefix.length - 1}));
    era->prefix_count++;
    for (int i = 0; i < ERA_BLOCKS; i++)
        if (!write_block(era, &tag, era->number * ERA_BLOCKS + i, bits + i * BLOCK_BYTES, err))
            return false;
    return true;
}

static sp_text start_of_tag(const full_era *era, size_t row, size_t length)
{
    sp_text tag = sp_row(&era->rows, row)->bytes;
    return (sp_text){tag.data, tag.length < length ? tag.length : length};
}

static bool write_prefixes_of_length(full_era *era, size_t length, sp_error *err)
{
    for (size_t first = 0, end = 0; first < era->rows.count; first = end) {
        sp_text prefix = start_of_tag(era, first, length);
        while (end < era->rows.count && sp_text_equal(start_of_tag(era, end, length), prefix))
            end++;
        if (end - first >= MANY_TAGS && !write_prefix(era, prefix, first, end, err))
            return false;
    }
    return true;
}

bool sp_prefixes_add(sp_db *db, int64_t era_number, sp_error *err)
{
    static const char SQL[] =
        "SELECT tag, start, bits FROM ruling_tag WHERE era = $1 AND tag >= $2 AND tag < $3 ORDER BY era, tag";
    const uint8_t kinds[] = {SP_TAG_REFERENCE, SP_TAG_REFERENCE + SP_DEEPEST_REFERENCE + 1};
    full_era era = {.db = db, .number = era_number};
    if (!sp_db_query(
            &era.rows, db, db->scratch,
            SP_SQL(SQL, sp_sql_integer(era_number), sp_sql_blob(&kinds[0], 1), sp_sql_blob(&kinds[1], 1)),
            err))
        return false;
    for (int length = 2, before = -1; era.prefix_count > before && era.prefix_count < MOST_PREFIXES;
         length++) {
        before = era.prefix_count;
        if (!write_prefixes_of_length(&era, (size_t)length, err))
            return false;
    }
    return true;
}
