/* An MEMM that a problem file gives as tables:  start [on WORD] = ROW,  step [on WORD] = TABLE.
 * A table that names a word serves where x has that word. Of the others, a lone one serves
 * everywhere, and several serve in turn. After `potentials`, rows need not sum to 1. */
#ifndef FW_LANG_STEP_TABLES_H
#define FW_LANG_STEP_TABLES_H

#include "lang/features.h"

typedef struct {
    const fw_statement *statement;
    const char *word; /* or NULL */
    const double *x;
} fw_step_table;

typedef struct {
    const fw_problem *problem;
    size_t n_labels;
    bool potentials;
    size_t count[2]; /* of `start` and of `step` tables */
    fw_step_table *table[2];
} fw_step_tables;

/* NULL on failure. */
fw_step_tables *fw_read_step_tables(const fw_problem *p, const fw_names *labels);

/* The logarithms of the tables that serve x, or NULL; FW_EINPUT if a position has none, or two. */
fw_chain *fw_apply_step_tables(fw_context *ctx, const fw_step_tables *tables, const fw_sentence *x);

#endif
