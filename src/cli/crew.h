/* Judges games on several threads, and prints them in the order in which they came. */
#ifndef SP_CLI_CREW_H
#define SP_CLI_CREW_H

#include "cli/printer.h"

typedef struct sp_crew sp_crew;

/* The printer is the crew's until sp_crew_finish. */
SP_MUST_USE bool sp_crew_new(sp_crew **out, int threads, sp_printer *printer, sp_error *err);

/* Copies `game`, first waiting for room if the threads are behind. Its path and parameters must outlive the
 * crew. Fails for lack of memory, or once standard output has failed. */
SP_MUST_USE bool sp_crew_add(sp_crew *crew, const sp_found_game *game, sp_error *err);

/* Waits until every game is printed, and frees the crew. NULL is harmless. */
void sp_crew_finish(sp_crew *crew);

#endif
