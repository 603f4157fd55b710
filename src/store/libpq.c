#include "store/libpq.h"

#include "store/sql.h"

#ifdef LIBPQ_HAS_PIPELINING

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

struct sp_libpq sp_pq;
static bool is_loaded;

static void load(void)
{
#define SYMBOL(name) {"PQ" #name, &sp_pq.name},
    static const struct {
        const char *name;
        void *slot;
    } SYMBOLS[] = {SP_LIBPQ_FUNCTIONS(SYMBOL)};
    void *library = dlopen("libpq.so.5", RTLD_NOW);
    is_loaded = library != NULL;
    for (size_t i = 0; is_loaded && i < SP_COUNT(SYMBOLS); i++) {
        void *function = dlsym(library, SYMBOLS[i].name);
        memcpy(SYMBOLS[i].slot, &function, sizeof function);
        is_loaded = function != NULL;
    }
}

bool sp_libpq_load(sp_error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded || sp_fail(err, SP_E_SYSTEM, "PostgreSQL needs libpq 14 or later; install libpq5");
}

#else

bool sp_libpq_load(sp_error *err)
{
    return sp_fail(err, SP_E_SYSTEM,
                   "this program was built without PostgreSQL; install libpq-dev, then run `make clean all`");
}

static bool refuse(sp_db **out, const char *url, sp_store_mode mode, sp_error *err)
{
    (void)out, (void)url, (void)mode;
    return sp_libpq_load(err);
}

const sp_driver sp_postgresql_driver = {.connect = refuse};

#endif
