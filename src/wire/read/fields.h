/* A request's fields, whether they come in its body or as query parameters or command-line flags. */
#ifndef SP_WIRE_FIELDS_H
#define SP_WIRE_FIELDS_H

#include "wire/read/input.h"
#include "json/read.h"

typedef struct sp_fields {
    sp_json body;
    const sp_json *parameters;
    size_t parameter_count;
    sp_input input; /* with its body in UTF-8, and a form's fields as parameters */
    /* Only of a game (query.h): */
    sp_text file;           /* the original bytes, if it came as a record file or in `sgf`; else empty */
    sp_json ogs_record;     /* the body, if it is one */
    sp_text unparsed_moves; /* the body's array of moves, if it was left out of the tree */
} sp_fields;

/* Reads an input that is not a game: an empty body, a form or a JSON object, and parameters. A name that is
 * repeated or not in `known` (which may be NULL) is an error. */
SP_MUST_USE bool sp_fields_read(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names known,
                                sp_error *err);

/* Its parts, for a caller who must look at the body first: parsing the body, and checking the names in
 * `fields->body` while adding the parameters. */
SP_MUST_USE bool sp_input_parse(sp_json *out, sp_arena *arena, const sp_input *input, sp_error *err);
SP_MUST_USE bool sp_fields_complete(sp_fields *fields, sp_arena *arena, const sp_input *input, sp_names known,
                                    sp_error *err);

/* The value of the parameter `charset`, or NULL. */
const char *sp_input_charset(const sp_input *input);
/* `input` with a UTF-16 body turned into UTF-8, and no byte order mark. Fails with SP_E_BAD_CHARSET. */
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
