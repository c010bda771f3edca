/* The text of chain/kernel.h's functions. A file that includes it first defines LANES, the KERNEL's
 * name, its TARGET attribute, and MAX, MIN and ANY_GREATER on vectors. */
#include "base/logspace.h"
#include "chain/vector_private.h"

extern const fw_kernel fw_kernel_2, fw_kernel_4, fw_kernel_8;

static TARGET double exponentiate(const double *score, double *factor, size_t n, size_t size,
                                  bool *faint)
{
    double total = 0;
    vec least = all(0);
    for (size_t g = 0; g < n; g++) { /* apart from the long exponentials, so that both overlap */
        vec high = all(-INFINITY);
        for (size_t j = g * size; j < (g + 1) * size; j += LANES)
            high = MAX(high, OF(score + j));
        const double top = largest_lane(high), m = top > -INFINITY ? top : 0;
        for (size_t j = g * size; j < (g + 1) * size; j += LANES)
            AT(factor + j) = OF(score + j) - m;
        total += m;
    }
    for (size_t j = 0; j < n * size; j += LANES) {
        const vec x = OF(factor + j);
        least = MIN(least, choose((mask)(x > -INFINITY), x, all(0)));
        AT(factor + j) = exponential(x);
    }
    *faint |= ANY_GREATER(all(log(FW_FAINT)), least) != 0;
    return total;
}

/* The forward pass multiplies α by a power of two, which is exact, whenever it drifts far from 1.
 * What underflows is then negligible as long as no sum u_t(j) = Σ_i α_{t-1}(i) a(i,j) is faint.
 * A sum of 0 is a true zero unless some factor is faint. Otherwise the result is in doubt. */
#define MOST_LOST 0x1p-590 /* more than underflow can take from one u_t(j) */
typedef struct {
    vec least, high;
    double zeros_excused; /* blank + this is negative in the lanes where u = 0 is a true zero */
} extremes;

INLINE void forward_block(size_t j, size_t n, const fw_pass *p, size_t t, const double *before,
                          double *alpha, extremes *x)
{
    const double *e = fw_row_at(&p->node, t, p->P) + j;
    vec u[BLOCK];
    if (t == 0)
        EACH_VECTOR(n) u[v] = OF(p->node.first + j + v * LANES);
    else
        combine(u, n, before, 1, p->edge + (t - 1) * p->edge_stride + j, p->K, p->P);
    if (p->overestimate)
        EACH_VECTOR(n) u[v] += MOST_LOST;
    EACH_VECTOR(n)
    {
        /* α_t(j) = u_t(j) e_t(j) */
        const vec a = u[v] * OF(e + v * LANES);
        const vec excuse = OF(p->blank + j + v * LANES) + x->zeros_excused;
        AT(alpha + j + v * LANES) = a;
        x->high = MAX(x->high, a);
        x->least = MIN(x->least, choose((mask)(u[v] > 0), u[v], -excuse));
    }
}

static TARGET fw_scaled forward(const fw_pass *pass)
{
    const fw_pass p = *pass;
    extremes x = {all(1), all(0), p.node.faint ? 0 : -1};
    double *alpha = p.scratch, shifts = 0;
    for (size_t t = 0; t < p.node.length; t++) {
        const double *before = alpha;
        alpha = p.alpha ? p.alpha + t * p.P : p.scratch + t % 2 * p.P;
        x.high = all(0);
        IN_BLOCKS(p.P, forward_block, &p, t, before, alpha, &x);
        int shift = 0;
        if (!ANY_GREATER(x.high, all(0x1p-100)) || ANY_GREATER(x.high, all(0x1p100))) {
            const double high = largest_lane(x.high);
            if (high < FW_FAINT)
                return (fw_scaled){0, 0, true};
            shift = -ilogb(high);
            shifts += shift;
            for (size_t j = 0; j < p.P; j += LANES)
                AT(alpha + j) *= power_of_two(shift);
        }
        if (p.alpha)
            p.shift[t] = (int16_t)shift;
    }
    double z = 0;
    for (size_t j = 0; j < p.K; j++)
        z += alpha[j] * p.node.last[j];
    return (fw_scaled){z, shifts, ANY_GREATER(all(FW_FAINT), x.least) != 0};
}

/* The backward pass keeps α_t and b_{t+1} = e_{t+1} β_{t+1} of the last few positions. */
typedef struct {
    double *alpha, *b_next, *b;
} kept_rows;

