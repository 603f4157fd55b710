#include "http/server/mhd.h"

#include "system/library.h"

struct sp_mhd sp_mhd;

bool sp_mhd_load(sp_error *err)
{
#define SYMBOL(name) {"MHD_" #name, &sp_mhd.name},
    static const sp_symbol SYMBOLS[] = {SP_MHD_FUNCTIONS(SYMBOL)};
    return sp_library_load("libmicrohttpd.so.12", SYMBOLS, SP_COUNT(SYMBOLS)) ||
           sp_fail(err, SP_E_SYSTEM, "serving needs libmicrohttpd; install libmicrohttpd12");
}
