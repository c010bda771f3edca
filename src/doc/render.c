#include "doc/render.h"

const char *fw_render(const fw_doc *doc, fw_render_options options)
{
    (void)options;
    json_t *all = json_pack("{sO}", "results", doc->results);
    const size_t size = json_dumpb(all, NULL, 0, 0);
    char *text = FW_NEW(doc->ctx, char, size + 1);
    if (text)
        json_dumpb(all, text, size, 0);
    json_decref(all);
    return text;
}
