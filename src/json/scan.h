/* Checks JSON's grammar before cJSON sees it, since cJSON accepts much that is not JSON, cuts strings at an
 * escaped NUL, has no useful limits and cannot say what is wrong. */
#ifndef SP_JSON_SCAN_H
#define SP_JSON_SCAN_H

#include "json/read.h"

/* Fails as sp_json_parse does. */
SP_MUST_USE bool sp_json_scan(sp_text text, sp_error *err);

/* One array in a document, not yet parsed. */
typedef struct sp_json_list {
    sp_text whole; /* empty if there is no such array */
    sp_text *items;
    size_t count; /* may be more than were kept */
} sp_json_list;

/* Finds the array that is the member `name` of the outermost object, and keeps its first `most` items. Items
 * that are kept stand or fall by their own parse, so strings and size are checked only if `most` is 0. */
SP_MUST_USE bool sp_json_find_list(sp_json_list *out, sp_arena *arena, sp_text text, const char *name,
                                   size_t most, sp_error *err);

/* Parses the `text` in which `list` was found as if that had no items. */
SP_MUST_USE bool sp_json_parse_around(sp_json *out, sp_arena *arena, sp_text text, const sp_json_list *list,
                                      sp_error *err);

/* The bytes of the value of the outermost object's member `name`; empty if there is none or `object` is not
 * JSON. For copying a part of what this program wrote itself. */
sp_text sp_json_find_member(sp_text object, const char *name);

#endif
