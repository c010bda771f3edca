#include "io/csv.h"
#include "base/input.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/unicode.h"

#include <math.h>

#include <csv.h>
#include <string.h>

enum { SAMPLE_ROWS = 40, SAMPLE_LINES = 200, PIECE_BYTES = 1 << 20, MOST_PIECES = 16 };

/* Rows of any width, as libcsv finds them. */
typedef struct {
    size_t first, count, line; /* its cells are cell[first] to cell[first + count - 1] */
    size_t filled;             /* cells that are not empty */
} record;

typedef struct {
    fw_context *ctx;
    char *pool; /* where the next cell's text goes */
    const char **cell;
    size_t n_cells, n_records;
    record *record, open;
    size_t unclosed; /* the line of a quote that is never closed, or 0 */
    char separator;
    bool short_of_memory;
} records;

static void on_cell(void *text, size_t size, void *data)
{
    records *r = data;
    if (size == 0 && r->separator == ' ')
        return;
    r->cell[r->n_cells++] = size ? memcpy(r->pool, text, size) : "";
    r->pool += size ? size + 1 : 0;
    r->open.count++;
    r->open.filled += size > 0;
}

static void on_row(int ending, void *data)
{
    (void)ending;
    records *r = data;
    if (r->open.filled)
        r->record[r->n_records++] = r->open;
    else
        r->n_cells = r->open.first;
    r->open = (record){.first = r->n_cells, .line = r->open.line};
}

/* Feeds libcsv a line at a time, to count lines. r has room enough. */
static void split_piece(records *r, const char *text, size_t size)
{
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)r->separator);
    csv_set_blk_size(&parser, 1 << 16);
    size_t line_of_row = 1;
    for (size_t at = 0; at < size && !r->short_of_memory;) {
        size_t n = strcspn(text + at, "\r\n");
        n += 1U + (text[at + n] == '\r' && text[at + n + 1] == '\n');
        n = n < size - at ? n : size - at;
        r->open.line++;
        line_of_row = parser.quoted ? line_of_row : r->open.line;
        r->short_of_memory = csv_parse(&parser, text + at, n, on_cell, on_row, r) < n;
        at += n;
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    r->unclosed = csv_fini(&parser, on_cell, on_row, r) != 0 ? line_of_row : 0;
    csv_free(&parser);
}

static size_t count_byte(const char *text, size_t size, char byte)
{
    size_t n = 0, k = 0;
    for (; k + 128 <= size; k += 128) { /* a block of fixed size is vectorised */
        unsigned char found = 0;
        for (size_t j = 0; j < 128; j++)
            found = (unsigned char)(found + (text[k + j] == byte));
        n += found;
    }
    for (; k < size; k++)
        n += text[k] == byte;
    return n;
}

/* Without quotes every line end ends a row, so threads can each take a piece of a long text. */
static bool split(records *r, const char *text, size_t size)
{
    const size_t most = memchr(text, '"', size) ? 1 : fw_threads_for(r->ctx, size / PIECE_BYTES);
    const size_t n = most < MOST_PIECES ? most : MOST_PIECES;
    size_t at[MOST_PIECES + 1] = {0}, cells[MOST_PIECES + 1] = {0}, rows[MOST_PIECES + 1] = {0};
    for (size_t k = 1; k <= n; k++) {
        const char *end = k < n ? memchr(text + size / n * k, '\n', size - size / n * k) : NULL;
        at[k] = end ? (size_t)(end - text) + 1 : size;
        const char *from = text + at[k - 1];
        const size_t bytes = at[k] - at[k - 1];
        const size_t ends = count_byte(from, bytes, '\n') + count_byte(from, bytes, '\r') + 1;
        rows[k] = rows[k - 1] + ends;
        cells[k] = cells[k - 1] + ends + count_byte(from, bytes, r->separator);
    }
    r->pool = FW_NEW(r->ctx, char, size + 1);
    r->cell = FW_NEW(r->ctx, const char *, cells[n]);
    r->record = FW_NEW(r->ctx, record, rows[n]);
    if (!r->pool || !r->cell || !r->record)
        return false;
    records piece[MOST_PIECES];
    FW_OMP(parallel for num_threads((int)n))
    for (size_t k = 0; k < n; k++) {
        records own = {NULL,
                       r->pool + at[k],
                       r->cell,
                       cells[k],
                       0,
                       r->record + rows[k],
                       .open = {.first = cells[k]},
                       .separator = r->separator};
        split_piece(&own, text + at[k], at[k + 1] - at[k]);
        piece[k] = own;
    }
    for (size_t k = 0, lines = 0; k < n; lines += piece[k++].open.line) {
        if (piece[k].short_of_memory)
            return fw_out_of_memory(r->ctx);
        r->unclosed += piece[k].unclosed;
        for (size_t i = 0; i < piece[k].n_records; i++) {
            r->record[r->n_records] = piece[k].record[i];
            r->record[r->n_records++].line += lines;
        }
    }
    return true;
}

