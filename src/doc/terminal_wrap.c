/* Breaks words into lines, in English and in Chinese. */
#include "doc/terminal_private.h"

#include <string.h>

enum { TIE = '\x01', SHORT_FORMULA = 28 }; /* a tie is a space at which a line should not end */

static void append_tied(fw_text *out, const fw_span *first, const fw_span *end)
{
    const size_t start = out->size;
    fw_append_plain(out, first, end);
    for (size_t k = start; k < out->size; k++)
        if (out->data[k] == ' ' && (k + 1 < out->size || !end))
            out->data[k] = TIE;
}

/* A short formula or command stays in one piece; a long formula may break at its operators. */
static const char *flatten(fw_context *ctx, const char *rich, size_t width)
{
    fw_text out = {.ctx = ctx};
    const fw_span *spans = fw_spans_of_words(ctx, rich);
    for (const fw_span *s = spans; s; s = s->next) {
        if (s->kind == FW_SPAN_MATH)
            for (const fw_span *piece = s->first, *end; piece; piece = end) {
                end = fw_line_end(ctx, piece, fw_smaller(width, SHORT_FORMULA));
                append_tied(&out, piece, end);
            }
        else if (s->kind == FW_SPAN_CODE && strlen(s->text) + 2 <= width)
            append_tied(&out, s, s->next);
        else
            fw_append_plain(&out, s, s->next);
    }
    fw_spans_free(spans);
    return fw_string(&out);
}

static bool may_end_line(int32_t c)
{
    return !fw_among(c, "（【《〈「『“‘([");
}

/* The end of the line that starts at `start`: the last good break, or else the least bad. */
static const char *line_end(const char *start, size_t width)
{
    const size_t size = strnlen(start, 4 * width + 1);
    if (!start[size] && fw_width(start, size) <= width)
        return start + size;
    const char *good = NULL, *tie = NULL, *forced = NULL, *p = start;
    size_t used = 0;
    bool typed = false; /* between backquotes, where Chinese too should stay in one piece */
    for (int32_t before = 0; *p;) {
        const char *at = p;
        const int32_t c = fw_next_char(&p);
        const size_t columns = fw_width(at, (size_t)(p - at));
        if (before && columns && c != ' ' && fw_may_start_line(c) && may_end_line(before)) {
            forced = at;
            const bool chinese = c != TIE && (fw_is_chinese(before) || fw_is_chinese(c));
            if (before == ' ' || (chinese && !typed))
                good = at;
            else if (before == TIE || chinese)
                tie = at;
        }
        typed ^= c == '`';
        used += columns;
        if (used > width && before && c != ' ')
            return good ? good : tie ? tie : forced ? forced : at;
        before = c;
    }
    return p;
}

fw_lines fw_wrap(fw_context *ctx, const char *rich, size_t width)
{
    fw_lines lines = {0};
    for (const char *p = flatten(ctx, rich, width), *end; *p; p = end) {
        end = line_end(p, width);
        size_t size = (size_t)(end - p);
        while (size && (p[size - 1] == ' ' || p[size - 1] == TIE))
            size--;
        char *line = FW_NEW(ctx, char, size + 1);
        if (!line || !FW_RESERVE(ctx, lines.line, lines.count + 1))
            break;
        for (size_t k = 0; k < size; k++)
            line[k] = (char)(p[k] == TIE ? ' ' : p[k]);
        lines.line[lines.count++] = line;
    }
    return lines;
}

void fw_append_repeated(fw_text *out, const char *s, size_t times)
{
    while (times--)
        fw_append(out, s);
}

void fw_put(fw_terminal t, const char *colour, const char *plain)
{
    if (t.colour && colour && *plain)
        fw_append_format(t.out, "\033[%sm%s\033[0m", colour, plain);
    else
        fw_append(t.out, plain);
}

void fw_line_start(fw_terminal t)
{
    fw_append_repeated(t.out, " ", t.indent);
}

void fw_line_finish(fw_terminal t)
{
    while (t.out->size && t.out->data[t.out->size - 1] == ' ')
        t.out->size--;
    fw_append(t.out, "\n");
}

void fw_put_words(fw_terminal t, const char *lead, const char *colour, const char *rich)
{
    fw_terminal hanging = t;
    hanging.indent += fw_width(lead, FW_NONE);
    const fw_lines lines = fw_wrap(t.ctx, rich, fw_room(hanging));
    for (size_t k = 0; k < lines.count; k++) {
        fw_line_start(k ? hanging : t);
        fw_put(t, colour, k ? "" : lead);
        fw_put(t, colour, lines.line[k]);
        fw_line_finish(t);
    }
}
