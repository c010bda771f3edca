/* Answers a problem file's questions in order. */
#include "ask/clauses_private.h"
#include "doc/results.h"
#include "lang/examples.h"

#include <string.h>

static bool run_hooks(fw_doc *doc, fw_problem *p, bool introduce)
{
    for (const fw_questions *const *list = fw_question_lists; *list; list++) {
        bool (*hook)(fw_doc *, fw_problem *) = introduce ? (*list)->introduce : (*list)->summarise;
        if (hook && fw_kind_is(p, (*list)->kinds) && !hook(doc, p))
            return false;
    }
    return true;
}

/* Adds to doc->results what they do not have yet. */
static bool summarise(fw_doc *doc, fw_problem *p)
{
    fw_doc *aside = fw_doc_create(doc->ctx, FW_BRIEF);
    return aside && run_hooks(aside, p, false) &&
           (json_object_update_missing(doc->results, aside->results) == 0 ||
            fw_out_of_memory(doc->ctx));
}

/* A result that differs from an earlier one of the same name becomes NAME_2, NAME_3, ... */
static void merge(fw_doc *doc, json_t *found)
{
    const char *key;
    json_t *value, *old;
    json_object_foreach(found, key, value)
    {
        const char *name = key;
        for (size_t n = 2; (old = json_object_get(doc->results, name)) && !json_equal(old, value) &&
                           !fw_failed(doc->ctx);
             n++)
            name = fw_format(doc->ctx, "%s_%zu", key, n);
        if (!old)
            fw_result(doc, name, json_incref(value));
    }
}

/* Carries over the answers and any failed check from a derivation that is not shown. */
static void report(fw_doc *doc, const fw_node *node, bool as_words, bool quietly)
{
    if (node->kind == FW_CHECK && !node->passed)
        fw_check_that(doc, false, "%s", node->text);
    else if (node->kind == FW_ANSWER && !quietly)
        (as_words ? fw_say : fw_answer)(doc, "%s", node->text);
    for (const fw_node *child = node->first; child; child = child->next)
        report(doc, child, as_words, quietly);
}

static const char *what_if_heading(const fw_problem *about, const fw_clauses *asked,
                                   const fw_changes *changes)
{
    fw_context *ctx = changes->formula.ctx;
    if (asked->using.source)
        return fw_words(ctx, "The same question, asked of \"%s\".",
                        about->title ? about->title : about->source->name);
    if (changes->none)
        return fw_words(ctx,
                        "With $%s$, which the model has already:", fw_string(&changes->formula));
    return fw_words(ctx, "What if $%s$?", fw_string(&changes->formula));
}

/* An error that has no place of its own gets `place`. */
static bool answer(fw_doc *doc, fw_problem *p, fw_cursor statement, fw_cursor place)
{
    fw_context *ctx = doc->ctx;
    fw_clauses asked;
    fw_changes changes = {.formula.ctx = ctx};
    fw_problem *about =
        fw_cut_clauses(statement, &asked) ? fw_problem_asked(p, &asked, &changes) : NULL;
    const fw_question *q = about ? fw_find_question(about, &asked.question) : NULL;
    fw_doc *aside = q ? fw_doc_create(ctx, FW_BRIEF) : NULL;
    if (!aside)
        return false;

    const bool what_if = about != p, shown = !what_if && !asked.briefly && !asked.quietly;
    const bool all_results = doc->all_results;
    json_t *results = doc->results;
    doc->all_results = aside->all_results = all_results || asked.as.source;
    doc->results = aside->results;
    bool done = !shown || p->introduced || run_hooks(doc, p, true);
    p->introduced |= shown;
    done = done && q->answer(shown ? doc : aside, about, &asked.question) &&
           fw_expect_end(&asked.question);
    doc->results = results;
    doc->all_results = all_results;
    if (!done) {
        fw_peek(&place);
        fw_error_at(ctx, place.source, place.at);
        return false;
    }

    /* A brief page shows no steps, and would be empty if all its questions were of this kind. */
    const bool as_step = what_if && (doc->detail != FW_BRIEF || p->introduced);
    if (what_if && !asked.quietly)
        (as_step ? fw_step : fw_answer)(doc, "%s", what_if_heading(about, &asked, &changes));
    report(doc, aside->root, as_step, asked.quietly);
    doc->refuted |= aside->refuted;
    if (!what_if)
        merge(doc, aside->results);
    if (asked.as.source)
        return summarise(aside, about) && fw_name_results(doc, asked.as, aside->results);
    if (what_if) {
        json_t *list = json_incref(json_object_get(results, "what_if"));
        fw_result(doc, "what_if",
                  fw_json_push(list ? list : json_array(), json_incref(aside->results)));
    }
    return !fw_failed(ctx);
}

bool fw_ask(fw_doc *doc, fw_problem *p, const char *question)
{
    fw_cursor c;
    return fw_cursor_on_text(p->ctx, "ask", question, &c) && answer(doc, p, c, c);
}

/* The author's own words, in which {lambda2} is the parameter's name, typeset. */
static const char *typeset_names(const fw_problem *p, const char *text)
{
    fw_text out = {.ctx = p->ctx};
    while (*text) {
        const size_t n = *text == '{' ? strcspn(text + 1, "{} ") : 0;
        const bool named = n && text[n + 1] == '}';
        if (named)
            fw_append(&out, fw_inline(p->ctx, "%s",
                                      fw_symbol(p->ctx, fw_substring(p->ctx, text + 1, n))));
        else
            fw_append_bytes(&out, text, 1);
        text += named ? n + 2 : 1;
    }
    return fw_string(&out);
}

bool fw_solve(fw_doc *doc, fw_problem *p)
{
    const char *title = p->title ? p->title : p->source->name;
    if (p->changed && fw_is_example(p->source)) /* its title may no longer be true */
        fw_title(doc, "Changed from: %s", title);
    else
        fw_title(doc, "%s", title);
    /* An example's notes are true for any parameters, but not for other tables or another input. */
    const bool notes_hold = !(p->rewritten && fw_is_example(p->source));
    bool asked = false;
    for (size_t k = 0; k < p->n_statements; k++) {
        fw_cursor c = p->statement[k].rest;
        if (strcmp(p->statement[k].keyword, "ask") == 0) {
            if (!answer(doc, p, c, c))
                return false;
            asked = true;
        } else if (strcmp(p->statement[k].keyword, "note") == 0) {
            const char *text = fw_read_prose(&c);
            if (!text)
                return false;
            if (notes_hold)
                (asked ? fw_note : fw_say)(doc, "%s", typeset_names(p, text));
        }
    }
    fw_cursor usual, kind = fw_cursor_on(p->ctx, p->source);
    fw_statement_given(p, "model", &kind);
    if (!asked && !(fw_cursor_on_text(p->ctx, "ask", p->kind->default_question, &usual) &&
                    answer(doc, p, usual, kind)))
        return false;
    fw_step_end(doc);
    return (!doc->all_results || summarise(doc, p)) && !fw_failed(doc->ctx);
}
