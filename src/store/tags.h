/* The tags that rulings are filed under (migration 0003). They are stored, so they can never change. */
#ifndef SP_STORE_TAGS_H
#define SP_STORE_TAGS_H

#include "store/parts.h"

enum { SP_ERA = 8192, SP_TAG_BLOCK = 4096 };

/* A tag's first byte. */
typedef enum sp_tag_kind {
    SP_TAG_OWNER = 'o',
    SP_TAG_NEEDS_PERSON = 'n',
    SP_TAG_SUPERSEDED = 's',
    SP_TAG_PLAYER = 'p', /* the label of a name or id, and then the side */
    SP_TAG_WORD = 'w',   /* the label of a word of a name, and then the side */
    /* Plus its depth. `open/r4/t12` is filed under `open/` at 0, `open/r4/` at 1 and itself at 2, so a round
     * is one tag, and any other prefix a range of the tags of one depth. */
    SP_TAG_REFERENCE = '0',
    SP_TAG_SHARED =
        'A', /* plus its depth: a prefix that many of those tags share in a full era (prefixes.c) */
} sp_tag_kind;

enum { SP_DEEPEST_REFERENCE = 7, SP_BLACK_SIDE = 0, SP_WHITE_SIDE = 1, SP_SIDE_COUNT = 2 };

typedef struct sp_tag {
    size_t length;
    uint8_t bytes[320];
} sp_tag;

/* `text` is cut to leave room for one more byte; no reference or id is that long. */
sp_tag sp_tag_of(int kind, sp_text text);
sp_tag sp_tag_of_person(const sp_store *store, sp_tag_kind kind, sp_text text);
/* The tag of this much of a reference: a folder if `is_folder`, and otherwise what may be all of it. */
sp_tag sp_tag_of_reference(sp_text text, bool is_folder);
sp_tag sp_tag_of_shared(sp_tag reference);
sp_tag sp_tag_with(sp_tag tag, uint8_t last);

static inline sp_value sp_tag_value(const sp_tag *tag)
{
    return sp_sql_blob(tag->bytes, tag->length);
}

/* Adds the shared prefixes of an era whose last ruling has its tags. */
SP_MUST_USE bool sp_prefixes_add(sp_db *db, int64_t era_number, sp_error *err);

#endif
