/* Splitting text into records, with libcsv. */
#include "base/parallel.h"
#include "io/csv_private.h"

#include <csv.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 20, MOST_PIECES = 16 };

/* Whole lines of the text, for one thread. */
typedef struct {
    char *text;
    size_t size;
    size_t most_cells, most_records;
    fw_records found;
    fw_record open; /* the record in hand */
    char *pool;     /* where the next cell goes: over text that libcsv has already taken */
    char separator;
    bool short_of_memory;
} piece;

static void on_cell(void *text, size_t size, void *data)
{
    piece *p = data;
    if (size == 0 && p->separator == ' ')
        return;
    p->found.cell[p->open.first + p->open.count++] = memcpy(p->pool, text, size);
    p->open.filled += size > 0;
    p->pool[size] = '\0';
    p->pool += size + 1;
}

static void on_row(int ending, void *data)
{
    (void)ending;
    piece *p = data;
    if (p->open.filled) {
        p->found.record[p->found.n_records++] = p->open;
        p->open.first += p->open.count;
    }
    p->open.count = p->open.filled = 0;
}

/* Unless it is strict, libcsv lets a cell such as "a"b run on over the rows below. If it is, it
 * also stops at the quote in a cell such as 5" disk, which is harmless and is let through. */
static bool feed(struct csv_parser *parser, piece *p, const char *line, size_t size)
{
    size_t done = 0;
    while ((done += csv_parse(parser, line + done, size - done, on_cell, on_row, p)) < size) {
        if (csv_error(parser) != CSV_EPARSE || parser->quoted)
            return false;
        csv_set_opts(parser, 0);
        done += csv_parse(parser, line + done, 1, on_cell, on_row, p);
        csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    }
    return true;
}

/* libcsv gets a line at a time, since it does not count them. */
static piece split_piece(piece p)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)p.separator);
    csv_set_blk_size(&parser, 1 << 16);
    bool fed = true;
    for (const char *line = p.text, *end; fed && line < p.text + p.size; line = end) {
        end = line + strcspn(line, "\r\n");
        end += *end == '\r' && end[1] == '\n' ? 2 : *end != '\0';
        p.open.line++;
        if (!parser.quoted) {
            p.found.faulty_line = p.open.line;
            p.found.faulty_byte = (size_t)(line - p.text);
        }
        fed = feed(&parser, &p, line, (size_t)(end - line));
    }
    if (!fed && csv_error(&parser) == CSV_EPARSE)
        p.found.quoting = FW_TEXT_AFTER_QUOTE;
    else if (!fed)
        p.short_of_memory = true;
    else if (csv_fini(&parser, on_cell, on_row, &p) != 0)
        p.found.quoting = FW_OPEN_QUOTE;
    csv_free(&parser);
    return p;
}

/* A record ends at a line's end, and a cell there or at a separator. */
static void measure(piece *p)
{
    enum { BLOCK = 128 }; /* a loop of fixed length is vectorised */
    const char *text = p->text, separator = p->separator;
    size_t ends = p->size > 0 && text[p->size - 1] != '\n', separators = 0, k = 0;
    for (; k + BLOCK <= p->size; k += BLOCK) {
        unsigned char e = 0, s = 0;
        for (size_t j = 0; j < BLOCK; j++) {
            e = (unsigned char)(e + ((text[k + j] == '\n') | (text[k + j] == '\r')));
            s = (unsigned char)(s + (text[k + j] == separator));
        }
        ends += e;
        separators += s;
    }
    for (; k < p->size; k++) {
        ends += text[k] == '\n' || text[k] == '\r';
        separators += text[k] == separator;
    }
    p->most_records = ends;
    p->most_cells = ends + separators;
}

/* Without quotes every line's end ends a record, so threads can each take a piece. */
static size_t cut(fw_context *ctx, char *text, size_t size, char separator, piece *pieces)
{
    const size_t most = memchr(text, '"', size) ? 1 : fw_threads_for(ctx, size / PIECE_BYTES);
    const size_t n = most < MOST_PIECES ? most : MOST_PIECES;
    for (size_t k = 1, from = 0; k <= n; k++) {
        const char *end = k < n ? memchr(text + size / n * k, '\n', size - size / n * k) : NULL;
        const size_t to = end ? (size_t)(end - text) + 1 : size;
        pieces[k - 1] =
            (piece){text + from, to - from, .pool = text + from, .separator = separator};
        from = to;
    }
    return n;
}

/* The pieces share one array of cells and one of records. */
static bool make_room(fw_context *ctx, piece *pieces, size_t n)
{
    size_t cells = 0, rows = 0;
    for (size_t k = 0; k < n; k++) {
        pieces[k].open.first = cells;
        cells += pieces[k].most_cells;
        rows += pieces[k].most_records;
    }
    fw_records room = {.cell = FW_NEW(ctx, const char *, cells),
                       .record = FW_NEW(ctx, fw_record, rows)};
    if (!room.cell || !room.record)
        return false;
    for (size_t k = 0; k < n; room.record += pieces[k++].most_records)
        pieces[k].found = room;
    return true;
}

bool fw_csv_split(fw_context *ctx, char *text, size_t size, char separator, size_t lines_above,
                  fw_records *records)
{
    piece pieces[MOST_PIECES] = {0};
    const size_t n = cut(ctx, text, size, separator, pieces);
    pieces[0].open.line = lines_above;
    FW_OMP(parallel for num_threads((int)n))
    for (size_t k = 0; k < n; k++)
        measure(&pieces[k]);
    if (!make_room(ctx, pieces, n))
        return false;
    FW_OMP(parallel for num_threads((int)n))
    for (size_t k = 0; k < n; k++)
        pieces[k] = split_piece(pieces[k]);

    *records = pieces[0].found;
    records->n_records = 0;
    for (size_t k = 0, lines = 0; k < n; lines += pieces[k++].open.line) {
        if (pieces[k].short_of_memory)
            return fw_out_of_memory(ctx);
        for (size_t i = 0; i < pieces[k].found.n_records; i++) {
            records->record[records->n_records] = pieces[k].found.record[i];
            records->record[records->n_records++].line += lines;
        }
    }
    return true;
}
