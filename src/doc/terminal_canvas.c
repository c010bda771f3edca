#include "doc/terminal_private.h"

#include <string.h>

fw_canvas fw_canvas_create(fw_context *ctx, int width, int height)
{
    return (fw_canvas){width, height, FW_NEW(ctx, fw_canvas_cell, (size_t)width * (size_t)height)};
}

static fw_canvas_cell *cell_at(const fw_canvas *c, int x, int y)
{
    const bool inside = c->cell && x >= 0 && x < c->width && y >= 0 && y < c->height;
    return inside ? &c->cell[y * c->width + x] : NULL;
}

void fw_canvas_write(fw_canvas *c, int x, int y, const char *colour, const char *plain)
{
    fw_canvas_cell *cell = NULL;
    for (const char *p = plain, *start = p; fw_next_char(&p); start = p) {
        const size_t size = (size_t)(p - start), columns = fw_width(start, size);
        if (columns && (cell = cell_at(c, x++, y)))
            *cell = (fw_canvas_cell){.colour = colour};
        if (cell && strlen(cell->glyph) + size < sizeof cell->glyph)
            memcpy(cell->glyph + strlen(cell->glyph), start, size);
        fw_canvas_cell *right = columns == 2 ? cell_at(c, x++, y) : NULL;
        if (right)
            *right = (fw_canvas_cell){.covered = true, .colour = colour};
    }
}

void fw_canvas_centre(fw_canvas *c, int x, int y, const char *colour, const char *plain)
{
    fw_canvas_write(c, x - fw_columns(plain) / 2, y, colour, plain);
}

const char *fw_canvas_glyph(const fw_canvas *c, int x, int y)
{
    const fw_canvas_cell *cell = cell_at(c, x, y);
    return cell && !cell->covered ? cell->glyph : "?";
}

bool fw_canvas_is_blank(const fw_canvas *c, int x, int y, int width)
{
    for (int k = 0; k < width; k++)
        if (*fw_canvas_glyph(c, x + k, y))
            return false;
    return true;
}

static void put_row(fw_terminal t, const fw_canvas_cell *cell, const fw_canvas_cell *end)
{
    fw_text run = {.ctx = t.ctx}; /* cells of one colour */
    fw_line_start(t);
    for (; cell < end; cell++) {
        fw_append(&run, *cell->glyph || cell->covered ? cell->glyph : " ");
        if (cell + 1 == end || cell[1].colour != cell->colour) {
            fw_put(t, cell->colour, fw_substring(t.ctx, fw_string(&run), run.size));
            run.size = 0;
        }
    }
    fw_line_finish(t);
}

void fw_put_canvas(fw_terminal t, const fw_canvas *c)
{
    int top = c->height, bottom = 0, left = c->width;
    for (int k = 0; c->cell && k < c->width * c->height; k++)
        if (*c->cell[k].glyph) {
            bottom = k / c->width;
            top = bottom < top ? bottom : top;
            left = k % c->width < left ? k % c->width : left;
        }
    for (int y = top; c->cell && y <= bottom; y++)
        put_row(t, c->cell + y * c->width + left, c->cell + (y + 1) * c->width);
    fw_free(c->cell);
}