/* The commonest width among the first rows, the greater in a tie; and how many have it. */
static size_t usual_width(const records *r, size_t *votes)
{
    const size_t n = r->n_records < SAMPLE_ROWS ? r->n_records : SAMPLE_ROWS;
    size_t width = 0;
    *votes = 0;
    for (size_t i = 0; i < n; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < n; j++)
            alike += r->record[j].count == r->record[i].count;
        if (alike > *votes || (alike == *votes && r->record[i].count > width)) {
            *votes = alike;
            width = r->record[i].count;
        }
    }
    return width;
}

/* Commas and spaces also stand inside cells, so the rarer signs are tried first. */
static char find_separator(fw_context *ctx, const fw_source *source)
{
    size_t size = 0;
    for (size_t line = 0; line < SAMPLE_LINES; line++) {
        size += strcspn(source->text + size, "\r\n");
        size += strspn(source->text + size, "\r\n");
    }
    char best = ',';
    size_t most = 0, votes;
    for (const char *sign = "\t;|, "; *sign && !(*sign == ' ' && most); sign++) {
        records r = {.ctx = fw_context_child(ctx), .separator = *sign};
        if (r.ctx && split(&r, source->text, size) && usual_width(&r, &votes) > 1 &&
            votes > most + most / 4) {
            most = votes;
            best = *sign;
        }
        fw_context_free(r.ctx);
    }
    return best;
}

static bool is_plain_decimal(const char *text, double *x)
{
    const char *end = fw_parse_decimal(text, x);
    return end && !*end && isfinite(*x);
}

/* Also with a decimal comma, full-width digits or a typeset minus. */
static bool is_decimal(const char *text, char point, double *x)
{
    if (point == '.' && is_plain_decimal(text, x))
        return true;
    char plain[64] = "";
    for (size_t n = 0; *text; n++) {
        int32_t ch = fw_next_char(&text);
        ch = ch >= u'！' && ch <= u'～' ? ch - u'！' + '!' : ch == u'−' ? '-' : ch;
        if (n + 1 == sizeof plain || ch < 0 || ch > 'e' || (ch == '.' && point != '.'))
            return false;
        plain[n] = (char)(ch == point ? '.' : ch);
    }
    return is_plain_decimal(plain, x);
}

/* A title starts with words and leaves most of the row empty. */
static bool is_title(const records *r, const record *row, size_t width)
{
    double x;
    const char *first = r->cell[row->first];
    if (width == 1 || !*first || is_decimal(first, '.', &x) || is_decimal(first, ',', &x))
        return false;
    return row->filled == 1 || (row->count != width && (*first == '#' || 2 * row->filled <= width));
}

static bool ragged(const records *r, const fw_csv *t, const record *row, size_t width)
{
    fw_fail_line(r->ctx, t->name, row->line,
                 "the number of cells is %zu in this row, but %zu in most rows", row->count, width);
    if (row->count > width && r->separator == ',')
        fw_hint(r->ctx, "a cell that holds a comma, even a decimal comma, must be in quotes");
    return false;
}

/* Moves the rows' cells together, without the columns at either side that are always empty. */
static bool square_off(const records *r, fw_csv *t, size_t width)
{
    const record *rows = r->record + t->n_titles;
    size_t left = width, right = 0;
    for (size_t i = 0; i < t->n_rows; i++) {
        const char **cell = r->cell + rows[i].first;
        size_t from = 0, to = rows[i].count;
        while (!*cell[from])
            from++;
        while (!*cell[to - 1])
            to--;
        if (to > width)
            return ragged(r, t, &rows[i], width);
        left = from < left ? from : left;
        right = to > right ? to : right;
    }
    t->n_columns = right - left;
    for (size_t i = 0; i < t->n_rows; i++) {
        if (rows[i].count < right)
            return ragged(r, t, &rows[i], width);
        if (rows[i].first + left > i * t->n_columns)
            memmove((void *)(t->cell + i * t->n_columns), (void *)(r->cell + rows[i].first + left),
                    t->n_columns * sizeof *t->cell);
        t->line[i] = rows[i].line;
    }
    return true;
}

