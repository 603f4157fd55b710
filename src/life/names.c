#include "shinpan/life.h"

const char *sp_status_name(sp_status status)
{
    static const char *const NAMES[] = {
        [SP_ALIVE] = "alive", [SP_DEAD] = "dead", [SP_SEKI] = "seki", [SP_UNSETTLED] = "unsettled"};
    return NAMES[status];
}

const char *sp_basis_name(sp_basis basis)
{
    static const char *const NAMES[] = {[SP_BY_MODEL] = "model",
                                        [SP_BY_SEARCH] = "search",
                                        [SP_BY_PROOF] = "proof",
                                        [SP_BY_AGREEMENT] = "agreed",
                                        [SP_BY_REFEREE] = "referee"};
    return NAMES[basis];
}
