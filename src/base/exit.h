/* The program's exit statuses. */
#ifndef SP_BASE_EXIT_H
#define SP_BASE_EXIT_H

enum { SP_EXIT_FINE, SP_EXIT_NEGATIVE, SP_EXIT_BAD_INPUT, SP_EXIT_FAULT };

#endif
