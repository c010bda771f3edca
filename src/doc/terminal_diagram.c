/* A graph in the terminal. Vertices are boxes. Each link takes the cheapest way along rows and
 * columns, round the boxes; links cross but never join, so ┼ is always a crossing. */
#include "doc/terminal_private.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { RIGHT, DOWN, LEFT, UP };
static const int step_x[] = {1, 0, -1, 0}, step_y[] = {0, 1, 0, -1};
/* What is in a cell: a bit for each side that a line leaves by, or one of these. */
enum { ACROSS = 1 << RIGHT | 1 << LEFT, UPRIGHT = 1 << DOWN | 1 << UP, TAKEN = 15 };
enum { MARGIN = 2, MOST_CELLS = 20000, BEND = 7, CROSSING = 14, BESIDE_A_BOX = 5, ROWS = 6 };

typedef struct {
    int x, y, reach; /* the middle; the columns from there to each side */
} box;

typedef struct {
    fw_context *ctx;
    const fw_diagram *d;
    fw_canvas canvas;
    box *box;
    int *lines, *owner;   /* (cells): what is there; 1 + the vertex whose box it is, or 0 */
    int *cost, *previous; /* (cells, 4): the search, by cell and by the heading into it */
    int *queue, *queued;
} sheet;

/* Indexed by the sides that a line leaves by; the corners and sides of boxes are among them. */
static const char *line_glyph(int sides, fw_style style, bool square)
{
    static const char *const glyphs[][4] = {
        [1 << RIGHT | 1 << DOWN] = {"╭", "┏", "┌"},
        [1 << LEFT | 1 << DOWN] = {"╮", "┓", "┐"},
        [1 << RIGHT | 1 << UP] = {"╰", "┗", "└"},
        [1 << LEFT | 1 << UP] = {"╯", "┛", "┘"},
        [ACROSS] = {"─", "━", "─", "╌"},
        [UPRIGHT] = {"│", "┃", "│", "┆"},
        [ACROSS | 1 << DOWN] = {"┬", "┳", "┬"},
        [ACROSS | 1 << UP] = {"┴", "┻", "┴"},
        [UPRIGHT | 1 << RIGHT] = {"├", "┣", "├"},
        [UPRIGHT | 1 << LEFT] = {"┤", "┫", "┤"},
        [TAKEN] = {"┼", "┼", "┼"},
    };
    const char *const *forms = glyphs[sides];
    return style == FW_DASHED && forms[3] ? forms[3] : forms[style == FW_MARKED ? 1 : 2 * square];
}

static void ink(sheet *s, int cell, fw_style style, const char *glyph)
{
    fw_canvas_write(&s->canvas, cell % s->canvas.width, cell / s->canvas.width,
                    style == FW_MARKED ? FW_ACCENT : NULL, glyph);
}

static void draw_box(sheet *s, size_t v)
{
    const fw_vertex *vertex = &s->d->vertex[v];
    const box b = s->box[v];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -b.reach; dx <= b.reach; dx++) {
            const int cell = (b.y + dy) * s->canvas.width + b.x + dx;
            const bool side = abs(dx) == b.reach;
            const int corner = 1 << (dx < 0 ? RIGHT : LEFT) | 1 << (dy < 0 ? DOWN : UP);
            s->owner[cell] = (int)v + 1;
            s->lines[cell] = side && dy ? corner : side ? UPRIGHT : dy ? ACROSS : TAKEN;
            if (side || dy)
                ink(s, cell, vertex->style,
                    line_glyph(s->lines[cell], vertex->style, vertex->boxed));
            else
                ink(s, cell, FW_PLAIN, vertex->style == FW_OBSERVED ? "░" : " ");
        }
    fw_canvas_centre(&s->canvas, b.x, b.y, FW_BOLD, fw_plain_words(s->ctx, vertex->text));
}

static int neighbour(const sheet *s, int cell, int heading)
{
    const int x = cell % s->canvas.width + step_x[heading];
    const int y = cell / s->canvas.width + step_y[heading];
    const bool inside = x >= 0 && x < s->canvas.width && y >= 0 && y < s->canvas.height;
    return inside ? y * s->canvas.width + x : -1;
}

static bool is_square_to(const sheet *s, int cell, int heading)
{
    return s->lines[cell] == (heading % 2 ? ACROSS : UPRIGHT);
}

/* The cost of a port on a box's side: least in the middle, and more next to a used one. */
static int port_cost(const sheet *s, int cell)
{
    const box *b = &s->box[s->owner[cell] - 1];
    if (cell / s->canvas.width == b->y)
        return 0;
    const int used = (s->lines[cell - 1] == TAKEN) + (s->lines[cell + 1] == TAKEN);
    const int off = abs(cell % s->canvas.width - b->x);
    return (off ? 1 + off : 0) + 4 * used;
}

