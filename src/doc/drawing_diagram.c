/* A graph as shapes. A link is straight unless it must bend round a vertex or part from a twin. */
#include "doc/drawing_private.h"

#include <math.h>

enum { HEIGHT = 36, SAMPLES = 48, ARROW = 10 };

typedef struct {
    const fw_diagram *d;
    fw_point *at;
    double *width;
} sheet;

static double radius_of(const sheet *s, size_t v)
{
    return s->d->vertex[v].boxed ? 4 : HEIGHT / 2.0;
}

/* The distance from a point to a vertex's rim; negative inside. */
static double distance_to(const sheet *s, size_t v, fw_point p)
{
    const double r = radius_of(s, v);
    const double dx = fmax(0, fabs(p.x - s->at[v].x) - (s->width[v] / 2 - r));
    const double dy = fmax(0, fabs(p.y - s->at[v].y) - (HEIGHT / 2.0 - r));
    return sqrt(dx * dx + dy * dy) - r;
}

/* de Casteljau's construction with three parameters, which also gives the pieces of a curve. */
static fw_point blossom(const fw_point c[4], double t, double u, double v)
{
    const fw_point a = fw_between(c[0], c[1], t), b = fw_between(c[1], c[2], t);
    return fw_between(fw_between(a, b, u), fw_between(b, fw_between(c[2], c[3], t), u), v);
}

static fw_point along(const fw_point c[4], double t)
{
    return blossom(c, t, t, t);
}

static void bend(const sheet *s, const fw_link *l, double by, fw_point c[4])
{
    c[0] = s->at[l->from];
    c[3] = s->at[l->to];
    const double dx = c[3].x - c[0].x, dy = c[3].y - c[0].y, length = sqrt(dx * dx + dy * dy);
    for (int k = 1; k < 3; k++) {
        c[k] = fw_between(c[0], c[3], k == 1 ? 0.25 : 0.75);
        c[k].x += l->from == l->to ? (k == 1 ? -42 : 42) : by * dy / length;
        c[k].y -= l->from == l->to ? 66 : by * dx / length;
    }
}

static bool is_clear(const sheet *s, const fw_link *l, const fw_point c[4])
{
    for (int k = 1; k < SAMPLES; k++) {
        const fw_point p = along(c, (double)k / SAMPLES);
        for (size_t v = 0; v < s->d->n_vertices; v++)
            if (fabs(p.y - s->at[v].y) < HEIGHT && v != l->from && v != l->to &&
                distance_to(s, v, p) < 6)
                return false;
    }
    return true;
}

static void choose_curve(const sheet *s, const fw_link *l, fw_point c[4])
{
    double least = 0;
    for (const fw_link *m = s->d->link; m < s->d->link + s->d->n_links; m++)
        if (m->from == l->to && m->to == l->from)
            least = fmax(least, 16);
        else if (m < l && m->from == l->from && m->to == l->to)
            least += 26;
    for (int k = 0; k < 20; k++) {
        const int size = (k + 1) / 2;
        bend(s, l, least > 0 ? least + 8 * k : 12.0 * (k % 2 ? size : -size), c);
        if (is_clear(s, l, c))
            return;
    }
    bend(s, l, least, c);
}

/* Where the curve, followed from `inside` towards its middle, gets `gap` away from vertex v. */
static double leave(const sheet *s, size_t v, const fw_point c[4], double inside, double gap)
{
    double outside = inside + (inside < 0.5 ? 0.7 : -0.7);
    for (int k = 0; k < 14; k++) {
        const double t = (inside + outside) / 2;
        *(distance_to(s, v, along(c, t)) < gap ? &inside : &outside) = t;
    }
    return outside;
}

static void draw_link(fw_drawing *out, const sheet *s, const fw_link *l, fw_shape *label)
{
    const unsigned ink = l->style == FW_MARKED ? FW_INK_MARKED : FW_INK_TEXT;
    fw_point c[4];
    choose_curve(s, l, c);
    const double t = leave(s, l->from, c, 0, 0), tip = leave(s, l->to, c, 1, 0.5);
    const double u = l->directed ? leave(s, l->to, c, 1, ARROW - 1) : tip;
    const fw_point piece[] = {along(c, t), blossom(c, t, t, u), blossom(c, t, u, u), along(c, u)};
    fw_draw_shape(out, (fw_shape){FW_CURVE, ink, l->style == FW_DASHED ? FW_DASHED : FW_PLAIN,
                                  l->style == FW_MARKED ? 3.2 : 1.3, 4, .point = piece});
    if (l->directed) {
        const fw_point a = along(c, tip), b = piece[3];
        const double half = l->style == FW_MARKED ? 0.6 : 0.42;
        const fw_point side = {half * (a.y - b.y), half * (b.x - a.x)};
        const fw_point head[] = {a, {b.x + side.x, b.y + side.y}, {b.x - side.x, b.y - side.y}};
        fw_draw_shape(out, (fw_shape){FW_POLYGON, ink, .count = 3, .point = head});
    }
    *label = (fw_shape){FW_LABEL, .at = along(c, (t + u) / 2), .text = l->text, .small = true,
                        .backed = true};
}

static bool arrange(fw_context *ctx, sheet *s)
{
    const fw_diagram *d = s->d;
    fw_point step = {76, 76}, gap = {34, 26};
    for (size_t v = 0; v < d->n_vertices; v++) {
        const double text = fw_text_width(ctx, d->vertex[v].text);
        s->width[v] = text < HEIGHT - 8 ? HEIGHT : text + 16;
    }
    for (size_t k = 0; k < d->n_links; k++)
        if (d->link[k].text) {
            gap.x = fmax(gap.x, fw_text_width(ctx, d->link[k].text) + 26);
            step.y = 88;
        }
    if (!fw_choose_step(s->at, s->width, d->n_vertices, HEIGHT, gap, &step))
        return false;
    for (size_t v = 0; v < d->n_vertices; v++) {
        s->at[v] = (fw_point){s->at[v].x * step.x, s->at[v].y * step.y};
        if (fmax(s->at[v].x, s->at[v].y) > 2400) /* too small to read once it fits a page */
            return false;
    }
    return true;
}

void fw_draw_diagram(fw_context *ctx, const fw_diagram *d, fw_drawings *picture)
{
    sheet s = {d, fw_place_vertices(ctx, d), FW_NEW(ctx, double, d->n_vertices)};
    fw_shape *labels = FW_NEW(ctx, fw_shape, d->n_links);
    const bool drawn = s.at && s.width && labels && arrange(ctx, &s);
    fw_drawing *out = drawn ? fw_drawings_add(ctx, picture) : NULL;
    if (!out) {
        picture->table[0] = d->n_vertices ? fw_table_of_links(ctx, d) : NULL;
        return;
    }
    out->low = out->high = s.at[0];
    for (size_t k = 0; k < d->n_links; k++)
        draw_link(out, &s, &d->link[k], &labels[k]);
    for (size_t k = 0; k < d->n_links; k++)
        fw_draw_shape(out, labels[k]);
    for (size_t v = 0; v < d->n_vertices; v++) {
        fw_draw_shape(out, (fw_shape){FW_BOX, .style = d->vertex[v].style, .at = s.at[v],
                                      .size = {s.width[v], HEIGHT}, .radius = radius_of(&s, v)});
        fw_draw_shape(out, (fw_shape){FW_LABEL, .at = s.at[v], .text = d->vertex[v].text});
    }
}
