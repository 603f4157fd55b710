/* Files that the build puts into the binary (tools/embed.sh). */
#ifndef SP_BASE_EMBEDDED_H
#define SP_BASE_EMBEDDED_H

#include "shinpan/base.h"

/* `path` is from the top of the source tree. `bytes` is 64-byte aligned and followed by a NUL. */
typedef struct sp_embedded {
    const char *path;
    const char *bytes, *end;
} sp_embedded;

/* Each table is sorted by path and ends with a row whose path is NULL. */
extern const sp_embedded sp_library_files[]; /* the model */
extern const sp_embedded sp_program_files[]; /* migrations, the OpenAPI file and the page */

static inline sp_text sp_embedded_text(const sp_embedded *file)
{
    return (sp_text){file->bytes, (size_t)(file->end - file->bytes)};
}

/* The row for `path`, or NULL. */
static inline const sp_embedded *sp_embedded_find(const sp_embedded *table, sp_text path)
{
    for (; table->path; table++)
        if (sp_text_is(path, table->path))
            return table;
    return NULL;
}

#endif
