/* Reading and printing claims. */
#include "base/message.h"
#include "explain/formula.h"
#include "verify/meaning_private.h"

#include <string.h>

enum { MOST_DEFINITIONS = 200, MOST_STEPS = 200 };

const char *const fw_relation_signs[] = {"=", "≈", "≠", "≤", "≥", "<", ">", "∝", "⊥"};

static bool read_relation(fw_cursor *c, fw_relation *relation)
{
    for (*relation = FW_IS_EQUAL; *relation <= FW_IS_INDEPENDENT; ++*relation)
        if (fw_accept_sign(c, fw_relation_signs[*relation]))
            return true;
    return false;
}

static bool add_side(fw_context *ctx, fw_claim *claim, const fw_expr *side)
{
    if (!side || !FW_RESERVE(ctx, claim->side, claim->n_steps + 1) ||
        !FW_RESERVE(ctx, claim->relation, claim->n_steps + 1))
        return false;
    claim->side[claim->n_steps] = side;
    return claim->n_steps <= MOST_STEPS ||
           fw_wrong_expr(ctx, side, "a derivation may have at most %d steps", MOST_STEPS);
}

static bool ranges_follow(fw_cursor *c)
{
    fw_cursor ahead = *c;
    const bool parted = fw_accept(&ahead, ",") || fw_accept(&ahead, ";");
    const bool worded = fw_accept(&ahead, "for all") || fw_accept(&ahead, "for") ||
                        fw_accept(&ahead, "where") || fw_accept_sign(&ahead, "∀") ||
                        fw_accept(&ahead, "其中") || fw_accept(&ahead, "对");
    *c = ahead;
    return (parted || worded) && (worded || fw_peek(c));
}

/* "A, B", as one side of an independence. It stops before ", for". */
static fw_expr *read_list(fw_cursor *c)
{
    const fw_expr *first = fw_parse_formula(c);
    fw_expr *list = fw_expr_with(c->ctx, fw_expr_new(c->ctx, first, FW_TUPLE, NULL), first);
    for (fw_cursor ahead = *c; list && fw_accept(&ahead, ",") && !fw_looking_at(&ahead, "for");
         ahead = *c) {
        *c = ahead;
        list = fw_expr_with(c->ctx, list, fw_parse_formula(c));
    }
    return list;
}

static bool says_independent(fw_cursor c)
{
    while (fw_peek(&c) && !fw_accept_sign(&c, "⊥")) {
        const bool word = fw_is_letter(fw_take(&c));
        while (word && fw_here(&c) != '_' && fw_is_letter(fw_here(&c)))
            fw_take(&c);
        if (!fw_peek(&c))
            return false;
    }
    return true;
}

/* A ⊥ B | C, perhaps in brackets as a whole. */
static bool read_independence(fw_claim *claim, fw_cursor *c)
{
    fw_context *ctx = c->ctx;
    fw_cursor ahead = *c;
    bool bracketed = fw_accept(&ahead, "(");
    for (fw_cursor scan = ahead; bracketed && fw_peek(&scan) && !fw_accept_sign(&scan, "⊥");)
        bracketed = fw_take(&scan) != ')';
    *c = bracketed ? ahead : *c;
    if (!add_side(ctx, claim, read_list(c)) || !(fw_accept_sign(c, "⊥") || fw_expect(c, "⊥")))
        return false;
    claim->relation[claim->n_steps++] = FW_IS_INDEPENDENT;
    if (!add_side(ctx, claim, read_list(c)))
        return false;
    fw_expr *given = fw_expr_new(ctx, claim->side[1], FW_TUPLE, NULL);
    if (fw_accept_sign(c, "|") || fw_accept(c, "given"))
        do {
            const fw_expr *item = fw_accept(c, "∅") ? given : fw_parse_formula(c);
            if (item && item != given)
                item = fw_accept_sign(c, "=")
                           ? fw_expr_pair(ctx, FW_EQUAL, item, fw_parse_formula(c))
                           : item;
            given = item == given ? given : fw_expr_with(ctx, given, item);
        } while (given && fw_accept(c, ",") && !fw_looking_at(c, "for"));
    claim->given = given;
    return given && (!bracketed || fw_expect(c, ")"));
}

static bool read_steps(fw_claim *claim, fw_cursor *c)
{
    if (!add_side(c->ctx, claim, fw_parse_formula(c)))
        return false;
    for (fw_relation relation; read_relation(c, &relation);) {
        claim->relation[claim->n_steps++] = relation;
        if (!add_side(c->ctx, claim, fw_parse_formula(c)))
            return false;
    }
    if (claim->n_steps)
        return true;
    fw_error_expected(c, fw_message(c->ctx, "=, ≤, ∝, ⊥ or another relation"));
    return fw_hint(c->ctx, "for example, %s", "P(A, B) = P(A | B) P(B)");
}

