/* Reading features. Applying them to an input is in firings.c. */
#include "lang/features.h"
#include "base/text.h"
#include "base/unicode.h"
#include "lang/numbers.h"

#include <math.h>
#include <string.h>

typedef struct {
    fw_problem *p;
    const fw_names *labels;
    const fw_sentence *x;
    fw_feature *f;
} reader;

static bool is_label(const fw_expr *e)
{
    return e->op == FW_INDEX && fw_is_name(e->arg[0], "y");
}

static bool is_word(const reader *r, const fw_expr *e)
{
    if (e->op == FW_CALL)
        return fw_listed("lower prefix suffix", e->name);
    return e->op == FW_INDEX && e->arg[0]->op == FW_NAME &&
           !fw_scope_find(&r->p->scope, e->arg[0]->name);
}

static bool in_sentence(const reader *r, const char *word)
{
    for (size_t t = 0; r->x->word && t < r->x->length; t++)
        if (strcmp(r->x->word[t], word) == 0)
            return true;
    return false;
}

static bool not_a_label(const reader *r, const fw_expr *e, const char *name)
{
    fw_wrong_expr(r->p->ctx, e, "'%s' is not one of the labels", name);
    fw_suggest(r->p->ctx, name, r->labels->name, r->labels->count);
    return false;
}

/* A number beside y[i] must be a label, however it is spelt: 1 may be +1 or 1.0. */
static bool spells_label(const reader *r, const fw_expr *e, double number)
{
    for (size_t j = 0; j < r->labels->count; j++)
        if (fw_word_value(r->labels->name[j]).number == number)
            return true;
    return not_a_label(r, e, fw_num(r->p->ctx, number));
}

/* In y[i] = n or x[i] in {a, the}, a bare name is a label or a word, not a variable. */
static bool settle(reader *r, const fw_expr *subject, fw_expr *e)
{
    if (subject->op == FW_TUPLE && e->op == FW_TUPLE && !fw_is_list(e->n_args ? e->arg[0] : e)) {
        if (e->n_args != subject->n_args)
            return fw_wrong_expr(r->p->ctx, e, "this needs %zu entries", subject->n_args);
        for (size_t k = 0; k < e->n_args; k++)
            if (!settle(r, subject->arg[k], e->arg[k]))
                return false;
        return true;
    }
    for (size_t k = 0; fw_is_list(e) && k < e->n_args; k++)
        if (!settle(r, subject, e->arg[k]))
            return false;
    if (is_label(subject) && e->op == FW_NEGATE && e->arg[0]->op == FW_CONSTANT)
        return spells_label(r, e, -e->arg[0]->number);
    if (e->op < FW_CONSTANT || !is_word(r, subject))
        return true;
    const bool label = is_label(subject) && fw_names_find(r->labels, e->name) != FW_NONE;
    if (e->op == FW_NAME && !label && fw_scope_find(&r->p->scope, e->name) &&
        (is_label(subject) || !in_sentence(r, e->name)))
        return true;
    if (!label && is_label(subject) && (fw_is_name(e, "start") || fw_is_name(e, "stop"))) {
        r->f->reads_ends = true;
        return true;
    }
    if (!label && is_label(subject))
        return e->op == FW_CONSTANT ? spells_label(r, e, e->number) : not_a_label(r, e, e->name);
    e->op = e->op == FW_NAME || label ? FW_QUOTED : e->op;
    return true;
}

static bool note_place(reader *r, const fw_expr *e)
{
    fw_feature *f = r->f;
    if (e->n_args != 2)
        return fw_wrong_expr(r->p->ctx, e, "y takes one index, as in y[i-1]");
    const fw_expr *index = e->arg[1];
    for (size_t k = 0; k < f->n_places; k++)
        if (fw_same_expr(f->place[k], index))
            return true;
    if (f->n_places == 2) {
        fw_wrong_expr(r->p->ctx, e, "a feature may read only two neighbouring labels");
        return fw_hint(r->p->ctx, "a linear chain joins y[i-1] to y[i]; x may be read anywhere");
    }
    f->place[f->n_places++] = index;
    f->moves |= fw_mentions(index, "i");
    f->looks_ahead |= index->op == FW_ADD;
    return true;
}

