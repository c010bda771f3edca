/* Arithmetic on arrays of doubles, in the processor's vector registers. */
#ifndef FW_BASE_VECTORS_H
#define FW_BASE_VECTORS_H

#include <stddef.h>

/* Σ a[k] b[k] */
double fw_dot(const double *a, const double *b, size_t n);

/* y[k] += factor × x[k]. The arrays do not overlap. */
void fw_add_multiple(double *restrict y, double factor, const double *restrict x, size_t n);

#endif
