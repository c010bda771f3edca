/* The HMM, maximum-entropy, MEMM and CRF taggers side by side, after learn/comparison.h. */
#ifndef FW_EXPLAIN_COMPARISON_H
#define FW_EXPLAIN_COMPARISON_H

#include "doc/doc.h"
#include "learn/comparison.h"

/* The four models' assumptions, accuracy and time, and a sentence on which they differ. Sets `hmm`,
 * `maxent`, `memm` and `crf`. It does nothing if c is NULL. */
void fw_explain_comparison(fw_doc *doc, const fw_comparison *c);

#endif
