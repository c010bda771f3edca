/* Reading a table a stretch at a time. */
#include "base/input.h"
#include "base/text.h"
#include "io/csv_private.h"

#include <string.h>

struct fw_csv_stream {
    fw_input *in;
    size_t stretch_bytes;
    fw_text unused;          /* lines that have been read, but have not become rows */
    size_t n_lines, n_typed; /* read so far; and those that are not empty */
    fw_stretch next;
    fw_csv layout;
    fw_csv *latest;
    fw_context *memory; /* of the latest rows; but the first, with the header, are kept */
};

fw_csv_stream *fw_csv_open(fw_context *ctx, const char *path, size_t stretch_bytes)
{
    const fw_csv_stream s = {fw_input_open(ctx, path), stretch_bytes, .unused = {.ctx = ctx},
                             .next = {.name = path, .more = true}};
    return s.in ? fw_clone(ctx, &s, 1, sizeof s) : NULL;
}

static bool read_lines(fw_csv_stream *s, size_t bytes)
{
    fw_context *ctx = s->unused.ctx;
    fw_line line;
    while (!fw_failed(ctx) && (s->unused.size < bytes || s->n_typed < FW_CSV_SAMPLE_LINES) &&
           (s->next.more = fw_input_line(s->in, &line))) {
        fw_append_bytes(&s->unused, line.text, line.size);
        fw_append(&s->unused, line.ending);
        s->n_lines++;
        s->n_typed += line.size > 0;
        fw_input_within_limit(s->in, s->unused.size, FW_MAX_FILE_BYTES);
    }
    return !fw_failed(ctx);
}

/* Keeps only the row, if any, in whose quotes the stretch ended. */
static void pass_rows(fw_csv_stream *s, const fw_records *r)
{
    const bool open = r->quoting == FW_OPEN_QUOTE;
    const size_t used = open ? r->faulty_byte : s->unused.size;
    s->unused.size -= used;
    memmove(s->unused.data, s->unused.data + used, s->unused.size + 1);
    s->next.lines_above = open ? r->faulty_line - 1 : s->n_lines;
}

fw_csv *fw_csv_next(fw_csv_stream *s)
{
    if (s->latest) {
        s->layout = *s->latest;
        s->next.above = &s->layout;
    }
    s->latest = NULL;
    for (size_t bytes = s->stretch_bytes; s->next.more && read_lines(s, bytes);
         bytes = 2 * s->unused.size) {
        fw_context_free(s->memory);
        s->memory = fw_context_child(s->unused.ctx);
        s->next.size = s->unused.size;
        s->next.text =
            s->memory ? fw_clone(s->memory, fw_string(&s->unused), s->next.size + 1, 1) : NULL;
        fw_records r;
        s->latest = s->next.text ? fw_csv_parse_stretch(s->memory, s->next, &r) : NULL;
        if (s->latest) {
            pass_rows(s, &r);
            s->memory = s->next.above ? s->memory : NULL;
            break;
        }
    }
    return s->latest;
}