/* The cost of going on from a state with a new heading, or -1 if that is not allowed. */
static int step_cost(const sheet *s, const fw_link *l, int state, int heading)
{
    const int cell = state / 4, next = neighbour(s, cell, heading);
    const bool bends = heading != state % 4;
    if (next < 0 || heading == (state + 2) % 4 || (bends && s->lines[cell]))
        return -1;
    if (s->lines[next] && !is_square_to(s, next, heading))
        return -1;
    if (s->owner[next]) {
        const bool room_for_arrow = !bends && !s->lines[cell];
        const bool ends = s->owner[next] == (int)l->to + 1 && (room_for_arrow || !l->directed);
        return ends ? BEND * bends + port_cost(s, next) : -1;
    }
    int cost = (heading % 2 ? 3 : 2) + BEND * bends + (s->lines[next] ? CROSSING : 0);
    for (int turn = 1; turn < 4; turn += 2) {
        const int beside = neighbour(s, next, (heading + turn) % 4);
        if (beside >= 0 && s->lines[beside])
            cost += !s->owner[beside] || heading % 2 == 0 ? 1 : BESIDE_A_BOX;
    }
    return cost;
}

/* Bellman and Ford's search with a queue. Returns the state at the far port, or -1. */
static int route(sheet *s, const fw_link *l)
{
    const int n = 4 * s->canvas.width * s->canvas.height;
    int head = 0, count = 0, best = -1;
    for (int state = 0; state < n; state++) {
        const int cell = state / 4;
        s->queued[state] = s->owner[cell] == (int)l->from + 1 && is_square_to(s, cell, state % 4);
        s->cost[state] = s->queued[state] ? port_cost(s, cell) : INT_MAX;
        s->previous[state] = -1;
        if (s->queued[state])
            s->queue[count++] = state;
    }
    for (; count > 0; head = (head + 1) % n, count--) {
        const int state = s->queue[head];
        s->queued[state] = false;
        for (int heading = 0; heading < 4; heading++) {
            const int extra = step_cost(s, l, state, heading), cost = s->cost[state] + extra;
            const int next = 4 * neighbour(s, state / 4, heading) + heading;
            if (extra < 0 || (best >= 0 && cost >= s->cost[best]))
                continue;
            const bool arrives = s->owner[next / 4] != 0;
            if (arrives ? s->previous[state] < 0 : cost >= s->cost[next])
                continue;
            s->cost[next] = cost;
            s->previous[next] = state;
            best = arrives ? next : best;
            if (!arrives && !s->queued[next]++)
                s->queue[(head + count++) % n] = next;
        }
    }
    return best;
}

/* Draws the way that the search found, and lists its cells in `way`, which ends with -1. */
static void draw_link(sheet *s, const fw_link *l, int last, int *way)
{
    static const char *const arrows[] = {"▶", "▼", "◀", "▲"};
    for (int state = last, out = -1; state >= 0; out = state % 4, state = s->previous[state]) {
        const int cell = state / 4, back = s->previous[state] < 0 ? 0 : 1 << (state + 2) % 4;
        const int sides = s->lines[cell] | back | (out < 0 ? 0 : 1 << out);
        const fw_style style = s->owner[cell] ? s->d->vertex[s->owner[cell] - 1].style : l->style;
        const bool arrow = l->directed && out >= 0 && state == s->previous[last];
        if (arrow || state != last || !l->directed)
            ink(s, cell, style, arrow ? arrows[out] : line_glyph(sides, style, false));
        s->lines[cell] = arrow || s->owner[cell] ? TAKEN : sides;
        if (!s->owner[cell])
            *way++ = cell;
    }
    *way = -1;
}

/* Whether text may cover a row of cells: each is blank, or a straight part of this link. */
static bool has_room(const sheet *s, const int *way, int cell, int left, int width)
{
    const int y = cell / s->canvas.width;
    for (int x = left; x < left + width; x++) {
        const int k = y * s->canvas.width + x;
        const int *own = way;
        while (*own >= 0 && *own != k)
            own++;
        const bool straight = *own >= 0 && (s->lines[k] == ACROSS || s->lines[k] == UPRIGHT);
        if (x < 0 || x >= s->canvas.width || !(straight || !*fw_canvas_glyph(&s->canvas, x, y)))
            return false;
    }
    return true;
}

/* Writes a link's text across it, as near its middle as there is room. */
static bool write_on_link(sheet *s, const int *way, const char *plain)
{
    const int width = fw_columns(plain) + 2;
    int length = 0;
    while (way[length] >= 0)
        length++;
    for (int k = 0; k < length; k++) {
        const int cell = way[k % 2 ? length / 2 - 1 - k / 2 : length / 2 + k / 2];
        const int x = cell % s->canvas.width, lefts[] = {x - width / 2, x - 1, x + 2 - width};
        for (size_t j = 0; j < FW_COUNT(lefts); j++)
            if (has_room(s, way, cell, lefts[j], width)) {
                fw_canvas_write(&s->canvas, lefts[j], cell / s->canvas.width, NULL,
                                fw_format(s->ctx, " %s ", plain));
                return true;
            }
    }
    return false;
}