/* "i = 1 or 2" and "y[i] = N and i = 1 or i = 2" do not mean what they do in speech. */
static bool check_choice(const reader *r, const fw_expr *e)
{
    fw_context *ctx = r->p->ctx;
    for (size_t k = 0; k < 2; k++) {
        const fw_expr *side = e->arg[k], *other = e->arg[1 - k];
        if (side->op >= FW_CONSTANT &&
            !(side->op == FW_NAME && fw_scope_find(&r->p->scope, side->name))) {
            fw_wrong_expr(ctx, side, "'or' joins whole conditions, but this is only a value");
            return fw_hint(ctx, "for example, %s", "i in {1, 2}");
        }
        if (other->op == FW_AND && !other->bracketed && fw_mentions(other, "y") &&
            !fw_mentions(side, "y")) {
            fw_wrong_expr(
                ctx, side,
                "'and' binds tighter than 'or', so this part would hold whatever the labels are");
            return fw_hint(ctx, "add brackets, as in: %s", "y[i] = N and (i = 1 or i = 2)");
        }
    }
    return true;
}

/* y, y(i), yi, y_i, y1 or yᵢ */
static bool lacks_brackets(const reader *r, const fw_expr *e)
{
    if ((e->op != FW_NAME && e->op != FW_CALL) || e->name[0] != 'y')
        return false;
    const char *rest = e->name + 1;
    return !*rest ||
           (!fw_scope_find(&r->p->scope, e->name) &&
            (*rest == '_' || *rest & 0x80 || fw_is_digit(*rest) || strcmp(rest, "i") == 0));
}

static bool is_zero(const fw_expr *e)
{
    return e->op == FW_CONSTANT && e->number == 0;
}

static bool counts_from_zero(const reader *r, const fw_expr *index)
{
    fw_wrong_expr(r->p->ctx, index, "positions count from 1, so there is nothing at 0");
    return fw_hint(r->p->ctx, "the first word is x[1], and its label is y[1]");
}

static bool study(reader *r, fw_expr *e)
{
    if (e->op == FW_OR && !check_choice(r, e))
        return false;
    if (e->op == FW_INDEX && e->n_args == 2 && fw_is_name(e->arg[0], "x") && is_zero(e->arg[1]))
        return counts_from_zero(r, e->arg[1]);
    if (fw_is_comparison(e) && e->op <= FW_NOT_IN) {
        if (!settle(r, e->arg[0], e->arg[1]) ||
            (e->op <= FW_UNEQUAL && !settle(r, e->arg[1], e->arg[0])))
            return false;
    } else if (fw_is_comparison(e) && e->arg[1]->op == FW_NAME &&
               !fw_scope_find(&r->p->scope, e->arg[1]->name)) {
        e->arg[1]->op = FW_QUOTED; /* x[i] ends with ly */
    }
    if (is_label(e))
        return note_place(r, e);
    if (lacks_brackets(r, e)) {
        fw_wrong_expr(r->p->ctx, e, "y needs a position in square brackets");
        return fw_hint(r->p->ctx, "write y[i] for this label and y[i-1] for the one before");
    }
    for (size_t k = 0; k < e->n_args; k++)
        if (!study(r, e->arg[k]))
            return false;
    return true;
}

static bool read_formula(reader *r, fw_cursor *c)
{
    fw_feature *f = r->f;
    c->words = r->labels;
    f->formula = fw_parse_expr(c);
    c->words = NULL;
    if (!f->formula || !study(r, f->formula))
        return false;
    f->transition = f->n_places == 2;
    if (f->n_places == 0) {
        fw_wrong_expr(c->ctx, f->formula, "this reads no label, so it treats all paths alike");
        return fw_hint(c->ctx, "add a condition such as: and y[i] = %s", r->labels->name[0]);
    }
    for (size_t k = 0; k < f->n_places && !f->reads_ends; k++)
        if (is_zero(f->place[k]))
            return counts_from_zero(r, f->place[k]);
    if (!f->moves && fw_mentions(f->formula, "i")) {
        fw_wrong_expr(c->ctx, f->formula, "this uses i, but its labels do not depend on i");
        return fw_hint(c->ctx, "write y[i] for this label and y[i-1] for the one before");
    }
    return true;
}

