/* A plot in the terminal. Each series has a sign of its own, so colour is not needed. */
#include "doc/terminal_private.h"

#include <math.h>

enum { WIDEST = 64, LEAST_ROWS = 12 };

typedef struct {
    fw_canvas canvas;
    fw_axis x, y;
    int left, columns, rows; /* the y axis is in column `left`, and the x axis in row `rows` + 1 */
} chart;

static const char *sign_of(const fw_plot *p, size_t series)
{
    static const char *const signs[] = {"●", "○", "×", "+", "◆", "△", "#", "□"};
    static const char *const dashes[] = {"╌", "·", "~"};
    const bool reference = p->series[series].kind == FW_REFERENCE;
    size_t earlier = 0;
    for (size_t k = 0; k < series; k++)
        earlier += (p->series[k].kind == FW_REFERENCE) == reference;
    return reference ? dashes[earlier % FW_COUNT(dashes)] : signs[earlier % FW_COUNT(signs)];
}

static int column_of(const chart *c, double share)
{
    return c->left + 1 + (int)lround(share * c->columns);
}

static int row_of(const chart *c, double share)
{
    return c->rows - (int)lround(share * c->rows);
}

static void draw_axes(fw_context *ctx, chart *c)
{
    for (int row = 0; row <= c->rows + 1; row++)
        fw_canvas_write(&c->canvas, c->left, row, NULL, row <= c->rows ? "│" : "└");
    for (int k = 0; k <= c->columns; k++)
        fw_canvas_write(&c->canvas, c->left + 1 + k, c->rows + 1, NULL, "─");
    for (size_t k = 0; k < c->y.n_ticks; k++) {
        const char *label = fw_format(ctx, "%s ┤", fw_plain_words(ctx, c->y.label[k]));
        fw_canvas_write(&c->canvas, c->left + 1 - fw_columns(label), row_of(c, c->y.tick[k]), NULL,
                        label);
    }
    for (size_t k = 0; k < c->x.n_ticks; k++) {
        const char *label = fw_plain_words(ctx, c->x.label[k]);
        const int x = column_of(c, c->x.tick[k]), width = fw_columns(label);
        fw_canvas_write(&c->canvas, x, c->rows + 1, NULL, "┬");
        if (fw_canvas_is_blank(&c->canvas, x - width / 2 - 1, c->rows + 2, width + 1))
            fw_canvas_centre(&c->canvas, x, c->rows + 2, NULL, label);
    }
}

/* Where series meet they take turns, so that none is hidden. */
static void draw_series(chart *c, const fw_plot *p, size_t i, size_t n_drawn)
{
    static const char *const colours[] = {"36", "33", "35", "32", "34", "31"};
    const fw_series *s = &p->series[i];
    fw_point from = {0, 0}, to;
    bool joined = false;
    for (size_t k = 0; k < s->count; k++, from = to) {
        const bool shown = fw_plot_point(&c->x, &c->y, s, k, &to);
        from = joined ? from : to;
        joined = shown && s->kind != FW_POINTS;
        const int steps = (int)fmax(
            1, ceil(fmax(fabs(to.x - from.x) * c->columns, fabs(to.y - from.y) * c->rows)));
        for (int j = 1; shown && j <= steps; j++) {
            const int x = column_of(c, from.x + (to.x - from.x) * j / steps);
            const int y = row_of(c, from.y + (to.y - from.y) * j / steps);
            if (!joined || (size_t)x % n_drawn == 0 || fw_canvas_is_blank(&c->canvas, x, y, 1))
                fw_canvas_write(&c->canvas, x, y, colours[i % FW_COUNT(colours)], sign_of(p, i));
        }
    }
}

void fw_put_plot(fw_terminal t, const fw_plot *p)
{
    chart c;
    if (!fw_choose_axes(t.ctx, p, &c.x, &c.y))
        return;
    const int spaces = c.y.n_ticks > 1 ? (int)c.y.n_ticks - 1 : 1;
    c.left = (int)fw_widest(t.ctx, c.y.label, c.y.n_ticks) + 1;
    c.columns = (int)fmax(8, fmin(WIDEST, (double)fw_room(t) - c.left - 6));
    c.rows = (LEAST_ROWS + spaces - 1) / spaces * spaces;
    c.canvas = fw_canvas_create(t.ctx, c.left + c.columns + 6, c.rows + 3);
    draw_axes(t.ctx, &c);
    size_t n_drawn = 0;
    for (int references = 1; references >= 0; references--, n_drawn = 0)
        for (size_t i = 0; i < p->n_series; i++)
            if ((p->series[i].kind == FW_REFERENCE) == references)
                draw_series(&c, p, i, ++n_drawn);
    fw_put_words(t, "↑ ", NULL, p->y_title);
    fw_put_canvas(t, &c.canvas);
    t.indent += (size_t)c.left;
    fw_put_words(t, "→ ", NULL, p->x_title);
    for (size_t i = 0; i < p->n_series; i++)
        fw_put_words(t, fw_format(t.ctx, "%s ", sign_of(p, i)), NULL, p->series[i].name);
}
