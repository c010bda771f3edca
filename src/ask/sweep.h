/* Asking about one problem many times, with a parameter changed. */
#ifndef FW_ASK_SWEEP_H
#define FW_ASK_SWEEP_H

#include "ask/question.h"

/* The problem read anew with "NAME = VALUE, ...", or NULL. */
fw_problem *fw_problem_changed(fw_problem *p, const char *changes);

typedef struct {
    const char *name;
    size_t count;
    double *value;        /* (count), rising */
    fw_problem **problem; /* (count): the problem at each value */
} fw_sweep;

/* Reads "NAME [over VALUE, ...]". Without values, it takes some across the parameter's range. */
bool fw_read_sweep(fw_problem *p, fw_cursor *c, fw_sweep *sweep);

#endif
