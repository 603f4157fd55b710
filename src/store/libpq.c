#include "store/libpq.h"

#include "store/sql.h"

#ifdef LIBPQ_HAS_PIPELINING

#include <pthread.h>

#include "system/library.h"

struct sp_libpq sp_pq;
static bool is_loaded;

static void load(void)
{
#define SYMBOL(name) {"PQ" #name, &sp_pq.name},
    static const sp_symbol SYMBOLS[] = {SP_LIBPQ_FUNCTIONS(SYMBOL)};
    is_loaded = sp_library_load("libpq.so.5", SYMBOLS, SP_COUNT(SYMBOLS));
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
