#include "explain/formula.h"

#include <string.h>

static const struct {
    int level; /* a higher one binds more tightly */
    const char *sign, *word;
} operators[] = {
    [FW_IF] = {0, NULL, FW_MESSAGE("if")},
    [FW_OR] = {1, NULL, FW_MESSAGE("or")},
    [FW_AND] = {2, NULL, FW_MESSAGE("and")},
    [FW_NOT] = {3, NULL, FW_MESSAGE("not")},
    [FW_EQUAL] = {4, "=", NULL},
    [FW_UNEQUAL] = {4, "≠", NULL},
    [FW_LESS] = {4, "<", NULL},
    [FW_AT_MOST] = {4, "≤", NULL},
    [FW_GREATER] = {4, ">", NULL},
    [FW_AT_LEAST] = {4, "≥", NULL},
    [FW_IN] = {4, "∈", NULL},
    [FW_NOT_IN] = {4, "∉", NULL},
    [FW_STARTS_WITH] = {4, NULL, FW_MESSAGE("starts with")},
    [FW_ENDS_WITH] = {4, NULL, FW_MESSAGE("ends with")},
    [FW_CONTAINS] = {4, NULL, FW_MESSAGE("contains")},
    [FW_RANGE] = {5, "..", NULL},
    [FW_ADD] = {6, "+", NULL},
    [FW_SUBTRACT] = {6, "-", NULL},
    [FW_MULTIPLY] = {7, "×", NULL},
    [FW_DIVIDE] = {7, "/", NULL},
    [FW_NEGATE] = {8, "-", NULL},
    [FW_POWER] = {9, NULL, NULL},
    [FW_INDEX] = {10, NULL, NULL},
};

static int level(const fw_expr *e)
{
    return e->op == FW_OVER ? operators[FW_ADD].level
                            : operators[e->op < FW_INDEX ? e->op : FW_INDEX].level;
}

typedef struct {
    fw_context *ctx;
    const char *space; /* around a sign: none in a subscript */
} printer;

static const char *print(printer p, const fw_expr *e);

static const char *operand(printer p, const fw_expr *e, int least)
{
    return level(e) < least ? fw_format(p.ctx, "(%s)", print(p, e)) : print(p, e);
}

static const char *list(printer p, const fw_expr *e, size_t first)
{
    fw_text out = {.ctx = p.ctx};
    for (size_t k = first; k < e->n_args; k++)
        fw_append_format(&out, "%s%s",
                         k == first      ? ""
                         : k == e->given ? " | "
                         : *p.space      ? ", "
                                         : ",",
                         print(p, e->arg[k]));
    return fw_string(&out);
}

static const char *infix(printer p, const fw_expr *e)
{
    const char *word = operators[e->op].word, *space = e->op == FW_RANGE ? "" : p.space;
    const char *sign = word ? fw_math(p.ctx, " \\text{%s} ", fw_message(p.ctx, word))
                            : fw_format(p.ctx, "%s%s%s", space, operators[e->op].sign, space);
    const char *text =
        fw_format(p.ctx, "%s%s%s", operand(p, e->arg[0], level(e) + (e->op == FW_IF)), sign,
                  operand(p, e->arg[1], level(e) + 1));
    return e->n_args < 3 ? text
                         : fw_math(p.ctx, "%s, \\text{%s} %s", text, fw_message(p.ctx, "else"),
                                   print(p, e->arg[2]));
}

static const char *print(printer p, const fw_expr *e)
{
    fw_context *ctx = p.ctx;
    const printer tight = {ctx, ""};
    switch (e->op) {
    case FW_CONSTANT:
        return fw_num(ctx, e->number);
    case FW_QUOTED:
        return fw_upright(ctx, e->name);
    case FW_NAME:
        return strcmp(e->name, "inf") == 0 ? "∞" : fw_symbol(ctx, e->name);
    case FW_SET:
        return fw_math(ctx, "\\{%s\\}", list(p, e, 0));
    case FW_TUPLE:
        return fw_format(ctx, "(%s)", list(p, e, 0));
    case FW_ARRAY:
        return fw_format(ctx, "[%s]", list(p, e, 0));
    case FW_CALL:
        return fw_format(ctx, "%s(%s)", fw_symbol(ctx, e->name), list(p, e, 0));
    case FW_INDEX:
        return fw_math(ctx, "%s_{%s}", operand(p, e->arg[0], level(e)), list(tight, e, 1));
    case FW_POWER:
        return fw_math(ctx, "%s^{%s}", operand(p, e->arg[0], level(e) + 1),
                       print(tight, e->arg[1]));
    case FW_NEGATE:
        return fw_format(ctx, "-%s", operand(p, e->arg[0], level(e)));
    case FW_NOT:
        return fw_math(ctx, "\\text{%s} %s", fw_message(ctx, operators[FW_NOT].word),
                       operand(p, e->arg[0], operators[FW_INDEX].level));
    case FW_OVER:
        return fw_math(ctx, "%s_{%s∈%s} %s",
                       strcmp(e->name, "sum") == 0    ? "Σ"
                       : strcmp(e->name, "prod") == 0 ? "Π"
                                                      : e->name,
                       fw_symbol(ctx, e->variable), print(tight, e->arg[0]),
                       operand(p, e->arg[1], operators[FW_MULTIPLY].level));
    default:
        return infix(p, e);
    }
}

const char *fw_expr_math(fw_context *ctx, const fw_expr *e)
{
    return print((printer){ctx, " "}, e);
}
