/* Training as a whole: the gradient, the methods side by side, and where they end. */
#include "explain/training.h"
#include "doc/figure.h"
#include "doc/results.h"
#include "doc/table.h"
#include "explain/classifier.h"

#include <math.h>
#include <string.h>

enum { USUAL_STEPS = 5000, STEPS_WITHOUT_END = 30, MOST_POINTS = 120 };
#define WORK_OF_A_RUN 1e7

typedef struct {
    fw_doc *doc;
    fw_context *ctx;
    const fw_trainee *who;
    const fw_training *t;
    const fw_trace *optimum, *run[FW_N_OPTIMISERS], *best;
    const fw_trace *end; /* the best run or, for its last digits, the one optimum that it reached */
    size_t count;
    double scale; /* the loss at 0 */
} story;

static double last_loss(const fw_trace *run)
{
    return run->loss[run->steps];
}

static double penalty_slope(const fw_training *t, const double *w, size_t k)
{
    return k + t->n_unpenalised < t->f.n ? t->l2 * w[k] : 0;
}

static bool converged(const story *s, const fw_trace *run)
{
    return run->ending == FW_CONVERGED && s->optimum->ending == FW_CONVERGED;
}

/* Observed against expected at one step of a run, and then the gradient if `differences` is given.
 */
static void compare_counts(const story *s, const fw_trace *run, size_t step,
                           const double *differences)
{
    const fw_training *t = s->t;
    const double *w = run->w + step * run->n, *g = run->gradient + step * run->n;
    const size_t shown = fw_shown(s->doc, run->n, 12);
    fw_table *table = fw_table_add(s->doc, NULL, 4U + (differences ? 2 : t->l2 > 0));
    fw_cell_words(table, "weight");
    fw_cell_words(table, "value");
    fw_cell(table,
            s->who->constraints ? fw_words(s->ctx, "required") : fw_words(s->ctx, "observed"));
    fw_cell_words(table, "expected");
    if (differences) {
        fw_cell_words(table, "gradient");
        fw_cell_words(table, "by differences");
    } else if (t->l2 > 0) {
        fw_cell_words(table, "shortfall");
    }
    for (size_t k = 0; k < shown; k++) {
        const double tiny = 1e-9 * s->scale * t->size[k], pull = penalty_slope(t, w, k);
        const double expected = g[k] - pull + t->observed[k];
        fw_cell_math(table, "%s", s->who->weight[k]);
        fw_cell_number(table, fw_tidy_weight(t, w, k));
        fw_cell_number(table, t->observed[k]);
        fw_cell_number(table, fabs(expected) < tiny ? 0 : expected);
        if (differences) {
            fw_cell_number(table, fabs(g[k]) < tiny ? 0 : g[k]);
            fw_cell_number(table, fabs(differences[k]) < tiny ? 0 : differences[k]);
        } else if (t->l2 > 0) {
            fw_cell_number(table, fabs(pull - g[k]) < tiny ? 0 : pull - g[k]);
        }
    }
    fw_note_cut(s->doc, shown, run->n);
}

/* The first weight's two sums, with a term for each example. */
static void work_out_counts(const story *s)
{
    const fw_likelihood *data = s->t->examples;
    const size_t n = s->t->f.n, count = data->n_examples;
    const char **terms = FW_NEW(s->ctx, const char *, 2 * count);
    double *F = FW_NEW(s->ctx, double, 2 * n), total = 0;
    for (size_t e = 0; terms && F && e < count; e++) {
        F[0] = 0;
        fw_crf_count(data->example[e].x, data->example[e].y, data->example[e].count, F);
        fw_expect_example(s->ctx, data, e, s->run[0]->w, F + n);
        terms[e] = fw_term(s->ctx, F[0]);
        terms[count + e] = fw_term(s->ctx, fabs(F[n]) < 1e-12 ? 0 : F[n]);
        total += F[n];
    }
    if (!terms || !F)
        return;
    fw_say(s->doc, "For $%s$, example by example:", s->who->weight[0]);
    fw_formula(s->doc, "\\text{%s} = %s = %s", fw_message(s->ctx, "observed"),
               fw_terms(s->doc, " + ", terms, count), fw_num(s->ctx, s->t->observed[0]));
    fw_formula(s->doc, "\\text{%s} = %s = %s", fw_message(s->ctx, "expected"),
               fw_terms(s->doc, " + ", terms + count, count), fw_num(s->ctx, total));
}

