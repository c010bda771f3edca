/* What a CRF layer adds to a neural network. */
#ifndef FW_EXPLAIN_LAYER_STUDY_H
#define FW_EXPLAIN_LAYER_STUDY_H

#include "doc/doc.h"
#include "learn/layer_study.h"

/* The task, the network, its gradient, and how the two trained models compare. */
void fw_explain_layer_study(fw_doc *doc, const fw_layer_study *s);

#endif
