/* This is not liblbfgs because that library's single-threaded arithmetic takes longer than a
 * tagger's gradient, and it has no preconditioner. The remembered steps only suggest a direction,
 * so they are kept in single precision. Sums are made piece by piece and the pieces added in order,
 * which makes them the same for any number of threads. */
#include "learn/lbfgs.h"
#include "base/parallel.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MEMORY = 10, WINDOW = 10, MOST_TRIES = 60, PIECE = 4096, PIECES_FOR_A_THREAD = 4 };

typedef float floats __attribute__((vector_size(16), may_alias, aligned(4)));
enum { GROUP = 16 }; /* floats that add_and_dot() takes at a time */

typedef struct {
    double dot, descent, sy, ydy, gg, ww, l1;
} sums;

typedef struct {
    float *s, *y; /* the change in w, and in the gradient */
    double sy;
} change;

typedef struct {
    fw_context *ctx;
    const fw_objective *f;
    const fw_lbfgs_options *options;
    size_t n_pieces, n_penalised;
    sums *of_piece;
    double *w, *g, *next_w, *next_g;
    float *d, *scale;        /* the direction; the preconditioner D */
    change past[MEMORY + 1]; /* newest first, from 1; past[0] is the step on trial */
    size_t n_past;
    double gamma; /* H_0 = γ D */
    /* The arguments of the present sweep. */
    double step;
    const float *add, *dot_with;
    bool rescale;
} search;

static sums sweep(const search *s, sums (*work)(const search *, size_t from, size_t to))
{
    const size_t n = s->f->n, threads = fw_threads_for(s->ctx, s->n_pieces / PIECES_FOR_A_THREAD);
    (void)threads;
    FW_OMP(parallel for schedule(static) num_threads((int)threads))
    for (size_t p = 0; p < s->n_pieces; p++)
        s->of_piece[p] = work(s, p * PIECE, n - p * PIECE < PIECE ? n : (p + 1) * PIECE);
    sums t = {0};
    for (const sums *p = s->of_piece; p < s->of_piece + s->n_pieces; p++)
        t = (sums){t.dot + p->dot, t.descent + p->descent, t.sy + p->sy, t.ydy + p->ydy,
                   t.gg + p->gg,   t.ww + p->ww,           t.l1 + p->l1};
    return t;
}

/* The gradient with the L1 penalty's; at w_k = 0, the subgradient nearest to 0. */
static inline double slope_of(const search *s, size_t k, double w, double g)
{
    const double l1 = s->options->l1;
    if (k >= s->n_penalised)
        return g;
    return w != 0 ? g + copysign(l1, w) : fabs(g) > l1 ? g - copysign(l1, g) : 0;
}

static sums steepest_descent(const search *s, size_t from, size_t to)
{
    for (size_t k = from; k < to; k++)
        s->d[k] = (float)-slope_of(s, k, s->w[k], s->g[k]);
    return (sums){0};
}

/* d += step × add;  perhaps d = γ D d;  returns d · dot_with. The arrays are padded with zeros. */
static sums add_and_dot(const search *s, size_t from, size_t to)
{
    const float step = (float)s->step, gamma = (float)s->gamma;
    const floats *add = (const floats *)s->add, *with = (const floats *)s->dot_with;
    const floats *scale = s->rescale ? (const floats *)s->scale : NULL;
    floats *d = (floats *)s->d, sum[4] = {{0}};
    for (size_t k = from / 4; k * 4 < to; k += GROUP / 4)
        _Pragma("GCC unroll 4") for (size_t v = 0; v < GROUP / 4; v++)
        {
            floats x = d[k + v] + step * add[k + v];
            if (scale)
                x *= gamma * scale[k + v];
            d[k + v] = x;
            sum[v] += x * with[k + v];
        }
    const floats all = sum[0] + sum[1] + sum[2] + sum[3];
    return (sums){.dot = (double)all[0] + all[1] + all[2] + all[3]};
}

static double update(search *s, double step, const float *add, bool rescale, const float *dot_with)
{
    s->step = step, s->add = add, s->rescale = rescale, s->dot_with = dot_with;
    return sweep(s, add_and_dot).dot;
}

