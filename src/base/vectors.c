#include "base/vectors.h"

/* A loop of fixed length becomes a few vector instructions, and sums in one order everywhere. */
enum { LANES = 8 };
#define FOR_LANES(c) _Pragma("GCC unroll 8") for (size_t c = 0; (c) < LANES; (c)++)

/* GCC compiles each function twice, and the C library picks one as the program starts. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && !defined(FW_PORTABLE)
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST
#endif

WIDEST double fw_dot(const double *a, const double *b, size_t n)
{
    double sum[LANES] = {0}, total = 0;
    size_t k = 0;
    for (; k + LANES <= n; k += LANES)
        FOR_LANES(c) sum[c] += a[k + c] * b[k + c];
    for (; k < n; k++)
        total += a[k] * b[k];
    return total + ((sum[0] + sum[4]) + (sum[2] + sum[6])) +
           ((sum[1] + sum[5]) + (sum[3] + sum[7]));
}

WIDEST void fw_add_multiple(double *restrict y, double factor, const double *restrict x, size_t n)
{
    size_t k = 0;
    for (; k + LANES <= n; k += LANES)
        FOR_LANES(c) y[k + c] += factor * x[k + c];
    for (; k < n; k++)
        y[k] += factor * x[k];
}
