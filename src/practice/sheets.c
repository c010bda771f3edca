#include "practice/sheets.h"
#include "base/random.h"

enum { MOST_REPEATS = 200 };

static fw_quiz *unseen_quiz(fw_context *ctx, const fw_quiz_kind *kind, gsl_rng *rng, fw_names *seen)
{
    for (size_t n = 0; n < MOST_REPEATS; n++) {
        fw_quiz *quiz = fw_quiz_create(ctx, kind, gsl_rng_uniform_int(rng, 1000000));
        const size_t known = seen->count;
        if (!quiz || fw_names_add(seen, quiz->problem->source->text) >= known)
            return fw_failed(ctx) ? NULL : quiz;
        fw_context_free(quiz->ctx);
    }
    fw_fail(ctx, FW_ELIMIT, "there are not so many different problems on '%s'", fw_quiz_id(kind));
    return NULL;
}

fw_sheets *fw_make_sheets(fw_context *ctx, const fw_quiz_kind *const *kinds, size_t n_kinds,
                          size_t n_sheets)
{
    if (n_sheets > FW_MOST_SHEET_PROBLEMS / n_kinds) {
        fw_fail(ctx, FW_ELIMIT, "all the sheets together may have at most %d problems",
                FW_MOST_SHEET_PROBLEMS);
        return NULL;
    }
    const fw_sheets sheets = {n_sheets, n_kinds, FW_NEW(ctx, fw_quiz *, n_sheets * n_kinds)};
    gsl_rng *rng = fw_random(ctx, 0);
    fw_names *seen = fw_names_create(ctx);
    for (size_t k = 0; k < n_sheets * n_kinds && !fw_failed(ctx); k++)
        sheets.quiz[k] = unseen_quiz(ctx, kinds[k % n_kinds], rng, seen);
    return fw_failed(ctx) ? NULL : fw_clone(ctx, &sheets, 1, sizeof sheets);
}

/* The questions as one paragraph, which saves paper. */
static void run_in(fw_doc *doc, const fw_quiz *quiz)
{
    fw_text all = {.ctx = doc->ctx};
    for (size_t k = 0; k < quiz->n_questions; k++)
        fw_append_item(&all, " ",
                       fw_format(doc->ctx, "(%zu)\u00a0%s", k + 1, quiz->question[k].prompt));
    fw_say(doc, "%s", fw_string(&all));
}

static bool add_problems(fw_doc *doc, const fw_sheets *sheets, size_t sheet, bool solved)
{
    doc->section->new_page = true;
    for (size_t k = 0; k < sheets->n_problems && !fw_failed(doc->ctx); k++) {
        const fw_quiz *quiz = sheets->quiz[sheet * sheets->n_problems + k];
        fw_section(doc, "Problem %zu. %s", k + 1, fw_quiz_title(doc->ctx, quiz->kind));
        if (solved) {
            fw_say(doc, "This is `fieldwork quiz %s --seed %zu`.", fw_quiz_id(quiz->kind),
                   (size_t)quiz->seed);
            fw_quiz_solve(doc, quiz);
        } else if (fw_quiz_state(doc, quiz)) {
            run_in(doc, quiz);
        }
        fw_section_end(doc);
    }
    fw_section_end(doc);
    return !fw_failed(doc->ctx);
}

bool fw_add_sheets(fw_doc *doc, const fw_sheets *sheets)
{
    for (size_t n = 0; n < sheets->n_sheets; n++) {
        fw_section(doc, "Sheet %zu", n + 1);
        fw_say(doc, "Show your working. Give each number exactly, or to at least three digits.");
        if (!add_problems(doc, sheets, n, false))
            return false;
    }
    return true;
}

bool fw_add_solutions(fw_doc *doc, const fw_sheets *sheets)
{
    for (size_t n = 0; n < sheets->n_sheets; n++) {
        fw_section(doc, "Solutions to sheet %zu", n + 1);
        if (!add_problems(doc, sheets, n, true))
            return false;
    }
    return true;
}
