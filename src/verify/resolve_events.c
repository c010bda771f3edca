/* The meanings of P, H, I, E, Var, Cov and a network's ψ, whose arguments are events. */
#include "verify/resolver_private.h"

#include <string.h>

static const char second_names[] = "Q q P̃ p̃";

bool fw_is_distribution_name(const char *name)
{
    return fw_listed("P p", name) || fw_listed(second_names, name);
}

static bool is_potential(const fw_resolver *r, const fw_expr *e)
{
    return r->kind == FW_ANY_NETWORK && fw_listed("ψ Ψ φ Φ", e->name) && e->n_args;
}

bool fw_is_statistic(const fw_resolver *r, const fw_expr *e)
{
    if (is_potential(r, e))
        return true;
    if (!fw_is_distribution_name(e->name))
        return e->n_args > e->n_scripts && fw_listed("H I E Var Cov", e->name);
    return e->n_args > e->n_scripts && (!e->n_scripts || fw_is_ignored(r, e->arg[0], true));
}

static bool is_capital(const fw_expr *e)
{
    return *e->name >= 'A' && *e->name <= 'Z';
}

/* Zhou Zhihua writes x_t = o_j, where o_j is the j-th symbol and not Li Hang's observation. */
static bool names_a_symbol(const fw_resolver *r, const fw_expr *left, const fw_expr *right)
{
    return r->kind == FW_ANY_HMM && right->n_scripts && fw_listed("x X", left->name) &&
           fw_listed("o", right->name);
}

/* In A = a and y_i = y′_i the right side is a value. In y_i = y_{i+1} it is a second variable. */
static bool assigns(const fw_resolver *r, const fw_expr *left, const fw_expr *right)
{
    return !fw_names_variables(r, right) || names_a_symbol(r, left, right) ||
           strchr(right->name, '\'') || is_capital(left) != is_capital(right) ||
           (right->op == FW_NAME && fw_names_sequence(r, right));
}

static fw_expr *assignment(fw_resolver *r, const fw_expr *e)
{
    fw_part *part;
    fw_expr *copy = fw_cast_as(r, e, FW_ASSIGNMENT, &fw_means_variables, &part);
    copy = copy ? fw_expr_with(r->ctx, copy, fw_resolve_variables(r, e->arg[0])) : NULL;
    if (!copy)
        return NULL;
    const fw_expr *left = copy->arg[0], *right = e->arg[1];
    fw_expr symbol = *right;
    if (names_a_symbol(r, left, right))
        symbol.name = "v";
    else if (r->kind <= FW_ANY_NETWORK && right->n_args == 1 && right->n_scripts == 1 &&
             !fw_names_variables(r, right) &&
             !fw_scope_find(r->claim->setting.parameters, right->name))
        symbol = *right->arg[0]; /* in Y = c_k, c_k is the k-th state */
    return fw_resolve_argument(
        r, copy, part, &symbol,
        fw_is_one_variable(left) || fw_is_list(right) ? fw_sort_of_states(r, left) : FW_NO_SORT);
}

static fw_expr *event(fw_resolver *r, const fw_expr *e, bool given)
{
    if (given && fw_is_ignored(r, e->op == FW_EQUAL ? e->arg[0] : e, true))
        return fw_ignored(r, e);
    if (fw_is_list(e)) {
        fw_expr *list = fw_expr_bare(r->ctx, e);
        for (size_t k = 0; list && k < e->n_args; k++)
            list = fw_expr_with(r->ctx, list, event(r, e->arg[k], given));
        return list;
    }
    if (e->op == FW_EQUAL && (e->arg[0]->op == FW_NAME || e->arg[0]->op == FW_CALL) &&
        assigns(r, e->arg[0], e->arg[1]))
        return assignment(r, e);
    return e->op <= FW_CONTAINS ? fw_resolve_as(r, e, FW_NO_SORT) : fw_resolve_variables(r, e);
}

/* Adds to `to` the events among e's arguments from `first` on. */
static fw_expr *with_events(fw_resolver *r, fw_expr *to, const fw_expr *e, size_t first)
{
    const fw_expr *outer = r->company;
    r->company = outer ? outer : e;
    for (size_t k = first; to && k < e->n_args; k++)
        to = fw_expr_with(r->ctx, to, event(r, e->arg[k], k >= e->given));
    r->company = outer;
    return to;
}

/* A copy of e with its subscripts, which may only say which distribution is meant. */
static fw_expr *begin(fw_resolver *r, const fw_expr *e, fw_role_in_claim role,
                      const fw_meaning *meaning, fw_part **part)
{
    fw_expr *copy = fw_cast_as(r, e, role, meaning, part);
    if (!copy)
        return NULL;
    (*part)->second = fw_listed(second_names, e->name);
    for (size_t k = 0; k < e->n_scripts; k++) {
        const fw_expr *script = e->arg[k];
        const bool named = (script->op == FW_NAME || script->op == FW_CALL) &&
                           fw_is_distribution_name(script->name);
        if (!named && !fw_is_ignored(r, script, true)) {
            fw_wrong_expr(r->ctx, script,
                          "this subscript must be a distribution, as in E_P or E_{P(y | x)}");
            return NULL;
        }
        (*part)->second |= named && fw_listed(second_names, script->name);
        copy = fw_expr_with(r->ctx, copy, fw_ignored(r, script));
    }
    r->reading->cast.second |= (*part)->second;
    return copy;
}

