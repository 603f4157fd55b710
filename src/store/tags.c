#include "store/tags.h"

#include <string.h>

sp_tag sp_tag_of(int kind, sp_text text)
{
    sp_tag tag;
    size_t length = text.length < sizeof tag.bytes - 2 ? text.length : sizeof tag.bytes - 2;
    tag.length = 1 + length;
    tag.bytes[0] = (uint8_t)kind;
    if (length)
        memcpy(tag.bytes + 1, text.data, length);
    return tag;
}

sp_tag sp_tag_of_person(const sp_store *store, sp_tag_kind kind, sp_text text)
{
    sp_label label = sp_label_of(store, text);
    return sp_tag_of((int)kind, (sp_text){(const char *)&label, sizeof label});
}

static size_t count_slashes(sp_text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == '/';
    return count;
}

sp_tag sp_tag_of_reference(sp_text text, bool is_folder)
{
    size_t depth = count_slashes(text) - is_folder;
    return sp_tag_of(SP_TAG_REFERENCE + (depth < SP_DEEPEST_REFERENCE ? (int)depth : SP_DEEPEST_REFERENCE),
                     text);
}

sp_tag sp_tag_of_shared(sp_tag reference)
{
    reference.bytes[0] += SP_TAG_SHARED - SP_TAG_REFERENCE;
    return reference;
}

sp_tag sp_tag_with(sp_tag tag, uint8_t last)
{
    tag.bytes[tag.length++] = last;
    return tag;
}
