/* A request as it arrives, over HTTP or from the command line. */
#ifndef SP_WIRE_INPUT_H
#define SP_WIRE_INPUT_H

#include "base/codes.h"

/* Both are decoded and never NULL. The name is the field's (`to_play`); a bare flag has the value "". */
typedef struct sp_parameter {
    const char *name, *value;
} sp_parameter;

typedef struct sp_input {
    sp_text body;
    int first_line; /* of `body` in a larger file, from 1; 0 if it stands alone */
    const sp_parameter *parameters;
    size_t parameter_count;
    bool is_utf8; /* as a byte order mark showed, which may since have been taken off */
} sp_input;

#endif
