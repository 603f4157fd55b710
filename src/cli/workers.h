/* Judges games on several threads, and prints them in the order in which they came. */
#ifndef SP_CLI_WORKERS_H
#define SP_CLI_WORKERS_H

#include "cli/printer.h"

typedef struct sp_workers sp_workers;

/* The printer is the workers' until sp_workers_finish. */
SP_MUST_USE bool sp_workers_new(sp_workers **out, int threads, sp_printer *printer, sp_error *err);

/* Copies `game`, first waiting for room if the threads are behind. Its path and parameters must outlive the
 * workers. Fails for lack of memory, or once standard output has failed. */
SP_MUST_USE bool sp_workers_add(sp_workers *workers, const sp_found_game *game, sp_error *err);

/* Waits until every game is printed, and frees the workers. NULL is harmless. */
void sp_workers_finish(sp_workers *workers);

#endif
