/* libpq, loaded on first use: with its TLS, Kerberos and LDAP it would slow every command's start. */
#ifndef SP_STORE_LIBPQ_H
#define SP_STORE_LIBPQ_H

#if !defined(SP_NO_POSTGRESQL) && __has_include(<postgresql/libpq-fe.h>)
#include <postgresql/libpq-fe.h>
#elif !defined(SP_NO_POSTGRESQL) && __has_include(<libpq-fe.h>)
#include <libpq-fe.h>
#endif

#include "base/codes.h"

/* libpq's own header defines this from version 14. */
#ifdef LIBPQ_HAS_PIPELINING

/* clang-format off */
#define SP_LIBPQ_FUNCTIONS(F)                                                                              \
    F(clear) F(connectdbParams) F(conninfoFree) F(conninfoParse) F(consumeInput) F(enterPipelineMode)      \
    F(errorMessage) F(exitPipelineMode) F(finish) F(flush) F(freemem) F(ftype) F(getResult) F(getisnull)   \
    F(getlength) F(getvalue) F(isBusy) F(nfields) F(notifies) F(ntuples) F(pipelineStatus) F(pipelineSync) \
    F(resultErrorField) F(resultStatus) F(sendPrepare) F(sendQuery) F(sendQueryPrepared)                   \
    F(setNoticeProcessor) F(setnonblocking) F(socket) F(status) F(transactionStatus)
/* clang-format on */

/* `sp_pq.flush` is PQflush, and so on. */
extern struct sp_libpq {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares its argument. */
#define SP_LIBPQ_MEMBER(name) __typeof__(&PQ##name) name;
    SP_LIBPQ_FUNCTIONS(SP_LIBPQ_MEMBER)
} sp_pq;

#endif

/* Fills in `sp_pq`. Fails if the library is missing or the program was built without it. */
SP_MUST_USE bool sp_libpq_load(sp_error *err);

#endif
