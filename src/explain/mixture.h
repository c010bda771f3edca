/* EM for a mixture, step by step. */
#ifndef FW_EXPLAIN_MIXTURE_H
#define FW_EXPLAIN_MIXTURE_H

#include "doc/doc.h"
#include "lang/mixture_problem.h"

/* States the model and the data. */
bool fw_explain_mixture(fw_doc *doc, const fw_mixture_problem *m);

/* Runs EM from each start, for `steps` or, if that is 0, until it settles. The first step from the
 * first start is worked in full. */
bool fw_explain_em(fw_doc *doc, const fw_mixture_problem *m, size_t steps);

#endif