static void check_gradient(const story *s)
{
    const fw_trace *run = s->run[0];
    double *differences = fw_training_differences(s->ctx, s->t, run->w), largest = 0;
    if (!differences)
        return;
    fw_step(s->doc, "At the starting weights the loss is %s.", fw_num(s->ctx, run->loss[0]));
    if (s->t->examples && s->t->examples->n_examples > 1)
        work_out_counts(s);
    fw_say(s->doc, "The last column checks the gradient without its formula: nudge one weight, and "
                   "see how the loss changes.");
    compare_counts(s, run, 0, differences);
    for (size_t k = 0; k < run->n; k++)
        largest = fmax(largest, fabs(differences[k] - run->gradient[k]) / s->t->size[k]);
    fw_check(s->doc, largest, 1e-6 * fmax(s->scale, fabs(run->loss[0])),
             "Finite differences of the loss give the same gradient");
}

/* The loss, or its excess over the minimum; of a long run, points spread evenly on the axis. */
static void plot(const story *s)
{
    const bool excess = s->optimum->ending == FW_CONVERGED;
    size_t longest = 0;
    for (size_t r = 0; r < s->count; r++)
        longest = s->run[r]->steps > longest ? s->run[r]->steps : longest;
    if (longest < 2)
        return;
    fw_plot *p =
        fw_plot_add(s->doc,
                    excess ? fw_words(s->ctx, "How far the loss is above its minimum")
                           : fw_words(s->ctx, "The loss at each step"),
                    fw_words(s->ctx, "step"),
                    excess ? fw_words(s->ctx, "loss - minimum") : fw_words(s->ctx, "loss"));
    if (!p)
        return;
    p->log_y = excess;
    p->log_x = longest > 100;
    for (size_t r = 0; r < s->count; r++) {
        const fw_trace *run = s->run[r];
        double x[MOST_POINTS * 2], y[MOST_POINTS * 2];
        size_t n = 0;
        for (size_t step = p->log_x; step <= run->steps && n < FW_COUNT(x);
             step += 1 + (p->log_x ? step / 20 : 0)) {
            x[n] = (double)step;
            y[n] = run->loss[step] - (excess ? last_loss(s->optimum) : 0);
            n += !excess || y[n] > 1e-14 * s->scale;
        }
        fw_plot_series(
            p, (fw_series){fw_optimiser_name(s->ctx, run->options.method), FW_LINE, n, x, y});
    }
}

static void answer_run(const story *s, const fw_trace *run)
{
    const char *name = fw_optimiser_name(s->ctx, run->options.method),
               *loss = fw_num(s->ctx, last_loss(run));
    const char *steps = fw_plural(s->ctx, run->steps, "%zu step", "%zu steps");
    if (converged(s, run))
        fw_answer(s->doc, "%s converges in %s, to a loss of %s.", name, steps, loss);
    else if (run->ending == FW_OVERSHOT)
        fw_answer(s->doc,
                  "%s overshoots at this rate: after %s the loss is %s. Try a smaller rate.", name,
                  steps, loss);
    else
        fw_answer(s->doc, "%s has not converged after %s. The loss is then %s.", name, steps, loss);
}

static void explain_optimum(const story *s)
{
    const fw_trace *best = s->best;
    if (!converged(s, best)) {
        fw_answer(s->doc, "The least possible loss is %s.", fw_num(s->ctx, last_loss(s->optimum)));
        return;
    }
    if (s->t->l2 > 0)
        fw_step(s->doc,
                "At the optimum the gradient is 0. The penalty holds each weight back, so the "
                "expected value falls short of the observed one by %s times the weight.",
                fw_num(s->ctx, s->t->l2));
    else
        fw_step(s->doc, "At the optimum the gradient is 0, so the model expects each feature "
                        "exactly as much as it should.");
    compare_counts(s, s->end, s->end->steps, NULL);
    if (s->optimum->redundant)
        fw_note(s->doc, "Some features are redundant, so other weights give the same "
                        "probabilities, and two methods may end at different ones.");
    const fw_trace *other =
        s->count == 1 && best->options.method == FW_NEWTON
            ? fw_descend(s->ctx, s->t, NULL, (fw_descent_options){FW_BFGS, 1000, 0})
            : s->optimum;
    double largest = 0;
    for (size_t r = 0; other && r < s->count; r++)
        largest = fmax(largest,
                       converged(s, s->run[r]) ? fabs(last_loss(s->run[r]) - last_loss(other)) : 0);
    if (other && other->ending == FW_CONVERGED)
        fw_check(s->doc, largest, 1e-5 * s->scale,
                 "%s, run separately from 0, reaches the same loss",
                 fw_optimiser_name(s->ctx, other->options.method));
}