/* The books' names: t1 has lambda1 and s1 has mu1. f1 has w1, and any other name has w_NAME. */
static const char *usual_weight_name(fw_context *ctx, const char *feature)
{
    const char *digits = feature + 1;
    if (!strchr("tsf", *feature) || digits[strspn(digits, "0123456789")])
        return fw_format(ctx, "w_%s", feature);
    return fw_format(ctx, "%s%s",
                     *feature == 't'   ? "lambda"
                     : *feature == 's' ? "mu"
                                       : "w",
                     digits);
}

/* weight NAME = VALUE, weight VALUE, or weight PARAMETER */
static bool read_weight(reader *r, fw_cursor *c, double *weight)
{
    fw_feature *f = r->f;
    fw_accept(c, ",");
    if (!fw_accept(c, "weight")) {
        if (!fw_peek(c) && fw_next_statement(r->p, "data", NULL)) { /* it is to be learnt */
            f->weight_name = usual_weight_name(c->ctx, f->name);
            return !fw_overrides_take(r->p->overrides, f->weight_name, c) ||
                   fw_read_number(r->p, c, -FW_MAX_SCORE, FW_MAX_SCORE, weight);
        }
        fw_error_expected(c, "'weight'");
        return fw_hint(c->ctx, "join conditions with 'and', and end with a weight: weight 0.5");
    }
    if (!fw_accept(c, "="))
        fw_accept(c, ":");
    fw_cursor ahead = *c;
    const char *name = fw_is_letter(fw_peek(&ahead)) ? fw_read_identifier(&ahead) : NULL;
    const fw_value *shared = name && !fw_peek(&ahead) ? fw_scope_find(&r->p->scope, name) : NULL;
    if (name && (shared || fw_accept(&ahead, "=")))
        *c = ahead;
    else
        name = usual_weight_name(c->ctx, f->name);
    f->weight_name = name;

    fw_peek(c);
    const fw_cursor place = *c;
    fw_value value = shared ? *shared : fw_number_value(0);
    if (!shared && !fw_read_parameter(r->p, c, name, &value))
        return false;
    *weight = value.number;
    if (value.kind == FW_NUMBER && fabs(*weight) <= FW_MAX_SCORE)
        return true;
    fw_wrong(&place, "the weight %s must be a number, at most %g in size", name, FW_MAX_SCORE);
    return fw_hint(c->ctx, "to rule something out, write: forbid CONDITION");
}

fw_stated_features *fw_read_features(fw_problem *p, const fw_names *labels, const fw_sentence *x)
{
    const size_t n = fw_count_statements(p, "feature"), m = fw_count_statements(p, "forbid");
    fw_stated_features *all = FW_NEW(p->ctx, fw_stated_features, 1);
    fw_feature *feature = FW_NEW(p->ctx, fw_feature, n + m);
    double *weight = FW_NEW(p->ctx, double, n);
    fw_names *names = fw_names_create(p->ctx);
    if (!all || !feature || !weight || !names)
        return NULL;
    *all = (fw_stated_features){p, labels, n, m, feature, weight};

    reader r = {p, labels, x, feature};
    for (const fw_statement *s = NULL; (s = fw_next_statement(p, "feature", s)); r.f++) {
        fw_cursor c = s->rest;
        fw_peek(&c);
        const fw_cursor place = c;
        r.f->name = fw_read_identifier(&c);
        if (r.f->name && fw_names_find(names, r.f->name) != FW_NONE) {
            fw_wrong(&place, "'%s' is given twice", r.f->name);
            fw_hint(p->ctx, "give this one another name");
        } else if (r.f->name && !fw_accept(&c, "=") && !fw_accept(&c, ":")) {
            fw_error_expected(&c, "'='");
            fw_hint(p->ctx, "for example, %s", "feature s1 = y[i] = A weight 1");
        }
        if (!r.f->name || fw_failed(p->ctx) || fw_names_add(names, r.f->name) == FW_NONE ||
            !read_formula(&r, &c) || !read_weight(&r, &c, weight++) || !fw_expect_end(&c))
            return NULL;
    }
    for (const fw_statement *s = NULL; (s = fw_next_statement(p, "forbid", s)); r.f++) {
        fw_cursor c = s->rest;
        if (!read_formula(&r, &c) || !fw_expect_end(&c))
            return NULL;
    }
    return all;
}
