/* A second route for networks that are too large to enumerate: Z = Σ_k Z(v = k). */
#include "base/logspace.h"
#include "explain/inference_private.h"
#include "explain/network_answer.h"

enum { MOST_STATES = 16 };

/* ln Z(v = k) for each state k, each by a run of its own. False if one fails or is too large. */
static bool weigh_states(const fw_net_story *s, size_t v, double *log_weight)
{
    fw_evidence more = *s->evidence;
    more.state = fw_clone(s->ctx, more.state, s->n, sizeof *more.state);
    for (size_t k = 0; more.state && k < s->net->states[v]->count; k++) {
        const fw_query q = {.goal = FW_ASK_LOG_Z, .evidence = &more, .memory = FW_STORY_MEMORY};
        fw_context *scratch = fw_context_child(s->ctx);
        more.state[v] = k;
        const fw_inference *r = scratch ? fw_infer(scratch, s->net->factors, &q) : NULL;
        if (!r && fw_error_of(s->ctx)->status == FW_ELIMIT)
            fw_error_clear(s->ctx);
        if (!r)
            return false;
        log_weight[k] = r->log_z;
        fw_context_free(scratch);
    }
    return more.state != NULL;
}

void fw_check_by_conditioning(const fw_net_story *s, const fw_query *q, const fw_inference *r)
{
    const fw_list hidden = fw_net_hidden(s, (fw_list){0});
    const bool joint = q->goal == FW_ASK_JOINT;
    if (!(joint || q->goal == FW_ASK_LOG_Z) || !r->tree || r->tree->total > 1e6 ||
        fw_count_entries(hidden.item, hidden.count, s->net->factors->n_states) <= 0x1p16)
        return;
    const size_t v = joint ? q->joint.item[0] : hidden.item[hidden.count / 2];
    const size_t K = s->net->states[v]->count;
    double p[MOST_STATES], found[MOST_STATES] = {0};
    if (K > MOST_STATES || s->evidence->state[v] != FW_NONE || !weigh_states(s, v, p))
        return;
    const double log_z = fw_softmax(p, K, p);
    double gap = log_z == r->log_z ? 0 : fabs(log_z - r->log_z) / (1 + fabs(log_z));
    for (size_t i = 0; joint && i < r->joint->size; i++)
        found[i / fw_factor_stride(r->joint, 0)] += r->joint->value[i];
    gap += joint ? fw_largest_difference(p, found, K) : 0;
    fw_check(s->doc, gap, fw_rounding_allowed(s->net->factors),
             "Observing $%s$ in each of its states, instead of eliminating it, agrees",
             fw_net_variable(s, v));
}
