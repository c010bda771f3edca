/* Trying one step of a claim in one world. */
#ifndef FW_VERIFY_CASE_PRIVATE_H
#define FW_VERIFY_CASE_PRIVATE_H

#include "verify/check.h"
#include "verify/meaning_private.h"

#define FW_MOST_CASE_STEPS 40000000 /* for one case; about a second */

typedef enum {
    FW_HELD,
    FW_REFUTED,
    FW_LEFT_OUT,  /* a side is undefined, out of range or lost in rounding */
    FW_NOT_MEANT, /* the claim's own ranges or conditions exclude the case */
    FW_BROKEN,    /* there is an error in the context */
} fw_case_outcome;

typedef struct {
    fw_case_outcome outcome;
    fw_value left, right; /* lists among them last until the next case */
    double error;
} fw_finding;

/* What the cases of one step have shown so far. */
typedef struct {
    size_t step;
    bool plain; /* the world's numbers are so simple that what looks like a tie is one */
    size_t cases, out_of_range, undefined, work;
    double max_error;
    double highest[FW_MOST_INDICES]; /* of each free index, in a case that was defined */
} fw_case_tally;

fw_case *fw_case_create(fw_context *ctx, const fw_claim *claim);

/* Gives the free indices values, and forgets the variables' states. False if there are none. */
bool fw_begin_case(fw_case *c);
/* Sets the finding's outcome and error from its two values. */
void fw_judge(fw_case *c, size_t step, bool plain, fw_finding *f);
/* The same case as last time, perhaps with other numbers in the world. */
fw_finding fw_try_again(fw_case *c, size_t step, bool plain);

/* Tries every case if that takes no more than `effort` steps, and otherwise random ones for that
 * long. Stops at a case that refutes the claim. FW_HELD if any case was defined. */
fw_finding fw_try_world(fw_case *c, gsl_rng *rng, double effort, fw_case_tally *tally);

/* Roughly the steps that one case takes, without trying it. */
double fw_estimate_steps(fw_case *c, size_t step);

/* The smallest shape that suits the claim. */
fw_sizes fw_least_shape(const fw_cast *cast);

#endif
