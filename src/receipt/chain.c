#include "receipt/chain.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool comes_next(const sp_chain *chain, const sp_chain_entry *entry)
{
    bool starts_midway = chain->sequence && !chain->hash.text[0];
    return !entry->fault && entry->sequence == chain->sequence + 1 &&
           (starts_midway || strcmp(entry->prev.text, chain->hash.text) == 0);
}

bool sp_chain_add(sp_chain *chain, const sp_chain_entry *entry)
{
    if (chain->is_broken) {
        chain->resumes = chain->resumes || comes_next(chain, entry);
    } else if (comes_next(chain, entry)) {
        chain->sequence = entry->sequence;
        chain->hash = entry->hash;
    } else {
        chain->is_broken = true;
        chain->breaker = *entry;
        chain->breaker.fault = NULL;
        snprintf(chain->breaker_fault, sizeof chain->breaker_fault, "%s", entry->fault ? entry->fault : "");
    }
    return !chain->is_broken;
}

bool sp_chain_conclude(const sp_chain *chain, sp_error *err)
{
    if (!chain->is_broken)
        return true;
    const char *fault = chain->breaker_fault;
    int64_t expected = chain->sequence + 1, found = chain->breaker.sequence;
    if (*fault && chain->resumes)
        return sp_fail(err, SP_E_NOT_VERIFIED, "an entry was inserted before ruling %" PRId64 ": %s",
                       expected, fault);
    if (*fault && found && found != expected)
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "ruling %" PRId64 " was altered, and stands in the place of ruling %" PRId64 ": %s",
                       found, expected, fault);
    if (*fault)
        return sp_fail(err, SP_E_NOT_VERIFIED, "ruling %" PRId64 " was altered: %s", expected, fault);
    if (found > expected)
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "ruling %" PRId64 " was %s: ruling %" PRId64 " stands in its place", expected,
                       chain->resumes ? "reordered" : "removed", found);
    if (found < expected || chain->resumes)
        return sp_fail(err, SP_E_NOT_VERIFIED,
                       "a second ruling %" PRId64 " was inserted after ruling %" PRId64, found,
                       chain->sequence);
    return sp_fail(err, SP_E_NOT_VERIFIED,
                   "ruling %" PRId64 " or %" PRId64
                   " was altered and signed again: the `prev` of the second is not "
                   "the hash of the first",
                   chain->sequence, expected);
}