/* 1,234 may be a thousand, so it takes a number such as 0,234 or 1,5 to prove a decimal comma. */
static bool has_decimal_commas(const fw_csv *t)
{
    for (size_t k = 0; k < t->n_rows * t->n_columns; k++) {
        const char *text = t->cell[k] + (*t->cell[k] == '-'), *comma = strchr(text, ',');
        double x;
        if (comma && is_decimal(text, ',', &x) &&
            (strlen(comma) != 4 || *text == '0' || comma == text || comma > text + 3))
            return true;
    }
    return false;
}

fw_csv *fw_csv_parse(fw_context *ctx, const fw_source *source)
{
    fw_csv *t = FW_NEW(ctx, fw_csv, 1);
    if (!t || !fw_check_text(ctx, source))
        return NULL;
    records r = {.ctx = ctx, .separator = find_separator(ctx, source)};
    if (!split(&r, source->text, source->size))
        return NULL;
    if (r.unclosed)
        fw_fail_line(ctx, source->name, r.unclosed, "this quote is never closed");
    else if (r.n_records == 0)
        fw_fail_line(ctx, source->name, 0, "the file has no rows of data");
    if (r.unclosed || r.n_records == 0)
        return NULL;

    size_t votes;
    const size_t width = usual_width(&r, &votes);
    *t = (fw_csv){.name = source->name, .cell = r.cell, .separator = r.separator};
    while (t->n_titles + 1 < r.n_records && is_title(&r, &r.record[t->n_titles], width))
        t->n_titles++;
    t->n_rows = r.n_records - t->n_titles;
    t->line = FW_NEW(ctx, size_t, t->n_rows);
    if (!t->line || !square_off(&r, t, width))
        return NULL;
    t->point = '.';
    if ((r.separator != ',' || strchr(source->text, '"')) && has_decimal_commas(t))
        t->point = ',';
    fw_free(r.record);
    return t;
}

fw_csv *fw_csv_read(fw_context *ctx, const char *path)
{
    const fw_source *source = fw_read_bytes(ctx, path, FW_MAX_FILE_BYTES);
    return source ? fw_csv_parse(ctx, source) : NULL;
}

bool fw_csv_is_number(const fw_csv *t, const char *text, double *x)
{
    return is_decimal(text, t->point, x);
}

bool fw_csv_looks_headed(const fw_csv *t)
{
    bool above_number = false;
    for (size_t j = 0; j < t->n_columns && t->n_rows > 1; j++) {
        double x;
        if (fw_csv_is_number(t, fw_csv_cell(t, 0, j), &x))
            return false;
        above_number |= fw_csv_is_number(t, fw_csv_cell(t, 1, j), &x);
    }
    return above_number;
}

bool fw_csv_take_header(fw_context *ctx, fw_csv *t)
{
    if (t->n_rows < 2)
        return fw_fail_line(ctx, t->name, t->line[0], "no rows of data follow this header");
    t->header = t->cell;
    t->cell += t->n_columns;
    t->line++;
    t->n_rows--;
    return true;
}

bool fw_csv_number(fw_context *ctx, const fw_csv *t, size_t row, size_t column, double *x)
{
    const char *text = fw_csv_cell(t, row, column);
    if (fw_csv_is_number(t, text, x))
        return true;
    const char *name = t->header && *t->header[column] ? fw_format(ctx, "'%s'", t->header[column])
                                                       : fw_format(ctx, "%zu", column + 1);
    if (!*text) {
        fw_fail_line(ctx, t->name, t->line[row], "column %s is empty, but needs a number", name);
        return fw_hint(ctx, "fill in the value, or remove the row");
    }
    fw_fail_line(ctx, t->name, t->line[row], "column %s holds '%s', which is not a finite number",
                 name, text);
    if (strchr(text, t->point == ',' ? '.' : ','))
        fw_hint(ctx, "write all numbers with one decimal mark, and with no mark between thousands");
    return false;
}