/* With L1, a weight may only move downhill. Returns the slope along d. */
static sums keep_downhill(const search *s, size_t from, size_t to)
{
    double slope = 0;
    for (size_t k = from; k < to; k++) {
        const double term = s->d[k] * slope_of(s, k, s->w[k], s->g[k]);
        if (k < s->n_penalised && s->w[k] == 0 && term >= 0)
            s->d[k] = 0;
        else
            slope += term;
    }
    return (sums){.dot = slope};
}

/* d = -H g, by the two-loop recursion. Each sweep also takes the product that the next needs. */
static double choose_direction(search *s)
{
    const change *past = s->past;
    const size_t m = s->n_past;
    double alpha[MEMORY + 1];
    sweep(s, steepest_descent);
    double dot = update(s, 0, s->d, m == 0, m ? past[1].s : s->d);
    for (size_t i = 1; i <= m; i++) {
        alpha[i] = dot / past[i].sy;
        dot = update(s, -alpha[i], past[i].y, i == m, i == m ? past[m].y : past[i + 1].s);
    }
    for (size_t i = m; i >= 1; i--)
        dot =
            update(s, alpha[i] - dot / past[i].sy, past[i].s, false, i > 1 ? past[i - 1].y : s->d);
    return sweep(s, keep_downhill).dot;
}

/* With L1, a weight that would cross 0 stops there. */
static sums take_step(const search *s, size_t from, size_t to)
{
    for (size_t k = from; k < to; k++) {
        const double next = s->w[k] + s->step * s->d[k];
        s->next_w[k] = k < s->n_penalised && next * s->w[k] < 0 ? 0 : next;
    }
    return (sums){0};
}

static sums measure_step(const search *s, size_t from, size_t to)
{
    sums t = {0};
    for (size_t k = from; k < to; k++) {
        const double w = s->next_w[k], ds = w - s->w[k], dy = s->next_g[k] - s->g[k];
        const double g = slope_of(s, k, w, s->next_g[k]);
        s->past->s[k] = (float)ds;
        s->past->y[k] = (float)dy;
        t.descent += ds * slope_of(s, k, s->w[k], s->g[k]);
        t.sy += ds * dy;
        t.ydy += dy * dy * s->scale[k];
        t.gg += g * g;
        t.ww += w * w;
        if (k < s->n_penalised)
            t.l1 += s->options->l1 * fabs(w);
    }
    return t;
}

static bool try_step(search *s, double step, fw_lbfgs_state *state, double *loss, sums *t)
{
    s->step = step;
    sweep(s, take_step);
    state->evaluations++;
    if (!s->f->evaluate(s->ctx, s->f->data, s->next_w, loss, s->next_g))
        return false;
    *t = sweep(s, measure_step);
    *loss += t->l1;
    return true;
}

static void accept_step(search *s, fw_lbfgs_state *state, double loss, const sums *t)
{
    double *w = s->w, *g = s->g;
    s->w = s->next_w, s->g = s->next_g, s->next_w = w, s->next_g = g;
    state->loss = loss;
    state->gradient_norm = sqrt(t->gg);
    state->converged = sqrt(t->gg) <= s->options->gradient_tolerance * fmax(1, sqrt(t->ww));
    if (t->sy > FLT_MIN && t->ydy > 0) {
        const change spare = s->past[MEMORY];
        s->past->sy = t->sy;
        memmove(s->past + 1, s->past, MEMORY * sizeof *s->past);
        s->past[0] = spare;
        s->n_past += s->n_past < MEMORY;
        s->gamma = t->sy / t->ydy;
    }
}

/* Takes a step that lowers the loss enough and, without L1, flattens the slope enough (Wolfe's
 * conditions). Where rounding hides the change in the loss, the slopes decide. */
