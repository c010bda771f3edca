/* The two passes over a cluster tree. A cluster's own table is never stored, unless it is kept for
 * a narrator: its inputs are multiplied and summed in one walk. */
#include "infer/infer_private.h"

#include <math.h>

typedef struct {
    fw_job *job;
    fw_context *ctx; /* owns the tables */
    const fw_factor **input;
    fw_factor **output;
    size_t n_inputs, n_outputs;
} desk;

static bool open_desk(desk *d, fw_job *job, bool keep)
{
    const fw_cluster_tree *tree = job->out->tree;
    size_t most = 0;
    for (const fw_cluster *c = tree->cluster; c < tree->cluster + tree->count; c++) {
        const size_t n = c->factors.count + c->children.count + c->scope.count + 2;
        most = n > most ? n : most;
    }
    *d = (desk){.job = job,
                .ctx = keep ? job->ctx : job->scratch,
                .input = FW_NEW(job->scratch, const fw_factor *, most),
                .output = FW_NEW(job->scratch, fw_factor *, most)};
    return d->input && d->output;
}

static fw_cluster *child(const desk *d, const fw_cluster *c, size_t k)
{
    return &d->job->out->tree->cluster[c->children.item[k]];
}

/* Lays out the cluster's factors and the messages that have reached it, but for one child's. */
static void lay_out(desk *d, const fw_cluster *c, size_t without)
{
    d->n_inputs = d->n_outputs = 0;
    for (size_t k = 0; k < c->factors.count; k++)
        d->input[d->n_inputs++] = d->job->g->factor[c->factors.item[k]];
    for (size_t k = 0; k < c->children.count; k++)
        if (k != without)
            d->input[d->n_inputs++] = child(d, c, k)->up;
    if (c->down)
        d->input[d->n_inputs++] = c->down;
}

/* Asks for the product to be summed onto this scope. */
static fw_factor *want(desk *d, fw_list scope)
{
    return d->output[d->n_outputs++] =
               fw_factor_create(d->ctx, scope.item, scope.count, d->job->g->n_states);
}

static bool work(const desk *d, fw_reduction how)
{
    for (size_t k = 0; k < d->n_outputs; k++)
        if (!d->output[k])
            return false;
    return fw_factor_combine(d->ctx, d->input, d->n_inputs, d->output, d->n_outputs, how);
}

static void discard(fw_factor **message)
{
    fw_free(*message);
    *message = NULL;
}

bool fw_collect(fw_job *job, fw_reduction how, bool stay, double *log_total)
{
    const fw_cluster_tree *tree = job->out->tree;
    fw_cluster *const root = &tree->cluster[tree->count - 1];
    const bool keep = job->query.keep && stay;
    desk d;
    if (!open_desk(&d, job, keep))
        return false;
    for (fw_cluster *c = tree->cluster; c <= root; c++) {
        /* up(separator) = Σ Π factors × Π children's messages */
        lay_out(&d, c, FW_NONE);
        c->up = want(&d, c->separator);
        /* A variable that is in no factor is summed over only if some table has it. */
        c->product = keep || c == root || d.n_inputs == 0 ? want(&d, c->scope) : NULL;
        if (!work(&d, how))
            return false;
        for (size_t k = 0; k < c->children.count && !stay; k++)
            discard(&child(&d, c, k)->up);
    }
    *log_total = fw_factor_log_at(root->up, 0);
    return true;
}

/* Shafer and Shenoy's form, which the textbooks show: each child is sent the product of all but its
 * own message. That is a walk for each child. */
static bool send_products(desk *d, fw_cluster *c)
{
    for (size_t k = 0; k < c->children.count; k++) {
        lay_out(d, c, k);
        child(d, c, k)->down = want(d, child(d, c, k)->separator);
        if (!work(d, FW_SUM_OUT))
            return false;
    }
    return true;
}

/* One walk gives the marginals of the variables that are summed out here and, in Hugin's form, all
 * the messages: the belief on each separator, divided by the message that came up through it. The
 * forms differ only where that message is 0, and there no belief depends on it. */
static bool send_down(desk *d, fw_cluster *c)
{
    enum { FEW = 64 };
    fw_inference *out = d->job->out;
    const bool keep = d->job->query.keep, divide = !keep || c->children.count > FEW;
    const size_t n_own = c->scope.count - c->separator.count;
    lay_out(d, c, FW_NONE);
    for (size_t k = 0; k < n_own; k++)
        want(d, (fw_list){1, &c->scope.item[k]});
    for (size_t k = 0; k < c->children.count && divide; k++)
        child(d, c, k)->down = want(d, child(d, c, k)->separator);
    c->belief = keep ? want(d, c->scope) : NULL;
    if (!work(d, FW_SUM_OUT))
        return false;
    for (size_t k = 0; k < n_own; k++) {
        const double log_z = fw_factor_normalise(d->output[k], out->marginal[c->scope.item[k]]);
        out->imbalance = fmax(out->imbalance, fabs(log_z - out->log_z));
        fw_free(d->output[k]);
    }
    for (size_t k = 0; k < c->children.count && divide; k++) {
        fw_factor_divide(child(d, c, k)->down, child(d, c, k)->up);
        if (!keep)
            discard(&child(d, c, k)->up);
    }
    if (!keep)
        discard(&c->down);
    return divide || send_products(d, c);
}

bool fw_distribute(fw_job *job)
{
    const fw_cluster_tree *tree = job->out->tree;
    desk d;
    bool ok = open_desk(&d, job, job->query.keep);
    for (size_t c = tree->count; ok && c-- > 0;)
        ok = send_down(&d, &tree->cluster[c]);
    return ok;
}
