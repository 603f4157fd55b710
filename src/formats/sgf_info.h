/* What an SGF game says about itself: players, rules, komi, handicap and result. */
#ifndef SP_FORMATS_SGF_INFO_H
#define SP_FORMATS_SGF_INFO_H

#include "formats/import.h"

typedef enum sp_sgf_item {
    SP_SGF_CHARSET,

    SP_SGF_KOMI,
    SP_SGF_HANDICAP,
    SP_SGF_RULES,
    SP_SGF_RESULT,
    SP_SGF_BLACK_NAME,
    SP_SGF_WHITE_NAME,
    SP_SGF_BLACK_RANK,
    SP_SGF_WHITE_RANK,
    SP_SGF_EVENT,

    SP_SGF_TYGEM_KOMI,
    SP_SGF_TYGEM_HANDICAP,
    SP_SGF_EXTRAS,
    SP_SGF_DATE,
    SP_SGF_ITEMS,
} sp_sgf_item;

/* The first value of each item, still in the file's bytes. Zeroed is empty. */
typedef struct sp_sgf_info {
    sp_text items[SP_SGF_ITEMS];
    sp_text later_komi; /* the last KM that differs from the first */
    unsigned signs;     /* of who wrote the file */
} sp_sgf_info;

/* Keeps `value` if this property is one of the items. */
SP_MUST_USE bool sp_sgf_info_note(sp_sgf_info *info, const sp_import *import, int name, sp_text value);

/* Fills in the record, which already has its stones and moves. */
SP_MUST_USE bool sp_sgf_info_apply(const sp_sgf_info *info, sp_import *import);

#endif
