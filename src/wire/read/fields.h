/* A request's fields, whether they come in its body or as query parameters or command-line flags. */
#ifndef SP_WIRE_FIELDS_H
#define SP_WIRE_FIELDS_H

#include "json/read.h"

/* Both are decoded and never NULL. The name is the field's (`to_play`); a bare flag has the value "". */
typedef struct sp_parameter {
    const char *name, *value;
} sp_parameter;

typedef struct sp_input {
    sp_text body;
    int first_line; /* of `body` in a larger file, from 1; 0 if it stands alone */
    const sp_parameter *parameters;
    size_t parameter_count;
} sp_input;

typedef struct sp_fields {
    sp_json body;
    const sp_json *parameters;
    size_t parameter_count;
    /* Only of a game (query.h): */
    sp_input input;         /* with its body in UTF-8 */
    sp_text file;           /* the original bytes, if it came as a record file or in `sgf`; else empty */
    sp_json ogs_record;     /* the body, if it is one */
    sp_text unparsed_moves; /* the body's array of moves, if it was left out of the tree */
} sp_fields;

/* Reads an input that is not a game: an empty body or a JSON object, and parameters. A name that is repeated
 * or not in `known` (which may be NULL) is an error. */
SP_MUST_USE bool sp_fields_read(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names known,
                                sp_error *err);

/* Its parts, for a caller who must look at the body first: parsing the body, and checking the names in
 * `fields->body` while adding the parameters. */
SP_MUST_USE bool sp_input_parse(sp_json *out, sp_arena *arena, const sp_input *input, sp_error *err);
SP_MUST_USE bool sp_fields_complete(sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names known,
                                    sp_error *err);

/* The value of the parameter `charset`, or NULL. */
const char *sp_input_charset(const sp_input *input);
/* `input` with a body that its `charset` says is UTF-16 turned into UTF-8. Fails with SP_E_BAD_CHARSET. */
SP_MUST_USE bool sp_input_narrow(sp_input *out, sp_arena *arena, const sp_input *input, sp_error *err);

/* The parameter of this name, else the body's member. */
sp_json sp_field(const sp_fields *fields, const char *name);
bool sp_field_is_given(const sp_fields *fields, const char *name);
/* A field that must be given: fails with SP_E_BAD_VALUE if it is not. */
SP_MUST_USE bool sp_field_required(sp_json *out, const sp_fields *fields, const char *name, sp_error *err);

/* A field that may have parts, which a parameter then gives as JSON. */
SP_MUST_USE bool sp_field_structured(sp_json *out, const sp_fields *fields, const char *name, sp_arena *arena,
                                     sp_error *err);

#endif
