/* Places a small graph on a grid. An acyclic directed graph, or a tree, gets a row for each
 * generation; other graphs may use any row. Then vertices are moved about at random, and a move is
 * kept unless it makes the picture much worse (threshold accepting, with a falling threshold). */
#include "base/random.h"
#include "doc/layout_private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 40, MOST_LINKS = 80, MOST_PLACED = 400, ROUNDS = 3 };
/* What is ugly, on a scale where a link of one step costs 16. */
enum { OUT_OF_ORDER = 1, SLANT = 3, CROSSING = 56, THROUGH_A_VERTEX = 200, FIRST_THRESHOLD = 90 };

typedef struct {
    int x, y; /* x is in half steps */
} spot;

typedef struct {
    const fw_diagram *d;
    size_t n;
    bool layered;
    int columns, rows;
    spot at[MOST_VERTICES];
} grid;

/* A vertex goes below its parents, and one without parents just above its first child. */
static bool layer_by_arrows(grid *g)
{
    const fw_diagram *d = g->d;
    bool moved = true, arrows = false, has_parent[MOST_VERTICES] = {0};
    for (size_t pass = 0; moved && pass <= g->n; pass++) {
        moved = false;
        for (size_t k = 0; k < d->n_links; k++) {
            const fw_link *l = &d->link[k];
            if (l->directed && l->from != l->to && g->at[l->to].y <= g->at[l->from].y) {
                g->at[l->to].y = g->at[l->from].y + 1;
                moved = arrows = has_parent[l->to] = true;
            }
        }
    }
    for (size_t v = 0; v < g->n; v++) {
        int first_child = 0;
        for (size_t k = 0; k < d->n_links && !has_parent[v]; k++)
            if (d->link[k].directed && d->link[k].from == v &&
                (!first_child || g->at[d->link[k].to].y < first_child))
                first_child = g->at[d->link[k].to].y;
        g->at[v].y = first_child ? first_child - 1 : g->at[v].y;
    }
    return arrows && !moved;
}

/* Rows by distance from the root. Returns the last row, or -1 if some vertex is not reached. */
static int layer_from(grid *g, size_t root)
{
    for (size_t v = 0; v < g->n; v++)
        g->at[v].y = v == root ? 0 : -1;
    for (int row = 0, reached = 1;; row++) {
        const int before = reached;
        for (size_t k = 0; k < 2 * g->d->n_links; k++) {
            const fw_link *l = &g->d->link[k / 2];
            spot *near = &g->at[k % 2 ? l->to : l->from], *far = &g->at[k % 2 ? l->from : l->to];
            if (near->y == row && far->y < 0) {
                far->y = row + 1;
                reached++;
            }
        }
        if (reached == before)
            return (size_t)reached == g->n ? row : -1;
    }
}

/* A tree hangs from its centre, but a chain from its end. */
static bool layer_tree(grid *g)
{
    if (g->d->n_links + 1 != g->n)
        return false;
    size_t root = 0;
    int least = MOST_VERTICES;
    for (size_t v = 0; v < g->n; v++) {
        const int depth = layer_from(g, v);
        if (depth < 0 || (size_t)depth + 1 == g->n)
            return depth >= 0;
        root = depth < least ? v : root;
        least = depth < least ? depth : least;
    }
    return layer_from(g, root) >= 0;
}

