#include "http/protocol/negotiate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name, *content_type;
} FORMATS[] = {
    [SP_FORMAT_JSON] = {"json", "application/json"},
    [SP_FORMAT_TEXT] = {"text", "text/plain; charset=utf-8"},
    [SP_FORMAT_SVG] = {"svg", "image/svg+xml"},
    [SP_FORMAT_SGF] = {"sgf", "application/x-go-sgf; charset=utf-8"},
    [SP_FORMAT_CSV] = {"csv", "text/csv; charset=utf-8"},
    [SP_FORMAT_EVENTS] = {"events", "text/event-stream"},
};

const char *sp_format_name(sp_format format)
{
    return FORMATS[format].name;
}

const char *sp_format_content_type(sp_format format)
{
    return FORMATS[format].content_type;
}

bool sp_take_listed(sp_text *out, const char **list)
{
    if (!*list || !**list)
        return false;
    size_t length = strcspn(*list, ",");
    *out = sp_text_trim((sp_text){*list, length});
    *list += length + ((*list)[length] == ',');
    return true;
}

static bool find_named(sp_format *out, unsigned offers, const char *named, sp_error *err)
{
    char choices[64] = "";
    for (size_t format = 0; format < SP_COUNT(FORMATS); format++) {
        if (!(offers & SP_OFFER(format)))
            continue;
        if (strcasecmp(named, FORMATS[format].name) == 0) {
            *out = (sp_format)format;
            return true;
        }
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "", FORMATS[format].name);
    }
    return sp_fail(err, SP_E_NOT_ACCEPTABLE, "`format` is \"%.20s\", but this route offers: %s", named,
                   choices);
}

/* How closely a media range names a type: 3 exactly, 2 by its family, 1 as any type, 0 not at all. */
static int closeness(sp_text range, const char *type)
{
    size_t length = strcspn(range.data, "; \t,"), family = strcspn(type, "/") + 1;
    if (length == strcspn(type, ";") && strncasecmp(range.data, type, length) == 0)
        return 3;
    if (length == family + 1 && strncasecmp(range.data, type, family) == 0 && range.data[family] == '*')
        return 2;
    return sp_text_is((sp_text){range.data, length}, "*/*");
}

static double quality_of(sp_text range)
{
    for (const char *at = range.data, *end = at + range.length; (at = memchr(at, ';', (size_t)(end - at)));) {
        at += 1 + strspn(at + 1, " \t");
        if (at >= end)
            break;
        if (strncasecmp(at, "q=", 2) == 0)
            return strtod(at + 2, NULL);
    }
    return 1;
}

/* Greater is better, and 0 is unacceptable. Quality counts first, then closeness, then the order. */
static int liking_for(const char *type, const char *accept)
{
    enum { MOST_RANGES = 64 };
    int liking = 0, closest = 0;
    sp_text range;
    for (int place = 0; place < MOST_RANGES && sp_take_listed(&range, &accept); place++) {
        int close = closeness(range, type);
        if (close <= closest)
            continue;
        double quality = quality_of(range);
        closest = close;
        liking = quality > 0 && quality <= 1 ? ((int)(quality * 1000) * 4 + close) * MOST_RANGES - place : 0;
    }
    return liking;
}

bool sp_prefers(const char *accept, const char *type, const char *other)
{
    return liking_for(type, accept) > liking_for(other, accept);
}

bool sp_negotiate(sp_format *out, unsigned offers, const char *named, const char *accept, sp_error *err)
{
    *out = SP_FORMAT_JSON;
    if (named)
        return find_named(out, offers | SP_OFFER(SP_FORMAT_JSON), named, err);
    int best = offers && accept ? liking_for(FORMATS[SP_FORMAT_JSON].content_type, accept) : 0;
    for (size_t format = 0; accept && format < SP_COUNT(FORMATS); format++) {
        int liking = offers & SP_OFFER(format) ? liking_for(FORMATS[format].content_type, accept) : 0;
        if (liking > best) {
            best = liking;
            *out = (sp_format)format;
        }
    }
    return true;
}
