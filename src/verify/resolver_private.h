/* Between the files that work out what a claim's names mean. Each function gives a copy of its
 * expression with meanings attached, or NULL and an error. */
#ifndef FW_VERIFY_RESOLVER_PRIVATE_H
#define FW_VERIFY_RESOLVER_PRIVATE_H

#include "verify/meaning_private.h"

/* A name that a sum, a definition or the claim as a whole makes vary. Its sort is learnt from the
 * places in which it is used; if it never gets one, it is a variable of the model. */
typedef struct fw_binding {
    struct fw_binding *outer;
    const char *name;
    fw_sort sort;
    bool is_index;
    bool stated; /* its range is part of the claim, so it must keep every index in range */
} fw_binding;

typedef struct {
    fw_context *ctx;
    const fw_claim *claim;
    fw_reading *reading;
    fw_class kind;
    fw_binding *bound, free[FW_MOST_INDICES];
    bool in_definition;
    bool beside_capital;    /* in a comparison such as X ≤ x, where a small letter is a value */
    size_t n_terms;         /* resolved so far */
    size_t stated_uses;     /* so far */
    const fw_expr *company; /* the arguments beside which `rest` stands */
    fw_expr *event_of[FW_MOST_VARIABLES]; /* each named variable, as it last stood in a P() */
} fw_resolver;

#define FW_NO_SORT ((fw_sort){0, 0})

fw_expr *fw_resolve_as(fw_resolver *r, const fw_expr *e, fw_sort wanted);
/* Adds the resolved `arg` to e, whose part is `part`. */
fw_expr *fw_resolve_argument(fw_resolver *r, fw_expr *e, fw_part *part, const fw_expr *arg,
                             fw_sort wanted);
/* A copy of e alone that plays this role. Sets *part, if `part` is not NULL. */
fw_expr *fw_cast_as(fw_resolver *r, const fw_expr *e, fw_role_in_claim role,
                    const fw_meaning *meaning, fw_part **part);
fw_binding *fw_binding_of(fw_resolver *r, const char *name);
fw_expr *fw_use_index(fw_resolver *r, const fw_expr *e, fw_sort wanted);
/* Notes that the model must be large enough for this constant. */
void fw_need(fw_resolver *r, fw_sort sort, double constant);

/* resolve_names.c: a name or a call. */
fw_expr *fw_resolve_symbol(fw_resolver *r, const fw_expr *e, fw_sort wanted);
bool fw_resolve_definitions(fw_resolver *r);

/* resolve_cast.c: fills in r->reading->cast. */
bool fw_discover_variables(fw_resolver *r);

/* resolve_variables.c */
bool fw_names_variables(const fw_resolver *r, const fw_expr *e);
bool fw_names_sequence(const fw_resolver *r, const fw_expr *e);
fw_expr *fw_resolve_variables(fw_resolver *r, const fw_expr *e);
/* The same, with a part of its own, which the caller may change. */
fw_expr *fw_resolve_variables_afresh(fw_resolver *r, const fw_expr *e, fw_part **part);
/* Whether one of e's operands, however deep, is a variable that is written with a capital. */
bool fw_holds_capital(const fw_resolver *r, const fw_expr *e);
/* Whether one is a variable that changes with the outcome: not y′, nor the x beside an X. */
bool fw_holds_random(const fw_resolver *r, const fw_expr *e);
fw_sort fw_sort_of_states(const fw_resolver *r, const fw_expr *resolved);
/* The x of a conditional model, or a name for all the parameters, such as w or λ. */
bool fw_is_ignored(const fw_resolver *r, const fw_expr *e, bool or_parameters);
fw_expr *fw_ignored(fw_resolver *r, const fw_expr *e);

/* resolve_events.c: P, H, I, E, Var, Cov and ψ. */
bool fw_is_distribution_name(const char *name);
bool fw_is_statistic(const fw_resolver *r, const fw_expr *e);
fw_expr *fw_resolve_statistic(fw_resolver *r, const fw_expr *e);

#endif
