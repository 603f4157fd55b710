/* A decision as it was signed, whatever this release would make of its game. */
#ifndef SP_RECEIPT_RECALL_H
#define SP_RECEIPT_RECALL_H

#include "receipt/payload.h"

/* As much of the ruling as lists and sp_report_write show, from its payload and its stored `report`. It
 * replays the moves and judges nothing. */
SP_MUST_USE bool sp_ruling_recall(sp_ruling *out, sp_arena *arena, const sp_payload *payload, sp_text report,
                                  sp_error *err);

/* A stored report's `needs_person`, or NULL. Fails as sp_json_parse does. */
SP_MUST_USE bool sp_report_needs_person(const char **out, sp_arena *arena, sp_text report, sp_error *err);

#endif
