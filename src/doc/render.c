#include "doc/render_private.h"

#include <string.h>

size_t fw_table_rows(const fw_table *t)
{
    return t->n_columns ? (t->n_cells + t->n_columns - 1) / t->n_columns : 0;
}

fw_table_cell fw_table_at(const fw_table *t, size_t row, size_t column)
{
    const size_t k = row * t->n_columns + column;
    return k < t->n_cells ? t->cell[k] : (fw_table_cell){.text = ""};
}

size_t fw_whole_part(const char *plain)
{
    const char *p = plain;
    const char *digits = fw_among(fw_next_char(&p), "+-−") ? p : plain;
    if (strcmp(digits, "∞") == 0)
        return strlen(plain);
    const char *end = digits + fw_number_size(digits);
    if (end == digits || end[*end == '%'])
        return FW_NONE;
    return (size_t)(digits - plain) + strspn(digits, "0123456789");
}

bool fw_column_is_numeric(fw_context *ctx, const fw_table *t, size_t column)
{
    bool numeric = false;
    for (size_t row = 1; row < fw_table_rows(t); row++) {
        const char *plain = fw_plain_words(ctx, fw_table_at(t, row, column).text), *rest = plain;
        if (fw_whole_part(plain) != FW_NONE)
            numeric = true;
        else if (*plain && (!fw_among(fw_next_char(&rest), "⋮…—–-·") || *rest))
            return false;
    }
    return numeric;
}

const char *fw_render(const fw_doc *doc, fw_render_options options)
{
    fw_context *scratch = fw_context_child(doc->ctx);
    const fw_node *root = scratch ? fw_outline(scratch, doc) : NULL;
    fw_text out = {.ctx = scratch};
    if (root && options.format == FW_JSON)
        fw_render_json(&out, root, doc->results);
    else if (root)
        fw_render_text(&out, root, options);
    const char *page =
        fw_failed(doc->ctx) ? NULL : fw_clone(doc->ctx, fw_string(&out), out.size + 1, 1);
    fw_context_free(scratch);
    return page;
}
