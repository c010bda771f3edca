#include "chain/viterbi.h"
#include "practice/chains_private.h"

fw_chain_story *fw_quiz_story(fw_chain_model *m)
{
    fw_doc *aside = m ? fw_doc_create(m->ctx, FW_BRIEF) : NULL;
    return aside ? fw_story_of(aside, m) : NULL;
}

static void trace(fw_quiz_question *q, fw_chain_story *s, fw_target target)
{
    q->chain = fw_clone(s->ctx, s->m, 1, sizeof *s->m);
    q->target = target;
}

void fw_quiz_add_target(fw_quiz *quiz, fw_chain_story *s, fw_target target, const char *prompt,
                        const char *hint)
{
    prompt = prompt ? prompt : fw_words(quiz->ctx, "What is $%s$?", fw_target_math(s, target));
    trace(fw_quiz_add(quiz, FW_A_NUMBER, prompt, hint, fw_target_value(s, target)), s, target);
}

void fw_quiz_add_table(fw_quiz *quiz, fw_chain_story *s, fw_quantity quantity,
                       const char *first_hint, const char *later_hint)
{
    for (size_t k = quantity == FW_BETA ? s->K : 0; k < s->T * s->K; k++) {
        const size_t t = quantity == FW_BETA ? s->T - 1 - k / s->K : k / s->K;
        fw_quiz_add_target(quiz, s, (fw_target){quantity, t, k % s->K, NULL}, NULL,
                           k / s->K == (quantity == FW_BETA) ? first_hint : later_hint);
    }
}

const size_t *fw_quiz_add_best_path(fw_quiz *quiz, fw_chain_story *s, const char *prompt,
                                    const char *hint)
{
    const fw_viterbi *v = fw_chain_decode(s->ctx, s->c, 1);
    if (!v || v->n_best > 1)
        return NULL;
    fw_quiz_question *q = fw_quiz_add(quiz, FW_A_PATH, prompt, hint, 0);
    trace(q, s, (fw_target){.path = v->best->label});
    q->answer = fw_typed_path(s, v->best->label);
    return v->best->label;
}

const char *fw_typed_path(const fw_chain_story *s, const size_t *path)
{
    fw_text out = {.ctx = s->ctx};
    for (size_t t = 0; t < s->T; t++)
        fw_append_item(&out, " ", s->m->labels->name[path[t]]);
    return fw_string(&out);
}