static bool search_line(search *s, fw_lbfgs_state *state)
{
    const double slope = choose_direction(s), before = state->loss;
    double step = s->n_past == 0 && before > 0 ? fmin(1, before / -slope) : 1;
    double too_short = 0, too_long = INFINITY, loss;
    sums t;
    for (int n = 0; n < MOST_TRIES && slope < 0 && try_step(s, step, state, &loss, &t); n++) {
        const bool hidden = fabs(loss - before) <= 1e-13 * fabs(before);
        const bool lower = hidden ? t.sy <= -1.8 * t.descent : loss <= before + 1e-4 * t.descent;
        if (lower && t.descent < 0 && (s->n_penalised > 0 || t.sy >= -0.1 * t.descent)) {
            accept_step(s, state, loss, &t);
            return true;
        }
        *(lower ? &too_short : &too_long) = step;
        const double parabola =
            -t.descent / (2 * (loss - before - t.descent)); /* its lowest point */
        step = too_long == INFINITY ? 4 * step
               : too_short > 0      ? (too_short + too_long) / 2
                                    : step * fmin(fmax(parabola, 0.1), 0.5);
    }
    return false;
}

static void precondition(search *s)
{
    double ydy = 0;
    s->options->precondition(s->f->data, s->w, s->next_g);
    for (size_t k = 0; k < s->f->n; k++) {
        s->scale[k] = (float)s->next_g[k];
        ydy += s->n_past ? s->next_g[k] * s->past[1].y[k] * s->past[1].y[k] : 0;
    }
    s->gamma = ydy > 0 ? s->past[1].sy / ydy : 1;
}

static void iterate(search *s, fw_lbfgs_state *state)
{
    const fw_lbfgs_options *o = s->options;
    double earlier[WINDOW];
    for (size_t renew_at = 0; !state->converged;) {
        if (o->precondition && state->iterations == renew_at) {
            precondition(s);
            renew_at = renew_at ? 3 * renew_at : 8;
        }
        earlier[state->iterations % WINDOW] = state->loss;
        if (!search_line(s, state)) {
            if (s->n_past == 0 || fw_failed(s->ctx))
                return;
            s->n_past = 0; /* the memory may have misled it */
            continue;
        }
        const bool full = ++state->iterations >= WINDOW;
        const double gain = full ? earlier[state->iterations % WINDOW] - state->loss : INFINITY;
        state->converged |= o->loss_tolerance > 0 && gain < o->loss_tolerance * fabs(state->loss);
        if ((o->progress && !o->progress(o->data, state, s->w)) ||
            state->iterations == o->max_iterations || gain <= 0)
            return;
    }
}

bool fw_lbfgs(fw_context *ctx, const fw_objective *f, const fw_lbfgs_options *options, double *w,
              fw_lbfgs_state *state)
{
    const size_t n = f->n, padded = (n / GROUP + 1) * GROUP;
    *state = (fw_lbfgs_state){0};
    search s = {fw_context_child(ctx),
                f,
                options,
                (n + PIECE - 1) / PIECE,
                options->l1 > 0 ? n - options->n_unpenalised : 0,
                .w = w,
                .gamma = 1};
    if (!s.ctx)
        return false;
    s.of_piece = FW_NEW(s.ctx, sums, s.n_pieces);
    s.g = fw_alloc(s.ctx, n, 3 * sizeof(double));
    s.d = fw_alloc(s.ctx, padded, (2 + 2 * FW_COUNT(s.past)) * sizeof(float));
    if (!s.of_piece || !s.g || !s.d)
        return false;
    s.next_w = s.g + n, s.next_g = s.g + 2 * n, s.scale = s.d + padded;
    for (size_t i = 0; i < FW_COUNT(s.past); i++)
        s.past[i] = (change){s.d + (2 * i + 2) * padded, s.d + (2 * i + 3) * padded, 0};
    for (size_t k = 0; k < n; k++)
        s.scale[k] = 1;

    double loss;
    sums t;
    if (!try_step(&s, 0, state, &loss, &t))
        return false;
    accept_step(&s, state, loss, &t);
    iterate(&s, state);
    memmove(w, s.w, n * sizeof *w);
    fw_context_free(s.ctx);
    return !fw_failed(ctx);
}
