/* shinpan/diagram.h: a board with marks on it, as text for a terminal or as SVG. */
#ifndef SHINPAN_DIAGRAM_H
#define SHINPAN_DIAGRAM_H

#include "shinpan/buffer.h"
#include "shinpan/record.h"

/* Zeroed fields beside `board` mark nothing. */
typedef struct sp_diagram {
    sp_board board;
    sp_points territory[SP_COLORS]; /* shown on empty points and dead stones */
    sp_points dead;
    sp_points disputed;
    const int8_t *ownership; /* by point, from 100 (Black's) to -100 (White's); NULL shades nothing */
    sp_point last_move;
    sp_move illegal;     /* not on `board`; marked if its point is one of the board's */
    const sp_move *line; /* numbered from 1; each has a colour, and none is on `board` */
    size_t line_length;
    const char *title, *subtitle, *line_caption; /* UTF-8 or NULL; only the SVG shows them */
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_diagram;

/* Lines of ASCII: the board between its coordinates, and a key to the marks on it. The line is not shown. */
SP_API void sp_diagram_write_text(sp_buf *out, const sp_diagram *diagram);

/* A complete SVG document with no script, style sheet or outside reference. */
SP_API void sp_diagram_write_svg(sp_buf *out, const sp_diagram *diagram);

#endif
