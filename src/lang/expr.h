/* The one expression language, of features, potentials, tables and formulas.
 * An expression is data: it cannot run a command or open a file. */
#ifndef FW_LANG_EXPR_H
#define FW_LANG_EXPR_H

#include "lang/cursor.h"

/* From the loosest binding to the tightest. */
typedef enum {
    FW_IF, /* arg[0] if arg[1] else arg[2]; without arg[2], else 0 */
    FW_OR,
    FW_AND,
    FW_NOT,
    FW_EQUAL, /* a < b < c is read as a < b and b < c */
    FW_UNEQUAL,
    FW_LESS,
    FW_AT_MOST,
    FW_GREATER,
    FW_AT_LEAST,
    FW_IN,
    FW_NOT_IN,
    FW_STARTS_WITH,
    FW_ENDS_WITH,
    FW_CONTAINS,
    FW_RANGE, /* a..b */
    FW_ADD,
    FW_SUBTRACT,
    FW_MULTIPLY,
    FW_DIVIDE,
    FW_NEGATE,
    FW_POWER,
    FW_INDEX, /* arg[0][arg[1], ...], counting from 1 */
    FW_CALL,  /* name(arg...); those from `given` on stood after a bar, as in P(A | B) */
    FW_OVER,  /* name(variable in arg[0]: arg[1]): sum, prod, max, min, any or all */
    FW_SET,   /* {a, b} */
    FW_TUPLE, /* (a, b) */
    FW_ARRAY, /* [a b; c d] */
    FW_CONSTANT,
    FW_QUOTED, /* `name` is the text */
    FW_NAME,
} fw_operator;

typedef struct fw_expr {
    fw_operator op;
    const fw_source *source;
    const char *at; /* where it starts, for errors */
    double number;
    const char *name, *variable;
    size_t n_args, given;
    size_t depth, size; /* of the tree below */
    struct fw_expr **arg;
} fw_expr;

#define FW_MAX_DEPTH 400 /* of nested brackets and operators */
#define FW_MAX_TERMS 4000000

/* Reads as much as makes one expression, and leaves the cursor after it. NULL on failure. */
fw_expr *fw_parse_expr(fw_cursor *c);

/* Reads the inside of [a b; c d] to the end or to a closing bracket: entries are parted by
 * blanks or commas, and rows by semicolons or line ends. One row gives a flat array. */
fw_expr *fw_parse_rows(fw_cursor *c);

/* Fails with a caret at the expression. */
#define fw_wrong_expr(ctx, e, ...) fw_fail_at(ctx, (e)->source, (e)->at, __VA_ARGS__)

static inline bool fw_is_comparison(const fw_expr *e)
{
    return e->op >= FW_EQUAL && e->op <= FW_CONTAINS;
}

static inline bool fw_is_list(const fw_expr *e)
{
    return e->op >= FW_SET && e->op <= FW_ARRAY;
}

/* Whether the name occurs anywhere in e. */
bool fw_mentions(const fw_expr *e, const char *name);

#endif