INLINE void backward_block(size_t j, size_t n, const fw_pass *p, size_t t, kept_rows k)
{
    const double *e = fw_row_at(&p->node, t, p->P) + j, scale = power_of_two(p->shift[t]);
    double *alpha = p->alpha + t * p->P + j;
    vec beta[BLOCK];

    /* β_t(i) = Σ_j a(i,j) b_{t+1}(j), scaled so that P(y_t = i) = α_t(i) β_t(i) */
    if (t + 1 == p->node.length)
        EACH_VECTOR(n) beta[v] = OF(p->node.last + j + v * LANES) / p->z;
    else
        combine(beta, n, k.b_next, 1, p->transposed + t * p->edge_stride + j, p->K, p->P);
    EACH_VECTOR(n)
    {
        /* Where α is 0, β matters to nothing and might overflow. */
        const vec a = OF(alpha + v * LANES);
        AT(k.b + j + v * LANES) =
            beta[v] * choose((mask)(a > 0), OF(e + v * LANES) * scale, all(0));
        AT(k.alpha + j + v * LANES) = a;
        AT(alpha + v * LANES) = a * beta[v];
    }
}

/* moves(i,j) += Σ_t α_t(i) b_{t+1}(j) over the kept positions */
INLINE void moves_block(size_t j, size_t n, const fw_pass *p, const double *alpha, const double *b,
                        size_t count, double *moves, bool fresh)
{
    for (size_t i = 0; i < p->K; i++) {
        vec sum[BLOCK];
        double *row = moves + i * p->P + j;
        combine(sum, n, alpha + i, p->P, b + j, count, p->P);
        if (!fresh)
            EACH_VECTOR(n) sum[v] += OF(row + v * LANES);
        EACH_VECTOR(n) AT(row + v * LANES) = sum[v];
    }
}

static TARGET void backward(const fw_pass *pass)
{
    const fw_pass p = *pass;
    const size_t P = p.P, chunk = p.edge_stride ? 1 : FW_PASS_CHUNK;
    double *alpha = p.scratch, *b = p.scratch + FW_PASS_CHUNK * P;
    bool fresh = true;
    size_t kept = 0;
    for (size_t t = p.node.length; t-- > 0;) {
        const bool is_last = t + 1 == p.node.length;
        const kept_rows k = {alpha + kept * P, b + kept * P, b + (kept + !is_last) * P};
        IN_BLOCKS(P, backward_block, &p, t, k);
        kept += !is_last;
        if (kept == chunk || (t == 0 && kept > 0)) {
            IN_BLOCKS(P, moves_block, &p, alpha, b, kept, p.moves + t * p.edge_stride, fresh);
            memcpy(b, b + kept * P, P * sizeof *b);
            fresh = p.edge_stride != 0;
            kept = 0;
        }
    }
}

/* δ_t(j) = max_i [δ_{t-1}(i) + edge(i,j)] + node_t(j);  ψ_t(j) = the first i that ties */
INLINE void viterbi_block(size_t j, size_t n, const fw_pass *p, size_t t, const double *before,
                          double *delta, uint16_t *psi)
{
    typedef uint16_t labels __attribute__((vector_size(2 * LANES)));
    const double *edge = p->edge + (t - 1) * p->edge_stride + j;
    const double *node = fw_row_at(&p->node, t, p->P) + j;
    vec best[BLOCK];
    mask first[BLOCK];
    EACH_VECTOR(n) best[v] = before[0] + OF(edge + v * LANES);
    for (size_t i = 1; i < p->K; i++)
        EACH_VECTOR(n) best[v] = MAX(best[v], before[i] + OF(edge + i * p->P + v * LANES));
    EACH_VECTOR(n)
    {
        AT(delta + j + v * LANES) = best[v] + OF(node + v * LANES);
        best[v] -= FW_TIE_TOLERANCE * (1 + 2 * (vec)((mask)best[v] << 1 >> 1));
        first[v] = (mask){0} + (p->K - 1);
    }
    for (size_t i = p->K - 1; i-- > 0;)
        EACH_VECTOR(n)
        {
            const vec score = before[i] + OF(edge + i * p->P + v * LANES);
            first[v] = (mask)choose((mask)(score >= best[v]), (vec)((mask){0} + i), (vec)first[v]);
        }
    EACH_VECTOR(n)
    {
        const labels narrow = __builtin_convertvector(first[v], labels);
        memcpy(psi + t * p->P + j + v * LANES, &narrow, sizeof narrow);
    }
}

