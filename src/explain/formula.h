/* The printer of the expression language. */
#ifndef FW_EXPLAIN_FORMULA_H
#define FW_EXPLAIN_FORMULA_H

#include "doc/rich.h"
#include "lang/expr.h"

/* The expression as a piece of a formula (doc/rich.h), with only the brackets that it needs. */
const char *fw_expr_math(fw_context *ctx, const fw_expr *e);

#endif
