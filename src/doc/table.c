#include "doc/table.h"

fw_table *fw_table_add(fw_doc *doc, const char *caption, size_t n_columns)
{
    fw_table *t = fw_doc_add(doc, FW_TABLE, caption, sizeof *t);
    if (t)
        *t = (fw_table){.ctx = doc->ctx, .n_columns = n_columns};
    return t;
}

void fw_cell(fw_table *t, const char *text)
{
    if (t && FW_RESERVE(t->ctx, t->cell, t->n_cells + 1))
        t->cell[t->n_cells++] = (fw_table_cell){.text = text};
}

void fw_cell_words(fw_table *t, const char *format, ...)
{
    FW_WITH_ARGUMENTS(format, fw_cell(t, t ? fw_vwords(t->ctx, format, args) : ""));
}

void fw_cell_math(fw_table *t, const char *format, ...)
{
    FW_WITH_ARGUMENTS(format,
                      fw_cell(t, t ? fw_inline(t->ctx, "%s", fw_vmath(t->ctx, format, args)) : ""));
}

void fw_cell_number(fw_table *t, double x)
{
    fw_cell(t, t ? fw_num(t->ctx, x) : "");
}

void fw_row_gap(fw_table *t)
{
    for (size_t j = 0; t && j < t->n_columns; j++)
        fw_cell(t, "⋮");
}

void fw_cell_why(fw_table *t, const char *format, ...)
{
    if (!t || !t->n_cells)
        return;
    FW_WITH_ARGUMENTS(format, t->cell[t->n_cells - 1].why = fw_vmath(t->ctx, format, args));
}

void fw_cell_mark(fw_table *t, bool marked)
{
    if (t && t->n_cells)
        t->cell[t->n_cells - 1].marked = marked;
}

fw_matrices *fw_matrices_add(fw_doc *doc)
{
    fw_matrices *m = fw_doc_add(doc, FW_MATRICES, NULL, sizeof *m);
    if (m)
        m->ctx = doc->ctx;
    return m;
}

void fw_matrix_add(fw_matrices *m, fw_matrix matrix)
{
    if (m && FW_RESERVE(m->ctx, m->matrix, m->count + 1))
        m->matrix[m->count++] = matrix;
}

void fw_matrix_add_numbers(fw_matrices *m, const char *name, const double *x, size_t n_rows,
                           size_t n_columns)
{
    const char **entry = m ? FW_NEW(m->ctx, const char *, n_rows *n_columns) : NULL;
    if (!entry)
        return;
    for (size_t k = 0; k < n_rows * n_columns; k++)
        entry[k] = fw_num(m->ctx, x[k]);
    fw_matrix_add(m, (fw_matrix){name, n_rows, n_columns, entry});
}
