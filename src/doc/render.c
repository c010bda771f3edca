#include "doc/render_private.h"

const char *fw_render(const fw_doc *doc, fw_render_options options)
{
    fw_context *scratch = fw_context_child(doc->ctx);
    const fw_node *root = scratch ? fw_outline(scratch, doc) : NULL;
    fw_text out = {.ctx = scratch};
    if (root && options.format == FW_JSON)
        fw_render_json(&out, root, doc->results);
    else if (root && options.format == FW_MARKDOWN)
        fw_render_markdown(&out, root);
    else if (root && options.format == FW_LATEX)
        fw_render_latex(&out, root);
    else if (root && options.format == FW_HTML)
        fw_render_html(&out, root, options.fragment);
    else if (root)
        fw_render_text(&out, root, options);
    const char *page =
        fw_failed(doc->ctx) ? NULL : fw_clone(doc->ctx, fw_string(&out), out.size + 1, 1);
    fw_context_free(scratch);
    return page;
}
