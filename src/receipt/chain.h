/* Follows a log in constant memory, and names the first thing that is wrong with its order. */
#ifndef SP_RECEIPT_CHAIN_H
#define SP_RECEIPT_CHAIN_H

#include "receipt/signature.h"

typedef struct sp_chain_entry {
    const char *fault; /* why it is no genuine receipt; if NULL, the rest is set */
    int64_t sequence;  /* with a fault, what it claims, or 0 */
    sp_hex prev;       /* empty in the first ruling */
    sp_hex hash;       /* of the receipt itself */
} sp_chain_entry;

/* Zeroed expects ruling 1. To start further on, set `sequence` to the ruling before. */
typedef struct sp_chain {
    int64_t sequence; /* of the last entry that was in place */
    sp_hex hash;      /* of that entry; empty if it was not seen */
    bool is_broken;
    sp_chain_entry breaker; /* the first entry that was out of place */
    char breaker_fault[sizeof(((sp_error *)0)->message)];
    bool resumes; /* the entry that belonged there came later */
} sp_chain;

/* Returns whether the entry is in place. After a break none is, but the rest tell what happened. */
bool sp_chain_add(sp_chain *chain, const sp_chain_entry *entry);

/* After the last entry. Fails with SP_E_NOT_VERIFIED, naming the first ruling that was altered, removed,
 * inserted or reordered. */
SP_MUST_USE bool sp_chain_conclude(const sp_chain *chain, sp_error *err);

#endif
