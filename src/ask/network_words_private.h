/* Reading the parts that questions about a network share. */
#ifndef FW_ASK_NETWORK_WORDS_PRIVATE_H
#define FW_ASK_NETWORK_WORDS_PRIVATE_H

#include "explain/network_query.h"
#include "lang/network_model.h"

static inline const fw_network *fw_asked_network(const fw_problem *p)
{
    return ((const fw_network_model *)p->model)->net;
}

/* STATE, which it adds to the evidence. */
bool fw_ask_state(const fw_problem *p, fw_cursor *c, size_t v, fw_evidence *evidence);

/* [given | a bar] VARIABLE = STATE, VARIABLE = (LIKELIHOODS), ...
 * If `open` is not NULL, a variable may stand alone, and is added to that set. */
fw_evidence *fw_ask_evidence(const fw_problem *p, fw_cursor *c, fw_list *open);

/* [[in the] order VARIABLES]; otherwise the file's order. */
bool fw_ask_order(const fw_problem *p, fw_cursor *c, fw_list *order);

/* [by METHOD] [order VARIABLES]. Without a method, `usual` serves unless enumeration is plainer. */
bool fw_ask_method(const fw_problem *p, fw_cursor *c, const fw_net_story *s, fw_query *q,
                   fw_method usual);

#endif
