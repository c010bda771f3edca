#include "support/factors.h"
#include "base/logspace.h"

enum { MOST = 7 };

void fill_at_random(fw_factor *f, gsl_rng *rng, flavour kind)
{
    f->logarithmic = kind == LOGARITHMS;
    for (size_t i = 0; i < f->size; i++) {
        const double u = gsl_rng_uniform_pos(rng);
        const bool zero = kind != POSITIVE && gsl_rng_uniform(rng) < 0.12;
        f->value[i] = kind == LOGARITHMS ? (zero ? -INFINITY : 4000 * (u - 0.5))
                      : zero             ? 0
                      : kind == POSITIVE ? 0.2 + u
                      : kind == EXTREME  ? pow(10, 628 * u - 320)
                                         : ceil(2 * u) / 10;
    }
}

void choose_at_random(gsl_rng *rng, size_t *chosen, size_t n, size_t of)
{
    for (size_t k = 0; k < n;) {
        chosen[k] = gsl_rng_uniform_int(rng, of);
        size_t j = 0;
        while (chosen[j] != chosen[k])
            j++;
        k += j == k;
    }
}

static fw_factor_graph *random_variables(fw_context *ctx, gsl_rng *rng)
{
    size_t n_states[MOST];
    for (size_t v = 0; v < MOST; v++)
        n_states[v] = gsl_rng_uniform(rng) < 0.1 ? 1 : 2 + gsl_rng_uniform_int(rng, 2);
    fw_factor_graph *g = fw_factor_graph_create(ctx, n_states, 1 + gsl_rng_uniform_int(rng, MOST));
    assert_ok(ctx, g);
    return g;
}

fw_factor_graph *random_factor_graph(fw_context *ctx, gsl_rng *rng, flavour kind)
{
    fw_factor_graph *g = random_variables(ctx, rng);
    for (size_t left = gsl_rng_uniform_int(rng, 2 * g->n_variables); left > 0; left--) {
        size_t scope[3];
        const size_t n = gsl_rng_uniform_int(rng, 1 + (g->n_variables < 3 ? g->n_variables : 3));
        choose_at_random(rng, scope, n, g->n_variables);
        fw_factor *f = fw_factor_graph_add(g, scope, n);
        assert_ok(ctx, f);
        fill_at_random(f, rng, kind);
        if (gsl_rng_uniform(rng) < 0.2) {
            fw_factor *twin = fw_factor_graph_add(g, scope, n);
            assert_ok(ctx, twin);
            twin->logarithmic = f->logarithmic;
            memcpy(twin->value, f->value, f->size * sizeof *f->value);
        }
    }
    return g;
}

fw_factor_graph *random_directed_graph(fw_context *ctx, gsl_rng *rng, flavour kind)
{
    fw_factor_graph *g = random_variables(ctx, rng);
    size_t order[MOST], rank[MOST] = {0}, scope[MOST];
    choose_at_random(rng, order, g->n_variables, g->n_variables);
    for (size_t k = 0; k < g->n_variables; k++)
        rank[order[k]] = k;
    for (size_t v = 0; v < g->n_variables; v++) {
        size_t n = 0;
        for (size_t u = 0; u < g->n_variables; u++)
            if (rank[u] < rank[v] && gsl_rng_uniform(rng) < 0.4)
                scope[n++] = u;
        scope[n++] = v;
        fw_factor *f = fw_factor_graph_add(g, scope, n);
        assert_ok(ctx, f);
        fill_at_random(f, rng, kind);
        for (double *p = f->value; p < f->value + f->size; p += g->n_states[v]) {
            double sum = 0;
            for (size_t s = 0; s < g->n_states[v]; s++)
                sum += p[s];
            for (size_t s = 0; s < g->n_states[v]; s++)
                p[s] = sum > 0 ? p[s] / sum : s == 0;
        }
    }
    g->directed = true;
    return g;
}

fw_factor_graph *dense_graph(fw_context *ctx, gsl_rng *rng, flavour kind, size_t n_factors)
{
    enum { N = 13 };
    size_t n_states[N], scope[3];
    for (size_t v = 0; v < N; v++)
        n_states[v] = 3 + gsl_rng_uniform_int(rng, 2);
    fw_factor_graph *g = fw_factor_graph_create(ctx, n_states, N);
    for (size_t a = 0; a < n_factors; a++) {
        const size_t n = a < 15 ? a % 4 : 2;
        choose_at_random(rng, scope, n, N);
        fw_factor *f = fw_factor_graph_add(g, scope, n);
        assert_ok(ctx, f);
        fill_at_random(f, rng, n > 0 ? kind : POSITIVE);
        for (size_t i = 0; i < f->size && kind != LOGARITHMS && n == 1; i++)
            f->value[i] = kind == EXTREME ? f->value[i] : pow(f->value[i] + 0.1, 20);
    }
    return g;
}

fw_evidence *random_evidence(fw_context *ctx, gsl_rng *rng, const fw_factor_graph *g)
{
    static const double weights[] = {0.5, 2, 1, 0.25};
    fw_evidence *e = fw_evidence_create(ctx, g->n_variables);
    assert_ok(ctx, e);
    for (size_t v = 0; v < g->n_variables; v++) {
        if (gsl_rng_uniform(rng) < 0.2)
            e->state[v] = gsl_rng_uniform_int(rng, g->n_states[v]);
        if (gsl_rng_uniform(rng) < 0.15)
            e->likelihood[v] = weights + gsl_rng_uniform_int(rng, 2);
    }
    return e;
}

double judged_score(const fw_factor_graph *g, const fw_evidence *e, const size_t *x)
{
    double score = 0;
    for (size_t a = 0; a < g->n_factors; a++) {
        const fw_factor *f = g->factor[a];
        size_t i = 0;
        for (size_t k = 0; k < f->n; k++)
            i = i * f->n_states[k] + x[f->variable[k]];
        score += f->logarithmic ? f->value[i] : log(f->value[i]);
    }
    for (size_t v = 0; e && v < g->n_variables; v++) {
        if (e->state[v] != FW_NONE && e->state[v] != x[v])
            return -INFINITY;
        score += e->likelihood[v] ? log(e->likelihood[v][x[v]]) : 0;
    }
    return score;
}

double judged_log_sum(const fw_factor_graph *g, const fw_evidence *e, const size_t *fixed)
{
    size_t x[MOST] = {0};
    double sum = -INFINITY;
    do {
        size_t v = 0;
        while (fixed && v < g->n_variables && (fixed[v] == FW_NONE || fixed[v] == x[v]))
            v++;
        if (!fixed || v == g->n_variables)
            sum = fw_log_add(sum, judged_score(g, e, x));
    } while (fw_next_assignment(x, g->n_states, g->n_variables));
    return sum;
}
