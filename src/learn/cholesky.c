#include "learn/cholesky.h"

#include <math.h>

double fw_dot(const double *a, const double *b, size_t n)
{
    double sum[4] = {0};
    size_t k = 0;
    for (; k + 4 <= n; k += 4) {
        sum[0] += a[k] * b[k];
        sum[1] += a[k + 1] * b[k + 1];
        sum[2] += a[k + 2] * b[k + 2];
        sum[3] += a[k + 3] * b[k + 3];
    }
    for (; k < n; k++)
        sum[0] += a[k] * b[k];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

void fw_cholesky(double *A, size_t n, double tolerance)
{
    for (size_t i = 0; i < n; i++) {
        double *row = A + i * n;
        for (size_t j = 0; j < i; j++)
            row[j] = A[j * n + j] > 0 ? (row[j] - fw_dot(row, A + j * n, j)) / A[j * n + j] : 0;
        const double left = row[i] - fw_dot(row, row, i);
        row[i] = left > 0 && left > tolerance * row[i] ? sqrt(left) : 0;
    }
}

void fw_cholesky_solve(const double *L, size_t n, double *b)
{
    for (size_t i = 0; i < n; i++)
        b[i] = L[i * n + i] > 0 ? (b[i] - fw_dot(L + i * n, b, i)) / L[i * n + i] : 0;
    for (size_t i = n; i-- > 0;) {
        const double x = b[i] = L[i * n + i] > 0 ? b[i] / L[i * n + i] : 0;
        for (size_t j = 0; j < i; j++)
            b[j] -= L[i * n + j] * x;
    }
}
