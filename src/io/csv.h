/* Tables as spreadsheets save them. Cells are parted by commas, semicolons, tabs, bars or spaces,
 * whichever makes the first rows equally wide, and may be quoted. Titles above the table, empty
 * rows, empty columns at either side and blanks around a cell are dropped. */
#ifndef FW_IO_CSV_H
#define FW_IO_CSV_H

#include "base/error.h"

typedef struct {
    const char *name;         /* of the file, for errors */
    size_t n_rows, n_columns; /* at least 1 each */
    const char **cell;        /* (n_rows, n_columns); "" if empty */
    size_t *line;             /* (n_rows): where each row ends, from 1 */
    const char **header;      /* (n_columns), or NULL until fw_csv_take_header() */
    size_t n_titles;          /* lines of text above the table */
    char separator, point;    /* `point` is ',' if the numbers have decimal commas, else '.' */
} fw_csv;

/* The table, or NULL: the text is not UTF-8 or is empty, a quoted cell does not end properly,
 * or a row has another width than the rest. It borrows the path. O(size). */
fw_csv *fw_csv_read(fw_context *ctx, const char *path);

/* The same rows, about `stretch_bytes` of text at a time. A stretch grows while its layout is in
 * doubt: while a column at either side is empty, or a comma may part thousands. The file is closed
 * with ctx. */
typedef struct fw_csv_stream fw_csv_stream;
fw_csv_stream *fw_csv_open(fw_context *ctx, const char *path, size_t stretch_bytes);

/* The next rows, valid until the next call; they have the header if it was taken from the first.
 * NULL at the end of the file and on failure: see fw_failed(). */
fw_csv *fw_csv_next(fw_csv_stream *s);

static inline const char *fw_csv_cell(const fw_csv *t, size_t row, size_t column)
{
    return t->cell[row * t->n_columns + column];
}

/* Whether the first row holds no number and has text above some number of the second row. A table
 * of words alone gives no sign of its header: there the caller must know. */
bool fw_csv_looks_headed(const fw_csv *t);

/* Makes the first row the header. Fails if no other row is left. */
bool fw_csv_take_header(fw_context *ctx, fw_csv *t);

/* Whether a cell's text is a finite number; if so, sets *x. */
bool fw_csv_is_number(const fw_csv *t, const char *text, double *x);

/* The same, but fails with the line, the column and the cause. */
bool fw_csv_number(fw_context *ctx, const fw_csv *t, size_t row, size_t column, double *x);

/* Whether the text is digits and such marks as people add to a number: 1,234 or 5% or $3. */
bool fw_csv_resembles_number(const char *text);

/* Whether it stands for a missing value: nothing, ?, NA and the like, or a spreadsheet's error. */
bool fw_csv_is_missing(const char *text);

/* The choice that is the word or, failing that, that is but for letter case. FW_NONE if there is
 * none; or if there are several, and then *twice is true. O(n). */
size_t fw_csv_match(const char *word, const char *const *choice, size_t n, bool *twice);

#endif
