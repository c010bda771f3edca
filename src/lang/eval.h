/* The values of expressions. A condition is 1 if true and 0 if false. */
#ifndef FW_LANG_EVAL_H
#define FW_LANG_EVAL_H

#include "lang/expr.h"

typedef enum {
    FW_NUMBER,
    FW_WORD,
    FW_LIST,
    FW_OUTSIDE, /* what lies before (number -1) or after (number 1) a sequence */
} fw_value_kind;

typedef struct fw_value {
    fw_value_kind kind;
    double number; /* also of a word that spells one; NAN for any other word */
    const char *word;
    size_t count;
    const struct fw_value *item; /* (count) */
} fw_value;

fw_value fw_number_value(double x);
fw_value fw_word_value(const char *word);
bool fw_words_value(fw_context *ctx, const char *const *words, size_t n, fw_value *list);
bool fw_values_equal(fw_value a, fw_value b);

/* Names with values. A name that is not here is looked for in the outer scope. */
typedef struct fw_scope {
    const struct fw_scope *outer;
    size_t count;
    const char *const *name;
    const fw_value *value;
    const fw_names *index; /* of `name`, if there are many; or NULL */
} fw_scope;

const fw_value *fw_scope_find(const fw_scope *scope, const char *name);

#define FW_MAX_STEPS 500000000 /* of one evaluator */

typedef struct {
    fw_context *ctx; /* owns the lists and words that evaluation makes */
    const fw_scope *scope;
    bool open_ended; /* an index past either end gives FW_OUTSIDE, not an error */
    size_t steps;
} fw_evaluator;

/* These fail, with a caret, rather than give NaN. */
bool fw_eval(fw_evaluator *ev, const fw_expr *e, fw_value *out);
bool fw_eval_number(fw_evaluator *ev, const fw_expr *e, double *out);
bool fw_eval_integer(fw_evaluator *ev, const fw_expr *e, long *out);

/* For eval.c: exp, log, lower, suffix and the other functions; sum, max and the other folds. */
bool fw_eval_call(fw_evaluator *ev, const fw_expr *e, fw_value *out);
bool fw_eval_over(fw_evaluator *ev, const fw_expr *e, fw_value *out);
bool fw_as_number(fw_evaluator *ev, const fw_expr *e, fw_value v, double *out);
const char *fw_as_word(fw_evaluator *ev, const fw_expr *e, fw_value v);

#endif
