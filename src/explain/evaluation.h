/* The report of `eval`. */
#ifndef FW_EXPLAIN_EVALUATION_H
#define FW_EXPLAIN_EVALUATION_H

#include "doc/doc.h"
#include "learn/evaluation.h"

/* Accuracy; precision, recall and F1 by type of chunk, or else by label; the commonest confusions.
 * Sets `accuracy`, `by_label`, `confusions` and, for chunks, `precision`, `recall`, `f1` and
 * `by_type`. */
void fw_explain_evaluation(fw_doc *doc, const fw_evaluation *e);

#endif
