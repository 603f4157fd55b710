/* Comparing records, for tests and fuzz targets alike. */
#ifndef SP_TESTS_RECORDS_H
#define SP_TESTS_RECORDS_H

#include "shinpan/record.h"

/* Writes `record` as SGF and reads it back. Names the first thing that changed, or gives NULL. */
const char *sgf_round_trip_fault(const sp_record *record, sp_arena *arena);

#endif
