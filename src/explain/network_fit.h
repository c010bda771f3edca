/* How a network's tables came from the cases: steps and checks, after learn/network_fit.h. */
#ifndef FW_EXPLAIN_NETWORK_FIT_H
#define FW_EXPLAIN_NETWORK_FIT_H

#include "doc/doc.h"
#include "learn/network_fit.h"
#include "models/network.h"

typedef struct {
    const fw_network *net;
    const fw_cases *cases;
    double *const *count;
    double smoothing, l2;
    fw_lbfgs_state state; /* for a Bayesian network only its loss matters */
} fw_network_fit;

bool fw_explain_network_fit(fw_doc *doc, const fw_network_fit *fit);

#endif
