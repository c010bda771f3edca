/* The model of a problem file whose kind is logistic. */
#ifndef FW_LANG_LOGISTIC_MODEL_H
#define FW_LANG_LOGISTIC_MODEL_H

#include "lang/rows.h"
#include "models/logistic.h"

typedef struct {
    fw_stated_rows rows; /* with inputs and labels, but perhaps no data */
    fw_design x;
    double l2;
    const double *start; /* the file's `w` and `b`, or zeros */
    fw_logistic *model;
    bool has_weights; /* they were given, or have been learnt */
} fw_logistic_model;

/* Appends a row whose words must be numbers. */
bool fw_add_stated_row(fw_design *x, const fw_stated_row *row);

#endif
