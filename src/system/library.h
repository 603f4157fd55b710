/* Shared libraries that are loaded only by the commands that need them, so that the others start quickly. */
#ifndef SP_SYSTEM_LIBRARY_H
#define SP_SYSTEM_LIBRARY_H

#include "shinpan/base.h"

typedef struct sp_symbol {
    const char *name;
    void *slot; /* the function pointer to fill in */
} sp_symbol;

/* False if the library, or any of the symbols, is missing. The library stays loaded. */
SP_MUST_USE bool sp_library_load(const char *file, const sp_symbol *symbols, size_t count);

#endif
