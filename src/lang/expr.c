/* Building and comparing expressions. */
#include "lang/expr.h"

#include <string.h>

fw_expr *fw_expr_new(fw_context *ctx, const fw_expr *like, fw_operator op, const char *name)
{
    fw_expr *e = like ? FW_NEW(ctx, fw_expr, 1) : NULL;
    if (e)
        *e = (fw_expr){.op = op,
                       .source = like->source,
                       .at = like->at,
                       .name = name,
                       .given = FW_NONE,
                       .book = like->book};
    return e;
}

fw_expr *fw_expr_with(fw_context *ctx, fw_expr *e, const fw_expr *arg)
{
    if (!e || !arg || !FW_RESERVE(ctx, e->arg, e->n_args + 1))
        return NULL;
    memcpy(&e->arg[e->n_args++], &arg, sizeof *e->arg); /* only a parser changes what it made */
    e->depth = arg->depth >= e->depth ? arg->depth + 1 : e->depth;
    e->size += arg->size + 1;
    if (e->size > FW_MAX_TERMS)
        fw_wrong_expr(ctx, arg, "the expression has more than %d terms", FW_MAX_TERMS);
    else if (e->depth > FW_MAX_DEPTH)
        fw_wrong_expr(ctx, arg, "the expression is nested more than %d deep", FW_MAX_DEPTH);
    else
        return e;
    return NULL;
}

fw_expr *fw_expr_pair(fw_context *ctx, fw_operator op, const fw_expr *a, const fw_expr *b)
{
    return fw_expr_with(ctx, fw_expr_with(ctx, fw_expr_new(ctx, a, op, NULL), a), b);
}

fw_expr *fw_expr_number(fw_context *ctx, const fw_expr *like, double x)
{
    fw_expr *e = fw_expr_new(ctx, like, FW_CONSTANT, "");
    if (e)
        e->number = x;
    return e;
}

fw_expr *fw_expr_bare(fw_context *ctx, const fw_expr *e)
{
    fw_expr *copy = e ? fw_clone(ctx, e, 1, sizeof *e) : NULL;
    if (copy) {
        copy->n_args = copy->depth = copy->size = 0;
        copy->arg = NULL;
    }
    return copy;
}

bool fw_is_name(const fw_expr *e, const char *name)
{
    return e->op == FW_NAME && strcmp(e->name, name) == 0;
}

const fw_expr *fw_bound_by(const fw_expr *binder)
{
    return binder->op == FW_IN ? binder->arg[0] : binder;
}

bool fw_mentions(const fw_expr *e, const char *name)
{
    if (e->op == FW_OVER && fw_is_name(fw_bound_by(e->arg[0]), name))
        return e->arg[0]->op == FW_IN && fw_mentions(e->arg[0]->arg[1], name);
    bool found = fw_is_name(e, name);
    for (size_t k = 0; k < e->n_args && !found; k++)
        found = fw_mentions(e->arg[k], name);
    return found;
}

bool fw_same_expr(const fw_expr *a, const fw_expr *b)
{
    bool alike =
        a->op == b->op && a->n_args == b->n_args &&
        (a->op == FW_CONSTANT ? a->number == b->number : !a->name || strcmp(a->name, b->name) == 0);
    for (size_t k = 0; alike && k < a->n_args; k++)
        alike = fw_same_expr(a->arg[k], b->arg[k]);
    return alike;
}