static int span_of(const sheet *s, const fw_link *l)
{
    const box *a = &s->box[l->from], *b = &s->box[l->to];
    return a->x == b->x || a->y == b->y ? 0 : abs(a->x - b->x) < abs(a->y - b->y) * 3 ? 1 : 2;
}

/* Straight links go first, then short ones. Text that finds no room goes in `notes`. */
static bool draw_links(sheet *s, fw_text *notes)
{
    const fw_diagram *d = s->d;
    int **way = FW_NEW(s->ctx, int *, d->n_links);
    for (int span = 0; span < 3; span++)
        for (size_t k = 0; k < d->n_links; k++) {
            if (span_of(s, &d->link[k]) != span)
                continue;
            const int last = route(s, &d->link[k]);
            if (!way || last < 0 || !(way[k] = FW_NEW(s->ctx, int, (size_t)s->cost[last] + 1)))
                return false;
            draw_link(s, &d->link[k], last, way[k]);
        }
    for (size_t k = 0; way && k < d->n_links; k++) {
        const fw_link *l = &d->link[k];
        if (way[k] && l->text && !write_on_link(s, way[k], fw_plain_words(s->ctx, l->text)))
            fw_append_item(notes, ";  ",
                           fw_format(s->ctx, "%s %s %s: %s", d->vertex[l->from].text,
                                     l->directed ? "→" : "—", d->vertex[l->to].text, l->text));
    }
    return true;
}

/* Sets the boxes and makes the canvas; false if they need more than `room` columns. */
static bool arrange(sheet *s, const fw_point *place, int gap, size_t room)
{
    const size_t n = s->d->n_vertices;
    double *width = FW_NEW(s->ctx, double, n), left = 0, right = 0, bottom = 0;
    for (size_t v = 0; width && v < n; v++) {
        s->box[v].reach = fw_columns(fw_plain_words(s->ctx, s->d->vertex[v].text)) / 2 + 2;
        width[v] = 2 * s->box[v].reach + 1;
    }
    fw_point step = {5 + gap, s->d->n_links < n ? ROWS - 1 : ROWS};
    if (!width || !fw_choose_step(place, width, n, 3, (fw_point){gap, 2}, &step))
        return false;
    for (size_t v = 0; v < n; v++) {
        const double x = round(place[v].x * ceil(step.x));
        left = fmin(left, x - s->box[v].reach);
        right = fmax(right, x + s->box[v].reach);
        bottom = fmax(bottom, round(place[v].y * ceil(step.y)));
    }
    const double columns = right - left + 1 + 2 * MARGIN, rows = bottom + 3 + 2 * (MARGIN + 1);
    if (columns > (double)room || columns * rows > MOST_CELLS)
        return false;
    for (size_t v = 0; v < n; v++) {
        s->box[v].x = (int)(round(place[v].x * ceil(step.x)) - left) + MARGIN;
        s->box[v].y = (int)round(place[v].y * ceil(step.y)) + MARGIN + 2;
    }
    s->canvas = fw_canvas_create(s->ctx, (int)columns, (int)rows);
    return s->canvas.cell != NULL;
}

static bool try_drawing(fw_terminal t, const fw_diagram *d, const fw_point *place, int gap)
{
    sheet s = {.ctx = t.ctx, .d = d, .box = FW_NEW(t.ctx, box, d->n_vertices)};
    if (!s.box || !arrange(&s, place, gap, fw_room(t)))
        return false;
    const size_t cells = (size_t)s.canvas.width * (size_t)s.canvas.height;
    int **arrays[] = {&s.lines, &s.owner, &s.cost, &s.previous, &s.queue, &s.queued};
    for (size_t k = 0; k < FW_COUNT(arrays); k++)
        if (!(*arrays[k] = FW_NEW(t.ctx, int, 4 * cells)))
            return false;
    for (size_t v = 0; v < d->n_vertices; v++)
        draw_box(&s, v);
    fw_text notes = {.ctx = t.ctx};
    if (!draw_links(&s, &notes))
        return false;
    fw_put_canvas(t, &s.canvas);
    fw_put_words(t, "", NULL, fw_string(&notes));
    return true;
}

void fw_put_diagram(fw_terminal t, const fw_diagram *d)
{
    fw_point *place = fw_place_vertices(t.ctx, d);
    size_t text = 0;
    for (size_t k = 0; place && k < d->n_links; k++)
        text = fw_larger(text, fw_widest(t.ctx, &d->link[k].text, 1));
    const int gaps[] = {(int)fw_smaller(text, 20) + 5, 5, 3};
    for (int turned = 0; place && turned < 2; turned++) {
        for (size_t k = 0; k < FW_COUNT(gaps); k++)
            if (try_drawing(t, d, place, gaps[k]))
                return;
        for (size_t v = 0; v < d->n_vertices; v++)
            place[v] = (fw_point){place[v].y, place[v].x};
    }
    fw_put_table(t, d->n_vertices ? fw_table_of_links(t.ctx, d) : NULL);
}