/* Sets `direction` to the way that the run went in its last `steps` steps, and returns the loss ten
 * times as far on. `direction` has room for 3 n. */
static double look_ahead(const story *s, const fw_trace *run, size_t steps, double *direction)
{
    const size_t n = run->n;
    const double *w = fw_last_weights(run), *before = w - steps * n;
    double *far = direction + n, loss = INFINITY;
    for (size_t k = 0; k < n; k++) {
        direction[k] = w[k] - before[k];
        far[k] = w[k] + 10 * direction[k];
    }
    s->t->f.evaluate(s->ctx, s->t->f.data, far, &loss, far + n);
    return loss;
}

/* "w_1 → +∞, b → -∞" */
static const char *runaways(const story *s, const double *direction)
{
    const size_t n = s->t->f.n;
    const char **terms = FW_NEW(s->ctx, const char *, n);
    double longest = 0;
    size_t count = 0;
    for (size_t k = 0; k < n; k++)
        longest = fmax(longest, fabs(direction[k]) * s->t->size[k]);
    for (size_t k = 0; terms && k < n; k++)
        if (fabs(direction[k]) * s->t->size[k] > 1e-3 * longest)
            terms[count++] =
                fw_math(s->ctx, "%s → %s∞", s->who->weight[k], direction[k] > 0 ? "+" : "-");
    return terms ? fw_terms(s->doc, ", ", terms, count) : "";
}

/* The loss may fall for ever in many directions: that of the run on show, or else Newton's. */
static void explain_unbounded(const story *s)
{
    const double least = last_loss(s->optimum), slack = 1e-9 * s->scale;
    double *direction = FW_NEW(s->ctx, double, 3 * s->t->f.n);
    if (!direction)
        return;
    double loss =
        s->best->steps ? look_ahead(s, s->best, (s->best->steps + 2) / 3, direction) : INFINITY;
    if (!(loss <= least + slack))
        loss = look_ahead(s, s->optimum, 1, direction);
    const char *how = runaways(s, direction),
               *limit = fw_num(s->ctx, least < 100 * slack ? 0 : least);
    if (s->who->constraints) {
        fw_answer(s->doc, "No finite optimum exists. The loss only approaches %s as $%s$.", limit,
                  how);
        fw_step(s->doc, "The constraints leave some outcome no probability at all. But exp is "
                        "never 0, so finite weights can only come close.");
    } else if (least < 100 * slack) {
        fw_answer(s->doc,
                  "No finite optimum exists, because the data is separable. The loss only "
                  "approaches 0, for example as $%s$.",
                  how);
        fw_step(s->doc, "Some weights get every example right. Larger multiples of them are ever "
                        "more certain, and so always lower the loss.");
    } else {
        fw_answer(s->doc,
                  "No finite optimum exists, because part of the data is separable. The loss only "
                  "approaches %s, for example as $%s$.",
                  limit, how);
        fw_step(s->doc, "Some mix of the features speaks against a wrong label, and never against "
                        "a right one. More weight on that mix always lowers the loss.");
    }
    if (!s->who->constraints)
        fw_say(s->doc,
               "The gradient fades on the way, so an optimiser can seem to have converged, at "
               "weights that mean nothing. A penalty gives a real optimum: try `--set l2=1`.");
    fw_check_that(s->doc, loss <= least + 10 * slack,
                  "Much further in the same direction, the loss still has not turned upwards.");
}

