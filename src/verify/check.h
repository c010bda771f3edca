/* Checking a claim on seeded random models, and shrinking one that refutes it. */
#ifndef FW_VERIFY_CHECK_H
#define FW_VERIFY_CHECK_H

#include "verify/claim.h"

enum { FW_USUAL_TRIALS = 1000, FW_MOST_TRIALS = 10000000 };

typedef struct {
    bool holds;
    size_t step; /* the first that is wrong, or the last */
    /* A trial is a model on which the claim was defined. A case is one choice of the values of its
     * free indices and variables there. In a derivation these count the step that had fewest. */
    size_t trials, cases;
    bool one_model; /* nothing was drawn, and every case was tried */
    bool cut_short; /* the models are so large that the usual number were not tried */
    size_t out_of_range, undefined; /* cases that were left out */
    size_t longest, most_states;    /* among the trials */
    size_t sharing;
    double max_error;        /* |left - right| / max(1, |left|, |right|) */
    struct fw_case *example; /* the refuting case; if the claim holds, one of the others */
} fw_verdict;

/* Tries `trials` models or, with 0, the usual number, as far as a few seconds' work allows when it
 * is shared among `sharing` claims. The work is counted in steps, not timed. Fails if the claim is
 * too large to enumerate, if an index with a stated range leaves the model, or if the claim is
 * never defined. */
bool fw_check_claim(fw_context *ctx, const fw_claim *claim, size_t trials, size_t sharing,
                    fw_verdict *verdict);

/* Replaces the refuting model by one with fewer variables and rounder numbers. */
bool fw_shrink(fw_context *ctx, fw_verdict *verdict);

#endif
