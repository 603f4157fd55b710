/* Using every core. */
#ifndef SP_SYSTEM_PARALLEL_H
#define SP_SYSTEM_PARALLEL_H

#include <stddef.h>

/* The cores that this process may use; at least 1. */
int sp_core_count(void);

#endif
