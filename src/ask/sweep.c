#include "ask/sweep.h"
#include "ask/clauses_private.h"

#include <math.h>
#include <string.h>

enum { MOST_VALUES = 50, USUAL_VALUES = 6 };

fw_problem *fw_problem_changed(fw_problem *p, const char *changes)
{
    fw_clauses clauses = {0};
    return fw_cursor_on_text(p->ctx, "with", changes, &clauses.with)
               ? fw_problem_asked(p, &clauses, &(fw_changes){.formula.ctx = p->ctx})
               : NULL;
}

static fw_problem *at_value(fw_problem *p, const char *name, double value)
{
    return fw_problem_changed(p, fw_format(p->ctx, "%s = %s", name, fw_num_exact(p->ctx, value)));
}

static void spread(fw_sweep *sweep, const fw_knob *knob)
{
    const double low = knob->low, high = knob->high;
    const bool ratios = low > 0 && high >= 100 * low;
    for (size_t k = 0; k < USUAL_VALUES; k++) {
        const double along = (double)k / (USUAL_VALUES - 1);
        double x = ratios ? low * pow(high / low, along) : low + (high - low) * along;
        const double unit = x == 0 ? 1 : pow(10, floor(log10(fabs(ratios ? x : high - low))) - 2);
        x = knob->whole ? round(x) : k && k + 1 < USUAL_VALUES ? round(x / unit) * unit : x;
        x = fmax(low, fmin(high, x));
        if (!sweep->count || x > sweep->value[sweep->count - 1])
            sweep->value[sweep->count++] = x;
    }
}

static bool take_range(fw_problem *p, fw_cursor *c, double current, fw_sweep *sweep)
{
    const fw_problem *again = at_value(p, sweep->name, current);
    for (size_t k = 0; again && k < again->overrides->n_knobs; k++) {
        const fw_knob *knob = &again->overrides->knob[k];
        if (strcmp(knob->name, sweep->name) == 0 && isfinite(knob->high - knob->low)) {
            spread(sweep, knob);
            return true;
        }
    }
    fw_wrong(c, "'%s' has no range, so the sweep needs values", sweep->name);
    return fw_hint(p->ctx, "for example, %s", "over 0, 0.5, 1");
}

static bool read_values(fw_problem *p, fw_cursor *c, fw_sweep *sweep)
{
    do {
        if (sweep->count == MOST_VALUES)
            return fw_wrong(c, "a sweep may have at most %d values", MOST_VALUES);
        double *x = &sweep->value[sweep->count++];
        fw_peek(c);
        const fw_cursor place = *c;
        if (!fw_read_number(p, c, -1e300, 1e300, x))
            return false;
        if (sweep->count > 1 && *x <= x[-1])
            return fw_wrong(&place, "the values of a sweep must rise");
    } while (fw_accept(c, ",") || fw_is_digit(fw_peek(c)));
    return true;
}

bool fw_read_sweep(fw_problem *p, fw_cursor *c, fw_sweep *sweep)
{
    fw_peek(c);
    const fw_cursor place = *c;
    *sweep = (fw_sweep){.name = fw_read_identifier(c),
                        .value = FW_NEW(p->ctx, double, MOST_VALUES),
                        .problem = FW_NEW(p->ctx, fw_problem *, MOST_VALUES)};
    if (fw_failed(p->ctx))
        return false;
    const fw_value *current = fw_scope_find(&p->scope, sweep->name);
    if (!current || current->kind != FW_NUMBER) {
        fw_wrong(&place, "there is no parameter called '%s' that holds one number", sweep->name);
        fw_suggest(p->ctx, sweep->name, p->parameters->name, p->parameters->count);
        return false;
    }
    if (fw_accept(c, "over") ? !read_values(p, c, sweep)
                             : !take_range(p, c, current->number, sweep))
        return false;
    for (size_t k = 0; k < sweep->count && !fw_failed(p->ctx); k++)
        sweep->problem[k] = at_value(p, sweep->name, sweep->value[k]);
    return !fw_failed(p->ctx);
}
