#include "wire/stored/link.h"

#include <qrencode.h>
#include <string.h>

#include "json/put.h"

enum { LONGEST_PAGE = 256, QUIET_ZONE = 4, PIXELS_A_MODULE = 4 };

bool sp_link_read_page(sp_ruling_link *link, sp_arena *arena, const sp_input *input, sp_error *err)
{
    sp_fields fields;
    if (!sp_fields_read(&fields, arena, input, SP_NAMES("page"), err) ||
        !sp_json_string(&link->page, sp_field(&fields, "page"), LONGEST_PAGE, err))
        return false;
    const char *page = link->page ? link->page : "";
    bool is_address = (strncmp(page, "http://", 7) == 0 || strncmp(page, "https://", 8) == 0) &&
                      strlen(page) <= LONGEST_PAGE && !strpbrk(page, "# \t\r\n");
    return is_address || sp_fail(err, SP_E_BAD_VALUE,
                                 "`page` must be where players reach the service, as in https://go.example/");
}

/* One path of horizontal runs, which prints with no seams. */
static void add_svg(sp_buf *out, const QRcode *code)
{
    int side = code->width + 2 * QUIET_ZONE;
    sp_buf_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" "
        "role=\"img\" shape-rendering=\"crispEdges\"><title>A link to the ruling</title>"
        "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/><path d=\"",
        side, side, side * PIXELS_A_MODULE, side * PIXELS_A_MODULE, side, side);
    for (int y = 0; y < code->width; y++) {
        const unsigned char *row = code->data + (ptrdiff_t)y * code->width;
        for (int x = 0, run; x < code->width; x += run + 1) {
            for (run = 0; x + run < code->width && row[x + run] & 1U;)
                run++;
            if (run)
                sp_buf_format(out, "M%d %dh%dv1h-%dz", x + QUIET_ZONE, y + QUIET_ZONE, run, run);
        }
    }
    sp_buf_add_string(out, "\"/></svg>\n");
}

/* The token stands after `#`, so no browser sends it to a proxy or a log. */
bool sp_link_write(sp_buf *out, const sp_ruling_link *link, sp_format format, sp_arena *arena, sp_error *err)
{
    const char *url = sp_arena_format(arena, "%s#%s", link->page, link->token.text);
    if (!url)
        return sp_fail_memory(err);
    if (format == SP_FORMAT_JSON) {
        sp_put_object(out, NULL);
        sp_put_string(out, "ruling", link->ruling.text);
        sp_put_string(out, "token", link->token.text);
        sp_put_string(out, "url", url);
        sp_put_object_end(out);
        return true;
    }
    QRcode *code = QRcode_encodeString8bit(url, 0, QR_ECLEVEL_M);
    if (!code)
        return sp_fail_memory(err);
    add_svg(out, code);
    QRcode_free(code);
    return true;
}
