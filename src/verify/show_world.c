/* The tables of a counterexample, for a reader. */
#include "doc/table.h"
#include "verify/working_private.h"

#include <math.h>

enum { USUAL_ROWS = 16 };

const char *fw_variable_math(fw_context *ctx, const fw_world *w, size_t v)
{
    const fw_cast *cast = w->cast;
    if (v < cast->named->count)
        return fw_symbol(ctx, cast->named->name[v]);
    v -= cast->named->count;
    return fw_math(ctx, "%s_{%zu}", fw_symbol(ctx, cast->sequence_shown[v / w->n]), v % w->n + 1);
}

const char *fw_state_math(fw_context *ctx, const fw_world *w, size_t v, int state)
{
    return w->state_names[v] ? fw_upright(ctx, w->state_names[v]->name[state])
                             : fw_format(ctx, "%d", w->first[v] + state);
}

/* A table with a column for each variable of the scope, and then one for each of the `values`. */
static void show_table(fw_doc *doc, const fw_world *w, fw_list scope, const char *const *heading,
                       const double *const *values, size_t n)
{
    fw_table *t = fw_table_add(doc, NULL, scope.count + n);
    size_t total = 1;
    for (size_t k = 0; k < scope.count; k++) {
        fw_cell_math(t, "%s", fw_variable_math(doc->ctx, w, scope.item[k]));
        total *= w->n_states[scope.item[k]];
    }
    for (size_t j = 0; j < n; j++)
        fw_cell_math(t, "%s", heading[j]);
    const size_t shown = fw_shown(doc, total, USUAL_ROWS);
    for (size_t i = 0; i < shown; i++) {
        for (size_t k = 0, below = total; k < scope.count; k++) {
            const size_t v = scope.item[k];
            below /= w->n_states[v];
            fw_cell_math(t, "%s", fw_state_math(doc->ctx, w, v, (int)(i / below % w->n_states[v])));
        }
        for (size_t j = 0; j < n; j++)
            fw_cell_number(t, values[j][i]);
    }
    fw_note_cut(doc, shown, total);
}

static bool is_neutral(const fw_parameter *t)
{
    for (size_t i = 0; i < t->n_rows * t->n_columns; i++)
        if (t->x[i] != fw_neutral_entry(t))
            return false;
    return true;
}

static void show_network(fw_doc *doc, const fw_world *w)
{
    const fw_subject *s = w->cast->subject;
    fw_text flat = {.ctx = doc->ctx};
    for (size_t a = 0; a < s->scopes.count; a++) {
        const fw_list scope = s->scopes.list[a];
        fw_text names = {.ctx = doc->ctx};
        for (size_t k = 0; k + s->conditional < scope.count; k++)
            fw_append_item(&names, ", ", fw_variable_math(doc->ctx, w, scope.item[k]));
        const char *heading =
            s->conditional ? fw_format(doc->ctx, "P(%s%s%s)", fw_variable_math(doc->ctx, w, a),
                                       names.size ? " | " : "", fw_string(&names))
                           : fw_format(doc->ctx, "ψ(%s)", fw_string(&names));
        if (is_neutral(&w->table[a]))
            fw_append_item(&flat, ", ", heading);
        else
            show_table(doc, w, scope, &heading, (const double *[]){w->table[a].x}, 1);
    }
    if (flat.size && s->conditional)
        fw_say(doc, "Uniform: $%s$.", fw_string(&flat));
    else if (flat.size)
        fw_say(doc, "Equal to 1 everywhere: $%s$.", fw_string(&flat));
}

/* The rows of t or s that are not 0. A row of t is for a move, and so starts at position 2. */
static void list_features(fw_doc *doc, fw_table *list, const fw_world *w, bool moves)
{
    const fw_parameter *t = &w->table[moves ? FW_T : FW_S];
    const size_t places = w->n - moves;
    for (size_t i = 0; i < t->n_rows * t->n_columns; i++) {
        const size_t row = i / t->n_columns, j = i % t->n_columns,
                     position = row % places + 1 + moves;
        if (t->x[i] == 0)
            continue;
        const char *to = fw_state_math(doc->ctx, w, 0, (int)(j % w->K));
        fw_cell_math(list, "%c_{%zu}", moves ? 't' : 's', row / places + 1);
        fw_cell_number(list, (double)position);
        fw_cell_math(list, "%s",
                     moves ? fw_format(doc->ctx, "%s → %s",
                                       fw_state_math(doc->ctx, w, 0, (int)(j / w->K)), to)
                           : to);
        fw_cell_number(list, t->x[i]);
    }
}

