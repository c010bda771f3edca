/* A whole claim: its free indices, and the equations that ∝ and ⊥ stand for. */
#include "base/text.h"
#include "verify/resolver_private.h"

#include <string.h>

/* P(a, b | given), of tuples. b may be NULL. */
static fw_expr *probability_of(fw_context *ctx, const fw_expr *a, const fw_expr *b,
                               const fw_expr *given)
{
    const fw_expr *parts[] = {a, b, given};
    fw_expr *p = fw_expr_new(ctx, a, FW_CALL, "P");
    for (size_t j = 0; j < FW_COUNT(parts); j++) {
        if (p && j == 2 && given->n_args)
            p->given = p->n_args;
        for (size_t k = 0; parts[j] && k < parts[j]->n_args; k++)
            p = fw_expr_with(ctx, p, parts[j]->arg[k]);
    }
    return p;
}

/* A ⊥ B | C says that P(A, B | C) = P(A | C) P(B | C). */
static void independence(fw_resolver *r, const fw_expr *side[2])
{
    const fw_expr *a = side[0], *b = side[1], *given = r->claim->given;
    fw_expr *product = fw_expr_pair(r->ctx, FW_MULTIPLY, probability_of(r->ctx, a, NULL, given),
                                    probability_of(r->ctx, b, NULL, given));
    if (product)
        product->implied = true;
    r->company = side[0] = probability_of(r->ctx, a, b, given);
    side[1] = product;
}

static const fw_expr *first_probability(const fw_expr *e)
{
    const fw_expr *found = e->op == FW_CALL && fw_is_distribution_name(e->name) ? e : NULL;
    for (size_t k = 0; k < e->n_args && !found; k++)
        found = first_probability(e->arg[k]);
    return found;
}

static const fw_expr *summed(fw_context *ctx, const fw_expr *over, const fw_expr *term)
{
    return fw_expr_with(ctx, fw_expr_with(ctx, fw_expr_new(ctx, term, FW_OVER, "sum"), over), term);
}

/* a ∝ b says that a / Σ a = b / Σ b, where the sums run over what stands before the first bar. */
static const fw_expr *normalised(fw_resolver *r, const fw_expr *e, const fw_expr *p)
{
    const fw_expr *total = e;
    for (size_t k = p->given < p->n_args ? p->given : p->n_args; k-- > p->n_scripts;) {
        const fw_expr *over = p->arg[k];
        if (over->op == FW_EQUAL)
            over = over->arg[1];
        if (over->op == FW_CALL && over->n_args == 1 && !fw_names_variables(r, over))
            over = over->arg[0]; /* i_t = q_j */
        if (over->op == FW_NAME || over->op == FW_CALL)
            total = summed(r->ctx, over, total);
    }
    if (total != e)
        return fw_expr_pair(r->ctx, FW_DIVIDE, e, total);
    fw_wrong_expr(r->ctx, p, "nothing varies here, so ∝ would say nothing");
    return NULL;
}

static bool proportion(fw_resolver *r, const fw_expr *side[2])
{
    const fw_expr *p = first_probability(r->claim->side[0]);
    for (size_t k = 1; k <= r->claim->n_steps && !p; k++)
        p = first_probability(r->claim->side[k]);
    if (!p)
        return fw_wrong_expr(r->ctx, side[0],
                             "∝ needs a probability such as P(y | x), to show what varies");
    for (size_t k = 0; k < 2; k++)
        side[k] = normalised(r, side[k], p);
    return true;
}

static bool resolve_step(fw_resolver *r, size_t k)
{
    const fw_expr *side[] = {r->claim->side[k], r->claim->side[k + 1]};
    if (r->claim->relation[k] == FW_IS_INDEPENDENT)
        independence(r, side);
    else if (r->claim->relation[k] == FW_IS_PROPORTIONAL && !proportion(r, side))
        return false;
    r->reading->left[k] = side[0] && side[1] ? fw_resolve_as(r, side[0], FW_NO_SORT) : NULL;
    r->reading->right[k] = r->reading->left[k] ? fw_resolve_as(r, side[1], FW_NO_SORT) : NULL;
    r->company = NULL;
    return r->reading->right[k] != NULL;
}

static bool states_range(const fw_resolver *r, const fw_expr *item)
{
    return item->op == FW_IN && item->arg[0]->op == FW_NAME &&
           fw_names_find(r->reading->cast.named, item->arg[0]->name) == FW_NONE;
}

static bool state_ranges(fw_resolver *r, const fw_expr *ranges)
{
    for (size_t k = 0; ranges && k < ranges->n_args; k++) {
        const fw_expr *item = ranges->arg[k];
        if (!states_range(r, item))
            continue;
        const fw_expr *range = fw_resolve_as(r, item->arg[1], FW_NO_SORT);
        if (range && fw_binding_of(r, item->arg[0]->name))
            return fw_wrong_expr(r->ctx, item, "give '%s' one range, before any range that uses it",
                                 item->arg[0]->name);
        if (!range || !fw_use_index(r, item->arg[0], FW_NO_SORT))
            return false;
        r->reading->index[r->reading->n_indices - 1].range = range;
        r->free[r->reading->n_indices - 1].stated = true;
    }
    return true;
}

static bool gather_conditions(fw_resolver *r, const fw_expr *ranges)
{
    fw_reading *reading = r->reading;
    for (size_t k = 0; ranges && k < ranges->n_args; k++) {
        const fw_expr *item = ranges->arg[k];
        if (states_range(r, item) || item->op == FW_NAME || fw_names_variables(r, item))
            continue;
        item = fw_resolve_as(r, item, FW_NO_SORT);
        reading->condition =
            reading->condition ? fw_expr_pair(r->ctx, FW_AND, reading->condition, item) : item;
        if (!reading->condition)
            return false;
    }
    return true;
}

static bool settle_indices(fw_resolver *r)
{
    for (size_t k = 0; k < r->reading->n_indices; k++) {
        fw_index *index = &r->reading->index[k];
        const fw_expr *range = index->range;
        index->sort = r->free[k].sort;
        if (range && range->op == FW_RANGE && range->arg[1]->op == FW_CONSTANT)
            fw_need(r, index->sort, range->arg[1]->number);
        if (!range && !index->sort.letter) {
            fw_wrong_expr(r->ctx, index->first, "'%s' has no value here", index->name);
            return fw_hint(r->ctx,
                           "if it is an index, end the claim with its range, as in: for %s in 1..3",
                           index->name);
        }
    }
    return true;
}

bool fw_resolve(fw_context *ctx, fw_claim *claim)
{
    fw_reading *reading = claim->reading = FW_NEW(ctx, fw_reading, 1);
    if (!reading)
        return false;
    fw_resolver r = {
        .ctx = ctx, .claim = claim, .reading = reading, .kind = claim->setting.subject->kind};
    reading->cast.subject = claim->setting.subject;
    reading->cast.second = r.kind == FW_ANY_MAXENT;
    reading->left = FW_NEW(ctx, const fw_expr *, claim->n_steps);
    reading->right = FW_NEW(ctx, const fw_expr *, claim->n_steps);
    bool done = reading->left && reading->right && fw_discover_variables(&r) &&
                fw_resolve_definitions(&r) && state_ranges(&r, claim->ranges);
    for (size_t k = 0; done && k < claim->n_steps; k++)
        done = resolve_step(&r, k);
    return done && gather_conditions(&r, claim->ranges) && settle_indices(&r) && !fw_failed(ctx);
}
