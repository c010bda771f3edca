/* Finding the table in a file: its separator, its titles, its width and its decimal mark. */
#include "base/input.h"
#include "base/unicode.h"
#include "io/csv_private.h"

#include <string.h>

enum { SAMPLE_ROWS = 40 };

static const fw_csv with_points = {.point = '.'}, with_commas = {.point = ','};

/* The commonest width among the first rows, the greater in a tie; and how many have it. */
static size_t usual_width(const fw_records *r, size_t *votes)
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

/* The sign that gives most of the first rows one width. Commas and spaces also stand inside cells,
 * so the rarer signs are tried first, and a later one must do clearly better. */
static char find_separator(fw_context *ctx, const char *text)
{
    size_t size = 0;
    for (size_t line = 0; line < FW_CSV_SAMPLE_LINES; line++) {
        size += strcspn(text + size, "\r\n");
        size += strspn(text + size, "\r\n");
    }
    char best = ',';
    size_t most = 0, votes;
    for (const char *sign = "\t;|, "; *sign && !(*sign == ' ' && most); sign++) {
        if (!memchr(text, *sign, size))
            continue;
        fw_context *trial = fw_context_child(ctx);
        char *sample = trial ? FW_NEW(trial, char, size + 1) : NULL;
        fw_records r;
        if (sample && fw_csv_split(trial, memcpy(sample, text, size), size, *sign, 0, &r) &&
            usual_width(&r, &votes) > 1 && votes > most + most / 4) {
            most = votes;
            best = *sign;
        }
        fw_context_free(trial);
    }
    return best;
}

/* A title starts with words and leaves most of the row empty. */
static bool is_title(const fw_records *r, const fw_record *row, size_t width)
{
    double x;
    const char *first = r->cell[row->first];
    if (width == 1 || !*first || fw_csv_is_number(&with_points, first, &x) ||
        fw_csv_is_number(&with_commas, first, &x))
        return false;
    return row->filled == 1 || (row->count != width && (*first == '#' || 2 * row->filled <= width));
}

static bool ragged(fw_context *ctx, const fw_csv *t, const fw_record *row, size_t width)
{
    fw_fail_line(ctx, t->name, row->line,
                 "the number of cells is %zu in this row, but %zu in most rows", row->count, width);
    if (row->count > width && t->separator == ',')
        fw_hint(ctx, "a cell that holds a comma, even a decimal comma, must be in quotes");
    return false;
}

/* Moves the rows' cells together. `trim` drops the columns at either side that are always empty. */
static bool square_off(fw_context *ctx, const fw_records *r, fw_csv *t, size_t width, bool trim)
{
    const fw_record *rows = r->record + t->n_titles;
    size_t left = trim ? width : 0, right = trim ? 0 : width;
    for (size_t i = 0; i < t->n_rows; i++) {
        const char **cell = r->cell + rows[i].first;
        size_t from = 0, to = rows[i].count;
        while (!*cell[from])
            from++;
        while (!*cell[to - 1])
            to--;
        if (to > width)
            return ragged(ctx, t, &rows[i], width);
        left = from < left ? from : left;
        right = to > right ? to : right;
    }
    t->n_columns = right - left;
    for (size_t i = 0; i < t->n_rows; i++) {
        if (rows[i].count < right)
            return ragged(ctx, t, &rows[i], width);
        if (rows[i].first + left > i * t->n_columns)
            memmove((void *)(t->cell + i * t->n_columns), (void *)(r->cell + rows[i].first + left),
                    t->n_columns * sizeof *t->cell);
        t->line[i] = rows[i].line;
    }
    return true;
}

/* 1,234 may be a thousand, so it takes a number such as 0,234 or 1,5 to prove a decimal comma.
 * Returns false if there are numbers with commas, but none that proves it. */
static bool settle_point(fw_csv *t)
{
    bool doubt = false;
    for (size_t k = 0; k < t->n_rows * t->n_columns && t->point != ','; k++) {
        const char *text = t->cell[k] + (*t->cell[k] == '-'), *comma = strchr(text, ',');
        double x;
        if (!comma || !fw_csv_is_number(&with_commas, text, &x))
            continue;
        doubt = strlen(comma) == 4 && *text != '0' && comma > text && comma <= text + 3;
        t->point = doubt ? '.' : ',';
    }
    return !doubt;
}

static bool check_records(fw_context *ctx, fw_stretch s, const fw_records *r)
{
    if (r->quoting == FW_OPEN_QUOTE && !s.more)
        return fw_fail_line(ctx, s.name, r->faulty_line, "this quote is never closed");
    if (r->quoting == FW_TEXT_AFTER_QUOTE) {
        fw_fail_line(ctx, s.name, r->faulty_line,
                     "a cell in this row begins with a quote, but does not end with the next one");
        return fw_hint(ctx, "put the whole cell in quotes, and write each quote inside it twice");
    }
    if (s.above || s.more)
        return r->n_records >= (s.above ? 1 : SAMPLE_ROWS);
    return r->n_records > 0 || fw_fail_line(ctx, s.name, 0, "the file has no rows of data");
}

fw_csv *fw_csv_parse_stretch(fw_context *ctx, fw_stretch s, fw_records *r)
{
    fw_csv *t = FW_NEW(ctx, fw_csv, 1);
    if (!t)
        return NULL;
    *t = s.above ? *s.above
                 : (fw_csv){.name = s.name, .separator = find_separator(ctx, s.text), .point = '.'};
    const bool commas_in_cells = strchr(s.text, t->separator == ',' ? '"' : ',');
    if (fw_failed(ctx) || !fw_csv_split(ctx, s.text, s.size, t->separator, s.lines_above, r) ||
        !check_records(ctx, s, r))
        return NULL;

    size_t votes;
    const size_t width = s.above ? t->n_columns : usual_width(r, &votes);
    t->n_titles = 0;
    while (!s.above && t->n_titles + 1 < r->n_records &&
           is_title(r, &r->record[t->n_titles], width))
        t->n_titles++;
    t->n_rows = r->n_records - t->n_titles;
    t->cell = r->cell;
    t->line = FW_NEW(ctx, size_t, t->n_rows);
    if (!t->line || !square_off(ctx, r, t, width, !s.above))
        return NULL;
    const bool settled = !commas_in_cells || settle_point(t);
    if (s.more && (!settled || t->n_columns < width)) /* an empty column may yet be filled */
        return NULL;
    fw_free(r->record);
    return t;
}

fw_csv *fw_csv_read(fw_context *ctx, const char *path)
{
    size_t size = 0;
    char *text = fw_read_editable(ctx, path, FW_MAX_FILE_BYTES, &size);
    if (!text || !fw_check_text(ctx, &(fw_source){path, text, size}))
        return NULL;
    return fw_csv_parse_stretch(ctx, (fw_stretch){path, text, .size = size}, &(fw_records){0});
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
