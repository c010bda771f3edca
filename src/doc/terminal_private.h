/* The parts of the terminal renderer. */
#ifndef FW_DOC_TERMINAL_PRIVATE_H
#define FW_DOC_TERMINAL_PRIVATE_H

#include "doc/render_private.h"

/* Where lines go: each starts at column `indent` and ends by column `width`. */
typedef struct {
    fw_context *ctx;
    fw_text *out;
    size_t indent, width;
    bool colour;
} fw_terminal;

#define FW_BOLD "1" /* colours are the parameters of ANSI's "select graphic rendition" */
#define FW_FAINT "2"

typedef struct {
    size_t count;
    const char **line;
} fw_lines;

/* Rich words as plain lines of at most `width` columns. Linear time. */
fw_lines fw_wrap(fw_context *ctx, const char *rich, size_t width);

static inline size_t fw_room(fw_terminal t)
{
    return t.width > t.indent + 8 ? t.width - t.indent : 8;
}

void fw_append_repeated(fw_text *out, const char *s, size_t times);
/* Plain text, in a colour if the terminal has colours and `colour` is not NULL. */
void fw_put(fw_terminal t, const char *colour, const char *plain);
/* Starts a line; ends it, without its trailing spaces. */
void fw_line_start(fw_terminal t);
void fw_line_finish(fw_terminal t);
/* Wrapped words that hang from a plain lead, such as "1. ". */
void fw_put_words(fw_terminal t, const char *lead, const char *colour, const char *rich);

void fw_put_table(fw_terminal t, const fw_table *table);
void fw_put_matrices(fw_terminal t, const fw_matrices *group);

#endif
