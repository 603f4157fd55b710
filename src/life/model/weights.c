#include "life/model/weights.h"

#include <assert.h>

#include "base/embedded.h"
#include "shinpan/life.h"

const sp_weights *sp_trained_weights(void)
{
    const sp_embedded *file = sp_embedded_find(sp_library_files, sp_text_of("src/life/model/model.bin"));
    assert(file && sp_embedded_text(file).length == sizeof(sp_weights));
    return (const sp_weights *)file->bytes;
}

const char *sp_model_version(void)
{
    return sp_trained_weights()->version;
}