static bool read_end(fw_cursor *c)
{
    while (fw_accept_sign(c, "."))
        ;
    return fw_expect_end(c);
}

static bool read_definition(fw_cursor c, fw_definition *d)
{
    d->head = fw_parse_formula(&c);
    if (!d->head || !(fw_accept(&c, ":=") || fw_accept_sign(&c, "=") || fw_expect(&c, "=")))
        return false;
    if (d->head->op != FW_NAME && d->head->op != FW_CALL)
        return fw_wrong_expr(c.ctx, d->head,
                             "a definition begins with a name, as in alpha_t(i) = …");
    d->body = fw_parse_condition(&c);
    return d->body && read_end(&c);
}

/* The names that are read whole, whatever they hold: x1, my_weight, B-NP. */
static fw_names *known_words(fw_context *ctx, fw_setting setting)
{
    const fw_subject *s = setting.subject;
    fw_names *words = fw_names_create(ctx);
    for (size_t k = 0; words && setting.parameters && k < setting.parameters->count; k++)
        fw_names_add(words, setting.parameters->name[k]);
    const size_t n_lists = s->kind == FW_ANY_NETWORK ? s->variables->count
                           : s->kind == FW_ANY_HMM   ? 2
                                                     : 1;
    for (size_t v = 0; words && v < s->variables->count; v++)
        fw_names_add(words, s->variables->name[v]);
    for (size_t v = 0; words && s->particular && v < n_lists; v++)
        for (size_t j = 0; j < fw_state_names(s, v)->count; j++)
            fw_names_add(words, fw_state_names(s, v)->name[j]);
    return fw_failed(ctx) ? NULL : words;
}

fw_claim *fw_read_claim(fw_setting setting, fw_cursor c)
{
    fw_context *ctx = c.ctx;
    fw_claim *claim = FW_NEW(ctx, fw_claim, 1);
    c.words = known_words(ctx, setting);
    if (!claim || !c.words)
        return NULL;
    *claim = (fw_claim){.setting = setting,
                        .text = fw_on_one_line(c),
                        .definition = FW_NEW(ctx, fw_definition, setting.n_definitions)};
    for (size_t k = 0; k < setting.n_definitions; k++) {
        fw_cursor text = setting.definition[k];
        text.words = c.words;
        text.ctx = ctx;
        if (k == MOST_DEFINITIONS)
            fw_wrong(&text, "there may be at most %d definitions", MOST_DEFINITIONS);
        if (fw_failed(ctx) || !read_definition(text, &claim->definition[k]))
            return NULL;
    }
    if (!(fw_peek(&c) && says_independent(c) ? read_independence(claim, &c)
                                             : read_steps(claim, &c)))
        return NULL;
    if (ranges_follow(&c))
        claim->ranges = fw_parse_ranges(&c);
    return !fw_failed(ctx) && read_end(&c) && fw_resolve(ctx, claim) ? claim : NULL;
}

static const char *list_math(fw_context *ctx, const fw_expr *list)
{
    fw_text text = {.ctx = ctx};
    for (size_t k = 0; k < list->n_args; k++) {
        const fw_expr *e = list->arg[k];
        const bool span = e->op == FW_IN && e->arg[1]->op == FW_RANGE;
        fw_append_item(&text, ", ",
                       span ? fw_format(ctx, "%s ≤ %s ≤ %s", fw_expr_math(ctx, e->arg[1]->arg[0]),
                                        fw_expr_math(ctx, e->arg[0]),
                                        fw_expr_math(ctx, e->arg[1]->arg[1]))
                            : fw_expr_math(ctx, e));
    }
    return fw_string(&text);
}

const char *fw_claim_math(fw_context *ctx, const fw_claim *claim, size_t step)
{
    const size_t first = step == FW_NONE ? 0 : step,
                 last = step == FW_NONE ? claim->n_steps : step + 1;
    fw_text text = {.ctx = ctx};
    for (size_t k = first; k <= last; k++) {
        fw_append(&text, (claim->given ? list_math : fw_expr_math)(ctx, claim->side[k]));
        if (k < last)
            fw_append_format(&text, " %s ", fw_relation_signs[claim->relation[k]]);
    }
    if (claim->given && claim->given->n_args)
        fw_append_format(&text, " | %s", list_math(ctx, claim->given));
    if (claim->ranges)
        fw_append_format(&text, ",   %s", list_math(ctx, claim->ranges));
    return fw_string(&text);
}