static int turn(spot a, spot b, spot c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool cross(spot a, spot b, spot c, spot d)
{
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/* Whether the line from a to b comes within a third of a step of c. */
static bool passes(spot a, spot b, spot c)
{
    const int dx = b.x - a.x, dy = b.y - a.y, length2 = dx * dx + 4 * dy * dy;
    const int along = (c.x - a.x) * dx + 4 * (c.y - a.y) * dy, aside = turn(a, b, c);
    return along > 0 && along < length2 && 9 * aside * aside < length2;
}

/* The part of the picture's cost that depends on where v is. */
static int cost_at(const grid *g, size_t v)
{
    const fw_link *link = g->d->link, *end = link ? link + g->d->n_links : NULL;
    const spot here = g->at[v];
    int cost = abs(here.x - g->columns / 2) + (g->layered ? 0 : 2 * abs(here.y - g->rows / 2));
    for (size_t w = 0; w < g->n; w++)
        cost += g->at[w].y == here.y && (w < v) != (g->at[w].x < here.x) ? OUT_OF_ORDER : 0;
    for (const fw_link *l = link; l < end; l++) {
        const spot a = g->at[l->from], b = g->at[l->to];
        if (l->from != v && l->to != v) {
            cost += THROUGH_A_VERTEX * passes(a, b, here);
            continue;
        }
        cost += 4 * (a.x - b.x) * (a.x - b.x) + 17 * (a.y - b.y) * (a.y - b.y);
        cost += !g->layered && (a.x - b.x) % 2 ? SLANT : 0;
        for (const fw_link *m = link; m < end; m++)
            cost += CROSSING * cross(a, b, g->at[m->from], g->at[m->to]);
        for (size_t w = 0; w < g->n; w++)
            cost += THROUGH_A_VERTEX * passes(a, b, g->at[w]);
    }
    return cost;
}

/* Moves v and returns the change in cost. */
static int move(grid *g, size_t v, spot to)
{
    const int before = cost_at(g, v);
    g->at[v] = to;
    return cost_at(g, v) - before;
}

/* Tries v at a spot nearby, changing places with a vertex there. Returns the change in cost. */
static int try_move(grid *g, gsl_rng *rng, size_t v, int threshold)
{
    const spot from = g->at[v];
    spot to = {from.x + (int)gsl_rng_uniform_int(rng, 9) - 4, from.y};
    to.y += g->layered ? 0 : (int)gsl_rng_uniform_int(rng, 3) - 1;
    size_t other = FW_NONE;
    for (size_t w = 0; w < g->n; w++)
        if (w != v && g->at[w].y == to.y && abs(g->at[w].x - to.x) < 2)
            other = w;
    to = other == FW_NONE ? to : g->at[other];
    if (to.x < 0 || to.x > g->columns || to.y < 0 || to.y > g->rows)
        return 0;
    int change = move(g, v, to);
    change += other == FW_NONE ? 0 : move(g, other, from);
    if (change < threshold)
        return change;
    g->at[v] = from;
    if (other != FW_NONE)
        g->at[other] = to;
    return 0;
}

static void start(grid *g)
{
    g->layered = layer_by_arrows(g) || layer_tree(g);
    const int side = (int)ceil(sqrt((double)g->n));
    int used[MOST_VERTICES + 1] = {0}, widest = 0;
    for (size_t v = 0; v < g->n; v++) {
        const int row = g->layered ? g->at[v].y : (int)v / side;
        g->at[v] = (spot){2 * used[row]++, row};
        widest = used[row] > widest ? used[row] : widest;
    }
    g->columns = 2 * widest + (g->layered ? 0 : 2);
    g->rows = g->layered ? MOST_VERTICES : side;
}

/* Slides the rows above each row sideways together, which no single move can do. */
static void straighten(grid *g)
{
    for (int k = 0; g->layered && k < 2 * (int)g->n; k++) {
        grid trial = *g;
        int change = 0;
        for (size_t v = 0; v < g->n; v++)
            if (g->at[v].y <= k / 2)
                change += move(&trial, v, (spot){g->at[v].x + (k % 2 ? 1 : -1), g->at[v].y});
        if (change < 0)
            *g = trial;
    }
}

static void improve(grid *g, gsl_rng *rng)
{
    const size_t tries = (g->layered ? 60 : 200) * g->n;
    const grid first = *g;
    int least = 1;
    for (int round = 0; round < ROUNDS; round++) {
        grid trial = first;
        int cost = 0;
        for (size_t k = 0; k < tries; k++) {
            const double heat = fmax(0, 1 - 1.2 * (double)k / (double)tries);
            cost += try_move(&trial, rng, k % g->n, (int)(FIRST_THRESHOLD * heat * heat));
        }
        if (cost < least) {
            least = cost;
            *g = trial;
        }
    }
}

/* Turns a tall, thin picture on its side, and has the early vertices at the top left. */
static void orient(const grid *g, fw_point *place)
{
    int left = g->columns, right = 0, bottom = 0;
    long drift = 0, fall = 0;
    for (size_t v = 0; v < g->n; v++) {
        left = g->at[v].x < left ? g->at[v].x : left;
        right = g->at[v].x > right ? g->at[v].x : right;
        bottom = g->at[v].y > bottom ? g->at[v].y : bottom;
        drift += (2 * (long)v + 1 - (long)g->n) * g->at[v].x;
        fall += g->layered ? 0 : (2 * (long)v + 1 - (long)g->n) * g->at[v].y;
    }
    const bool sideways = g->layered && (right == left || (bottom > 3 && right - left <= 2));
    for (size_t v = 0; v < g->n; v++) {
        const double x = (drift < 0 ? -0.5 : 0.5) * g->at[v].x,
                     y = (fall < 0 ? -1 : 1) * g->at[v].y;
        place[v] = sideways ? (fw_point){y, x} : (fw_point){x, y};
    }
}

static bool search(fw_context *ctx, const fw_diagram *d, fw_point *place)
{
    if (d->n_vertices > MOST_VERTICES || d->n_links > MOST_LINKS)
        return false;
    gsl_rng *rng = fw_random(ctx, 0);
    if (!rng)
        return false;
    gsl_rng_set(rng, 1); /* --seed does not change a picture */
    grid g = {.d = d, .n = d->n_vertices};
    start(&g);
    improve(&g, rng);
    straighten(&g);
    orient(&g, place);
    return true;
}

fw_point *fw_place_vertices(fw_context *ctx, const fw_diagram *d)
{
    const size_t n = d->n_vertices;
    fw_point *place = FW_NEW(ctx, fw_point, n), corner = {INFINITY, INFINITY};
    if (!place || !n || n > MOST_PLACED || d->n_links > 4 * MOST_PLACED)
        return NULL;
    bool placed = true;
    for (size_t v = 0; v < n; v++) {
        place[v] = (fw_point){d->vertex[v].x, d->vertex[v].y};
        placed &= d->vertex[v].placed && fabs(place[v].x) + fabs(place[v].y) < MOST_PLACED;
    }
    if (!placed && !search(ctx, d, place))
        return NULL;
    for (size_t v = 0; v < n; v++)
        corner = (fw_point){fmin(corner.x, place[v].x), fmin(corner.y, place[v].y)};
    for (size_t v = 0; v < n; v++)
        place[v] = (fw_point){place[v].x - corner.x, place[v].y - corner.y};
    return place;
}

bool fw_choose_step(const fw_point *place, const double *width, size_t n, double height,
                    fw_point gap, fw_point *step)
{
    for (int across = 0; across < 2; across++)
        for (size_t v = 0; v < n; v++)
            for (size_t w = 0; w < v; w++) {
                const double dx = fabs(place[v].x - place[w].x), dy = fabs(place[v].y - place[w].y);
                if (dx < 0.1 && dy < 0.1)
                    return false;
                if (!across && dx < 0.4 && dy >= dx)
                    step->y = fmax(step->y, (height + gap.y) / dy);
                if (across && dy * step->y < height + gap.y / 2)
                    step->x = fmax(step->x, ((width[v] + width[w]) / 2 + gap.x) / dx);
            }
    return true;
}
