/* The error codes of the program, which the library never gives. Callers know them only by their names in
 * wire/write/problem.c, so their numbers may change. */
#ifndef SP_BASE_CODES_H
#define SP_BASE_CODES_H

#include "shinpan/error.h"

#endif
