/* The functions that an expression may call. */
#include "base/text.h"
#include "base/unicode.h"
#include "lang/eval.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

static double add(double a, double b)
{
    return a + b;
}

static double multiply(double a, double b)
{
    return a * b;
}

static double either(double a, double b)
{
    return a != 0 || b != 0;
}

static double both(double a, double b)
{
    return a != 0 && b != 0;
}

static size_t characters(const char *word)
{
    size_t n = 0;
    while (fw_next_char(&word))
        n++;
    return n;
}

static const char *after(const char *word, size_t n)
{
    while (n-- > 0 && fw_next_char(&word))
        ;
    return word;
}

typedef struct {
    fw_context *ctx;
    const char *word;
    size_t n; /* the second argument, if any */
} on_word;

static fw_value length(on_word w)
{
    return fw_number_value((double)characters(w.word));
}

static fw_value capitalised(on_word w)
{
    return fw_number_value(utf8proc_category(fw_next_char(&w.word)) == UTF8PROC_CATEGORY_LU);
}

static fw_value numeric(on_word w)
{
    return fw_number_value(!isnan(fw_word_value(w.word).number));
}

static fw_value lower(on_word w)
{
    fw_text t = {.ctx = w.ctx};
    while (*w.word)
        fw_append_char(&t, utf8proc_tolower(fw_next_char(&w.word)));
    return fw_word_value(fw_string(&t));
}

static fw_value prefix(on_word w)
{
    return fw_word_value(fw_substring(w.ctx, w.word, (size_t)(after(w.word, w.n) - w.word)));
}

static fw_value suffix(on_word w)
{
    const size_t n = characters(w.word);
    return fw_word_value(after(w.word, n > w.n ? n - w.n : 0));
}

typedef struct {
    const char *name;
    size_t n_args; /* 0 for any number */
    double (*of_number)(double);
    fw_value (*of_word)(on_word);
    double (*fold)(double, double), unit;
} function;

static const function functions[] = {
    {"exp", 1, .of_number = exp},
    {"log", 1, .of_number = log},
    {"ln", 1, .of_number = log},
    {"log2", 1, .of_number = log2},
    {"sqrt", 1, .of_number = sqrt},
    {"abs", 1, .of_number = fabs},
    {"len", 1, .of_word = length},
    {"capitalised", 1, .of_word = capitalised},
    {"capitalized", 1, .of_word = capitalised},
    {"numeric", 1, .of_word = numeric},
    {"lower", 1, .of_word = lower},
    {"prefix", 2, .of_word = prefix},
    {"suffix", 2, .of_word = suffix},
    {"sum", .fold = add, .unit = 0},
    {"prod", .fold = multiply, .unit = 1},
    {"max", .fold = fmax, .unit = -INFINITY},
    {"min", .fold = fmin, .unit = INFINITY},
    {"any", .fold = either, .unit = 0},
    {"all", .fold = both, .unit = 1},
};

static const function *find(fw_evaluator *ev, const fw_expr *e)
{
    const char *names[FW_COUNT(functions)];
    for (size_t k = 0; k < FW_COUNT(functions); k++) {
        names[k] = functions[k].name;
        if (strcmp(e->name, names[k]) == 0)
            return &functions[k];
    }
    fw_wrong_expr(ev->ctx, e, "there is no function called '%s'", e->name);
    if (fw_scope_find(ev->scope, e->name))
        fw_hint(ev->ctx, "an index goes in square brackets, as in %s[i]", e->name);
    fw_suggest(ev->ctx, e->name, names, FW_COUNT(names));
    return NULL;
}

/* Folds a number, or every number in a list, into *total. */
static bool fold(fw_evaluator *ev, const fw_expr *e, const function *f, fw_value v, double *total)
{
    for (size_t k = 0; k < v.count; k++, ev->steps++)
        if (!fold(ev, e, f, v.item[k], total))
            return false;
    if (v.kind == FW_LIST)
        return true;
    double x;
    if (!fw_as_number(ev, e, v, &x))
        return false;
    *total = f->fold(*total, x);
    return !isnan(*total) || fw_wrong_expr(ev->ctx, e, "this is undefined");
}

bool fw_eval_over(fw_evaluator *ev, const fw_expr *e, fw_value *out)
{
    const function *f = find(ev, e);
    fw_context *owner = ev->ctx, *scratch = fw_context_child(owner);
    fw_value range, term;
    if (!f || !scratch)
        return false;
    ev->ctx = scratch;
    bool done = fw_eval(ev, e->arg[0], &range) &&
                (range.kind == FW_LIST ||
                 fw_wrong_expr(ev->ctx, e->arg[0], "a range such as 1..n is needed here"));
    fw_scope inner = {ev->scope, 1, &e->variable, NULL, NULL};
    ev->scope = &inner;
    *out = fw_number_value(f->unit);
    for (size_t k = 0; done && k < range.count; k++) {
        inner.value = &range.item[k];
        done = fw_eval(ev, e->arg[1], &term) && fold(ev, e->arg[1], f, term, &out->number);
    }
    ev->scope = inner.outer;
    ev->ctx = owner;
    fw_context_free(scratch);
    return done;
}

static bool call_on_word(fw_evaluator *ev, const fw_expr *e, const function *f, fw_value *v)
{
    long n = 0;
    if (v->kind == FW_LIST && f->of_word == length) {
        *v = fw_number_value((double)v->count);
        return true;
    }
    const char *word = fw_as_word(ev, e->arg[0], *v);
    if (!word || (e->n_args == 2 && !fw_eval_integer(ev, e->arg[1], &n)))
        return false;
    *v = f->of_word((on_word){ev->ctx, word, n < 0 ? 0 : (size_t)n});
    return true;
}

bool fw_eval_call(fw_evaluator *ev, const fw_expr *e, fw_value *out)
{
    const function *f = find(ev, e);
    if (!f)
        return false;
    if (e->n_args == 0 || e->given < e->n_args || (f->n_args && e->n_args != f->n_args))
        return fw_wrong_expr(ev->ctx, e, "write this as %s(%s)", f->name,
                             f->n_args == 2 ? "x[i], 3" : "…");
    if (f->fold) {
        *out = fw_number_value(f->unit);
        for (size_t k = 0; k < e->n_args; k++) {
            fw_value v;
            if (!fw_eval(ev, e->arg[k], &v) || !fold(ev, e->arg[k], f, v, &out->number))
                return false;
        }
        return true;
    }
    if (f->of_word)
        return fw_eval(ev, e->arg[0], out) && call_on_word(ev, e, f, out);
    double x;
    if (!fw_eval_number(ev, e->arg[0], &x))
        return false;
    *out = fw_number_value(f->of_number(x));
    if (isnan(out->number) || (out->number == INFINITY && isfinite(x)))
        return fw_wrong_expr(ev->ctx, e, "%s(%s) is undefined or too large", f->name,
                             fw_num(ev->ctx, x));
    return true;
}