static TARGET double *viterbi(const fw_pass *pass, uint16_t *psi)
{
    const fw_pass p = *pass;
    double *delta = p.scratch;
    for (size_t j = 0; j < p.P; j++)
        delta[j] = fw_row_at(&p.node, 0, p.P)[j] + p.node.first[j];
    for (size_t t = 1; t < p.node.length; t++) {
        const double *before = delta;
        delta = p.scratch + t % 2 * p.P;
        IN_BLOCKS(p.P, viterbi_block, &p, t, before, delta, psi);
    }
    for (size_t j = 0; j < p.P; j++)
        delta[j] += p.node.last[j];
    return delta;
}

INLINE void multiply_block(size_t j, size_t n, double *out, const double *x, const double *rows,
                           size_t count, size_t P)
{
    vec sum[BLOCK];
    combine(sum, n, x, 1, rows + j, count, P);
    EACH_VECTOR(n) AT(out + j + v * LANES) = sum[v];
}

static TARGET void multiply(double *out, const double *x, const double *rows, size_t n, size_t P)
{
    IN_BLOCKS(P, multiply_block, out, x, rows, n, P);
}

static TARGET void add_products(double *sum, const double *a, const double *b, size_t size,
                                double rounder)
{
    for (size_t j = 0; j < size; j += LANES)
        AT(sum + j) += OF(a + j) * OF(b + j) + rounder - rounder;
}

static TARGET void add_by_index(double *table, const size_t *index, const double *rows, size_t n,
                                size_t P)
{
    for (size_t t = 0; t < n; t++)
        for (size_t j = 0; j < P; j += LANES)
            AT(table + (index[t] + 1) * P + j) += OF(rows + t * P + j);
}

INLINE void gather_block(size_t j, size_t n, double *node, const double *table, fw_row_lists l,
                         const double *blank, size_t P)
{
    for (size_t t = 0; t < l.length; t++) {
        vec sum[BLOCK];
        EACH_VECTOR(n) sum[v] = OF(blank + j + v * LANES);
        for (size_t k = l.start[t], end = l.start[t + 1]; k < end; k++) {
            const double *row = table + l.row[k] * P + j;
            EACH_VECTOR(n) __builtin_prefetch(table + l.row[k + FW_ROWS_AHEAD] * P + j + v * LANES);
            if (l.value)
                EACH_VECTOR(n) sum[v] += l.value[k] * OF(row + v * LANES);
            else
                EACH_VECTOR(n) sum[v] += OF(row + v * LANES);
        }
        EACH_VECTOR(n) AT(node + t * P + j + v * LANES) = sum[v];
    }
}

static TARGET void gather(double *node, const double *table, const fw_row_lists *l,
                          const double *blank, size_t P)
{
    IN_BLOCKS(P, gather_block, node, table, *l, blank, P);
}

INLINE void scatter_block(size_t j, size_t n, const double *node, double *table, fw_row_lists l,
                          double rounder, size_t P)
{
    for (size_t t = 0; t < l.length; t++) {
        vec x[BLOCK], rounded[BLOCK];
        EACH_VECTOR(n) x[v] = OF(node + t * P + j + v * LANES);
        EACH_VECTOR(n) rounded[v] = x[v] + rounder - rounder;
        for (size_t k = l.start[t], end = l.start[t + 1]; k < end; k++) {
            double *row = table + l.row[k] * P + j;
            EACH_VECTOR(n) __builtin_prefetch(table + l.row[k + FW_ROWS_AHEAD] * P + j + v * LANES);
            if (l.value)
                EACH_VECTOR(n) rounded[v] = l.value[k] * x[v] + rounder - rounder;
            EACH_VECTOR(n) AT(row + v * LANES) += rounded[v];
        }
    }
}

static TARGET void scatter(const double *node, double *table, const fw_row_lists *l, double rounder,
                           size_t P)
{
    IN_BLOCKS(P, scatter_block, node, table, *l, rounder, P);
}

const fw_kernel KERNEL = {LANES,    exponentiate, forward,      backward, viterbi,
                          multiply, add_products, add_by_index, gather,   scatter};