static fw_expr *expectation(fw_resolver *r, const fw_expr *e)
{
    fw_part *part;
    fw_expr *copy = begin(r, e, FW_OTHER, &fw_means_expectation, &part);
    copy = copy ? fw_expr_with(r->ctx, copy, fw_resolve_as(r, e->arg[e->n_scripts], FW_NO_SORT))
                : NULL;
    copy = with_events(r, copy, e, e->n_scripts + 1);
    fw_expr *given = fw_expr_new(r->ctx, copy, FW_TUPLE, NULL);
    for (size_t k = e->n_scripts + 1; given && k < e->n_args; k++)
        given = fw_expr_with(r->ctx, given, copy->arg[k]);
    if (e->n_scripts)
        given = with_events(r, given, e->arg[0], e->arg[0]->given);
    if (!given)
        return NULL;
    part->others = given;
    return copy;
}

/* E[f] with e's subscripts and conditions. */
static const fw_expr *mean_of(fw_context *ctx, const fw_expr *e, const fw_expr *f)
{
    fw_expr *mean = fw_expr_bare(ctx, e);
    for (size_t k = 0; k < e->n_args; k++)
        if (k <= e->n_scripts || k >= e->given)
            mean = fw_expr_with(ctx, mean, k == e->n_scripts ? f : e->arg[k]);
    if (mean) {
        mean->name = "E";
        mean->given = e->n_scripts + 1;
    }
    return mean;
}

/* Cov[f, g] = E[f g] - E[f] E[g], and Var[f] = Cov[f, f]. */
static fw_expr *covariance(fw_resolver *r, const fw_expr *e, size_t n)
{
    fw_context *ctx = r->ctx;
    const fw_expr *f = e->arg[e->n_scripts], *g = e->arg[e->n_scripts + n - 1];
    const fw_expr *whole =
        fw_expr_pair(ctx, FW_SUBTRACT, mean_of(ctx, e, fw_expr_pair(ctx, FW_MULTIPLY, f, g)),
                     fw_expr_pair(ctx, FW_MULTIPLY, mean_of(ctx, e, f), mean_of(ctx, e, g)));
    return whole ? fw_resolve_as(r, whole, FW_NO_SORT) : NULL;
}

/* ψ_C, ψ_C(x_C), or ψ(A, B) with any subscripts as mere decoration. */
static fw_expr *potential(fw_resolver *r, const fw_expr *e)
{
    fw_part *part;
    fw_expr *copy = fw_cast_as(r, e, FW_OTHER, &fw_means_potential, &part);
    if (!copy)
        return NULL;
    const fw_expr *script = e->arg[0], *last = e->arg[e->n_args - 1];
    part->which = e->n_scripts == 1 && (e->n_args == 1 || (e->n_args == 2 && last->n_scripts &&
                                                           fw_same_expr(last->arg[0], script)));
    if (part->which) {
        copy = fw_expr_with(r->ctx, copy,
                            script->op == FW_NAME ? fw_use_index(r, script, (fw_sort){'c', 0})
                                                  : fw_resolve_as(r, script, (fw_sort){'c', 0}));
        fw_expr *clique = copy ? fw_cast_as(r, e, FW_CLIQUE, &fw_means_variables, NULL) : NULL;
        clique = clique ? fw_expr_with(r->ctx, clique, copy->arg[0]) : NULL;
        if (clique)
            clique->name = e->n_args == 2 ? last->name : "x";
        copy = fw_expr_with(r->ctx, copy, clique);
    } else {
        for (size_t k = 0; k < e->n_scripts; k++)
            copy = fw_expr_with(r->ctx, copy, fw_ignored(r, e->arg[k]));
        copy = with_events(r, copy, e, e->n_scripts);
    }
    return copy;
}

/* Li Hang's H(P), of a maximum entropy model, is H(y | x). */
static fw_expr *entropy_of_model(fw_resolver *r, const fw_expr *e)
{
    fw_expr *h = fw_expr_with(r->ctx, fw_expr_bare(r->ctx, e), e->arg[0]);
    h = fw_expr_with(r->ctx, h, fw_expr_new(r->ctx, e, FW_NAME, "y"));
    h = fw_expr_with(r->ctx, h, fw_expr_new(r->ctx, e, FW_NAME, "x"));
    if (!h)
        return NULL;
    h->n_scripts = 1;
    h->given = 2;
    return fw_resolve_statistic(r, h);
}

fw_expr *fw_resolve_statistic(fw_resolver *r, const fw_expr *e)
{
    if (r->kind == FW_ANY_MAXENT && *e->name == 'H' && e->n_args == 1 && e->arg[0]->name &&
        fw_is_distribution_name(e->arg[0]->name))
        return entropy_of_model(r, e);
    if (is_potential(r, e))
        return potential(r, e);
    const size_t n = (e->given < e->n_args ? e->given : e->n_args) - e->n_scripts;
    const size_t wanted = fw_listed("I Cov", e->name) ? 2 : fw_listed("E Var", e->name) ? 1 : n;
    if (n != wanted || (*e->name == 'I' && e->n_scripts)) {
        fw_wrong_expr(r->ctx, e, "write this as %s(%s)", e->name,
                      *e->name == 'I' ? "A; B | C"
                      : wanted == 2   ? "f, g"
                                      : "f | A");
        return NULL;
    }
    if (fw_listed("E Var Cov", e->name))
        return *e->name == 'E' ? expectation(r, e) : covariance(r, e, n);
    fw_part *part;
    fw_expr *copy = *e->name == 'H'   ? begin(r, e, FW_OTHER, &fw_means_entropy, &part)
                    : *e->name == 'I' ? begin(r, e, FW_OTHER, &fw_means_information, &part)
                                      : begin(r, e, FW_PROBABILITY, &fw_means_probability, &part);
    return with_events(r, copy, e, e->n_scripts);
}