static void show_features(fw_doc *doc, const fw_world *w)
{
    if (is_neutral(&w->table[FW_T]) && is_neutral(&w->table[FW_S])) {
        fw_say(doc, "Every feature is 0 everywhere.");
    } else {
        fw_table *list = fw_table_add(doc, fw_words(doc->ctx, "Where the features are not 0"), 4);
        fw_cell_words(list, "feature");
        fw_cell_words(list, "position");
        fw_cell_words(list, "labels");
        fw_cell_words(list, "value");
        list_features(doc, list, w, true);
        list_features(doc, list, w, false);
    }
    fw_matrices *m = fw_matrices_add(doc);
    for (size_t i = 0; i <= w->n; i++)
        fw_matrix_add_numbers(m, fw_math(doc->ctx, "M_{%zu}", i + 1), &w->form->M[i * w->K * w->K],
                              w->K, w->K);
}

static void show_parameters(fw_doc *doc, const fw_world *w)
{
    const size_t n = w->form                    ? FW_T
                     : w->kind == FW_ANY_MAXENT ? FW_F
                                                : w->n_tables - w->cast->second;
    fw_matrices *m = fw_matrices_add(doc);
    for (const fw_parameter *t = w->table; t < w->table + n; t++)
        fw_matrix_add_numbers(m, fw_symbol(doc->ctx, t->name), t->x, t->n_rows, t->n_columns);
    if (w->form)
        show_features(doc, w);
}

static void show_joint(fw_doc *doc, const fw_world *w)
{
    enum { MOST_FEATURES = 6 };
    const bool maxent = w->kind == FW_ANY_MAXENT;
    size_t all[FW_MOST_VARIABLES], n = 0;
    const char *heading[MOST_FEATURES + 2];
    const double *values[MOST_FEATURES + 2];
    for (size_t v = 0; v < w->n_variables; v++)
        all[v] = v;
    for (; maxent && n < w->table[FW_F].n_rows && n < MOST_FEATURES; n++) {
        heading[n] = fw_math(doc->ctx, "f_{%zu}", n + 1);
        values[n] = &w->table[FW_F].x[n * w->n_outcomes];
    }
    heading[n] = w->form || w->kind == FW_ANY_LOGISTIC ? "P(y | x)" : "P";
    values[n] = w->joint;
    heading[n + 1] = maxent ? "P̃" : "Q";
    values[n + 1] = w->second;
    show_table(doc, w, (fw_list){w->n_variables, all}, heading, values,
               n + 1 + (w->second != NULL));
}

void fw_show_world(fw_doc *doc, const fw_world *w, bool joint)
{
    const fw_subject *s = w->cast->subject;
    if (w->n_variables == 0)
        return;
    if (s->particular)
        fw_step(doc, "The model is `%s`.", s->statement);
    else if (w->cast->sequences->count)
        fw_step(doc, "Take this model, of length $n = %zu$.", w->n);
    else
        fw_step(doc, "Take this model.");
    if (!s->particular && w->kind == FW_ANY_NETWORK)
        show_network(doc, w);
    else if (!s->particular && w->kind != FW_ANY_JOINT)
        show_parameters(doc, w);
    const bool defines = w->kind == FW_ANY_JOINT || w->kind == FW_ANY_MAXENT || w->second;
    if (!defines && !(joint && fw_shown(doc, w->n_outcomes, USUAL_ROWS) == w->n_outcomes))
        return;
    if (!defines)
        fw_say(doc, "Multiplying out gives the probability of every outcome.");
    show_joint(doc, w);
}