static void set_results(const story *s)
{
    fw_doc *doc = s->doc;
    const fw_trace *best = s->best;
    json_t *runs = json_array();
    fw_result(doc, "weights", fw_json_numbers(fw_last_weights(s->end), best->n, 0, 0));
    fw_result_number(doc, "loss", last_loss(s->end));
    fw_result(doc, "iterations", json_integer((json_int_t)best->steps));
    fw_result(doc, "converged", json_boolean(converged(s, best)));
    if (s->optimum->ending != FW_UNFINISHED)
        fw_result(doc, "finite_optimum", json_boolean(s->optimum->ending == FW_CONVERGED));
    fw_result_number(doc, "l2", s->t->l2);
    fw_result_number(doc, "loss_at_start", best->loss[0]);
    fw_result(doc, "gradient_at_start", fw_json_numbers(best->gradient, best->n, 0, 0));
    fw_result(doc, "observed", fw_json_numbers(s->t->observed, best->n, 0, 0));
    if (doc->all_results) {
        fw_result(doc, "weights_by_step",
                  fw_json_numbers(best->w + best->n, best->steps, best->n, 0));
        fw_result(doc, "losses", fw_json_numbers(best->loss + 1, best->steps, 0, 0));
    }
    for (size_t r = 0; r < s->count; r++) {
        static const char *const keys[] = {"gradient descent", "S", "T", "IIS", "BFGS", "Newton"};
        const fw_trace *run = s->run[r];
        runs =
            fw_json_push(runs, json_pack("{sssIsfsbso}", "method", keys[run->options.method],
                                         "iterations", (json_int_t)run->steps, "loss",
                                         last_loss(run), "converged", converged(s, run), "weights",
                                         fw_json_numbers(fw_last_weights(run), run->n, 0, 0)));
    }
    fw_result(doc, "methods", runs);
}

static bool run_all(story *s, const fw_training_request *request)
{
    const double affordable = fmax(
        STEPS_WITHOUT_END, WORK_OF_A_RUN / (s->t->work + (double)(s->t->f.n * s->t->f.n) / 20));
    s->optimum = fw_optimum(s->ctx, s->t);
    for (size_t r = 0; s->optimum && r < s->count; r++) {
        fw_descent_options o = request->run[r];
        const double most = o.method == FW_NEWTON ? 200 : fmin(affordable, FW_MAX_DESCENT_STEPS);
        if (o.method != FW_NEWTON && (double)o.steps > 3 * affordable)
            return fw_fail(s->ctx, FW_ELIMIT,
                           "with this much data, at most %.0f steps can be asked for",
                           floor(3 * affordable));
        if (o.steps == 0)
            o.steps = s->optimum->ending == FW_UNBOUNDED && o.method != FW_NEWTON
                          ? STEPS_WITHOUT_END
                          : (size_t)fmin(most, USUAL_STEPS);
        o.steps = o.method == FW_NEWTON && o.steps > 200 ? 200 : o.steps;
        s->run[r] = fw_descend(s->ctx, s->t, s->who->start, o);
        if (!s->run[r])
            return false;
        if (!s->best || last_loss(s->run[r]) < last_loss(s->best))
            s->best = s->run[r];
    }
    s->scale = s->optimum && s->optimum->loss[0] > 0 ? s->optimum->loss[0] : 1;
    if (!s->optimum || !s->best)
        return false;
    s->end = converged(s, s->best) && !s->optimum->redundant ? s->optimum : s->best;
    return true;
}

const fw_trace *fw_explain_training(fw_doc *doc, const fw_trainee *who,
                                    const fw_training_request *request)
{
    story s = {doc, doc->ctx, who, who->t, .count = request->count};
    if (!run_all(&s, request))
        return NULL;
    check_gradient(&s);
    for (size_t r = 0; r < s.count; r++)
        fw_explain_steps(doc, who, s.run[r]);
    plot(&s);
    if (s.optimum->ending == FW_UNBOUNDED)
        explain_unbounded(&s);
    for (size_t r = 0; r < s.count; r++)
        answer_run(&s, s.run[r]);
    if (s.optimum->ending == FW_CONVERGED)
        explain_optimum(&s);
    else if (s.optimum->ending != FW_UNBOUNDED)
        fw_answer(doc, "Rounding hides the optimum. Features that differ hugely in size, or are "
                       "almost alike, cause this: centre and rescale them.");
    if (converged(&s, s.best))
        fw_answer(doc, "The best weights: $%s$.",
                  fw_weights_math(doc, who, fw_last_weights(s.end)));
    else
        fw_answer(doc, "The weights so far: $%s$.",
                  fw_weights_math(doc, who, fw_last_weights(s.best)));
    if (!who->constraints)
        fw_answer_penalty(doc, s.t->l2, 0);
    set_results(&s);
    return fw_failed(s.ctx) ? NULL : s.end;
}

void fw_explain_fitted(fw_doc *doc, const fw_training *t, const char *const *weight,
                       const double *w)
{
    fw_step(doc, "First fit the weights to the data; `ask training` shows how.");
    fw_formula(doc, "%s", fw_weights_math(doc, &(fw_trainee){.t = t, .weight = weight}, w));
    fw_answer_penalty(doc, t->l2, 0);
}
