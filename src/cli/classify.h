/* `tag`, `score` and `eval` with a logistic regression. */
#ifndef FW_CLI_CLASSIFY_H
#define FW_CLI_CLASSIFY_H

#include "cli/learner.h"
#include "io/classifier.h"

/* Sets *csv if --input-format or the extension names CSV or LIBSVM. Fails on any other format. */
bool fw_table_format(fw_call *call, const char *path, bool *csv);

/* The share of a file's rows to which m gives their own class. */
bool fw_classifier_accuracy(fw_call *call, const fw_classifier *m, const char *path,
                            double *accuracy);

bool fw_classify_tag(fw_call *call, const void *model);
bool fw_classify_score(fw_call *call, const void *model);
bool fw_classify_eval(fw_call *call, const void *model);

/* A stretch of a file's rows, with what is needed to write them out again. */
typedef struct {
    fw_examples_read e;
    const fw_csv *table; /* or NULL, and then ... */
    fw_text lines;       /* ... the rows as they stand in the file, end to end */
    size_t *start;       /* (rows + 1), into lines */
} fw_batch;

/* One row, scored. */
typedef struct {
    const fw_classifier *m;
    const fw_batch *batch;
    size_t i, best;
    const double *z, *p; /* (K): scores and probabilities */
    double log_z;
} fw_classified;

/* Visits every row of the file, which is read a batch at a time. */
typedef bool fw_row_visitor(void *data, const fw_classified *row);
bool fw_classify_rows(fw_call *call, const fw_classifier *m, const char *path,
                      fw_row_visitor *visit, void *data);

#endif
