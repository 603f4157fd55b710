#include "system/library.h"

#include <dlfcn.h>
#include <string.h>

bool sp_library_load(const char *file, const sp_symbol *symbols, size_t count)
{
    void *library = dlopen(file, RTLD_NOW);
    for (size_t i = 0; library && i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function)
            return false;
        memcpy(symbols[i].slot, &function, sizeof function);
    }
    return library != NULL;
}
