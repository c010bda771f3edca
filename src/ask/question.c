/* Finding which question an `ask` statement is. */
#include "ask/clauses_private.h"
#include "base/unicode.h"

#include <string.h>

/* Fails, and suggests the known question that is nearest to the first word or two. */
static void not_a_question(fw_cursor c, const char *const *known, size_t n)
{
    fw_wrong(&c, "this is not a question about this kind of model");
    fw_text typed = {.ctx = c.ctx};
    const char *guess[2] = {"", ""};
    for (size_t k = 0; k < 2 && fw_is_letter(fw_peek(&c)); k++) {
        while (fw_is_letter(fw_here(&c)))
            fw_append_char(&typed, fw_take(&c));
        guess[k] = guess[1] = fw_format(c.ctx, "%s", fw_string(&typed));
        fw_append(&typed, " ");
    }
    fw_suggest(c.ctx, guess[fw_nearest(guess[1], known, n) != FW_NONE], known, n);
}

const fw_question *fw_find_question(const fw_problem *p, fw_cursor *c)
{
    const fw_question *found = NULL;
    const char *known[256];
    size_t n = 0;
    fw_accept(c, "the");
    fw_peek(c);
    const fw_cursor place = *c;
    for (const fw_questions *const *list = fw_question_lists; *list; list++)
        for (const fw_question *q = (*list)->question; q->words; q++)
            for (const char *w = q->words;
                 *w && fw_kind_is(p, q->kinds ? q->kinds : (*list)->kinds);) {
                const size_t size = strcspn(w, "|");
                const char *words = fw_substring(p->ctx, w, size);
                fw_cursor after = place;
                if (fw_accept(&after, words) && after.at > c->at) {
                    found = q;
                    *c = after;
                }
                if (w == q->words && n < FW_COUNT(known))
                    known[n++] = words;
                w += size + (w[size] == '|');
            }
    if (!found)
        not_a_question(place, known, n);
    return found;
}

bool fw_check_questions(fw_problem *outline)
{
    for (const fw_statement *s = NULL; (s = fw_next_statement(outline, "ask", s));) {
        fw_clauses asked;
        if (!fw_cut_clauses(s->rest, &asked))
            return false;
        if (asked.using.source)
            continue;
        const fw_question *q = fw_find_question(outline, &asked.question);
        if (!q)
            return false;
        for (const fw_questions *const *list = fw_question_lists; *list; list++)
            if ((*list)->check && !asked.with.source && !(*list)->check(outline, q, asked.question))
                return false;
    }
    return true;
}
