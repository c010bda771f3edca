/* Arithmetic on logarithms, which neither overflows nor underflows. -INFINITY is log 0. */
#ifndef FW_BASE_LOGSPACE_H
#define FW_BASE_LOGSPACE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* log(exp(a) + exp(b)) */
static inline double fw_log_add(double a, double b)
{
    const double high = a > b ? a : b, low = a > b ? b : a;
    return low == -INFINITY ? high : high + log1p(exp(low - high));
}

/* σ(z) = exp(z) / (exp(z) + 1): the softmax of the two scores z and 0. */
static inline double fw_sigmoid(double z)
{
    return 1 / (1 + exp(-z));
}

/* max x[i]; -INFINITY if n is 0. */
static inline double fw_max(const double *x, size_t n)
{
    double high = -INFINITY;
    for (size_t i = 0; i < n; i++)
        high = x[i] > high ? x[i] : high;
    return high;
}

/* log Σ exp(x[i]); -INFINITY if n is 0. */
double fw_log_sum(const double *x, size_t n);

/* p[i] = exp(x[i]) / Σ exp(x), or all 0 if the sum is 0. Returns log Σ exp(x). p may be x. */
double fw_softmax(const double *x, size_t n, double *p);

/* Whether two scores differ by no more than rounding, so that neither is really the better. */
#define FW_TIE_TOLERANCE 1e-14 /* relative */
static inline bool fw_tied(double a, double b)
{
    const double gap = fabs(a - b);
    return gap <= FW_TIE_TOLERANCE * (1 + fabs(a) + fabs(b)) ? gap < INFINITY : a == b;
}

/* The first index whose value ties with the largest. n >= 1. */
size_t fw_argmax(const double *x, size_t n);

#endif
