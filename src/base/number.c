#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The powers of 10 that are exact as doubles. */
static const double ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *read_exponent(const char *text, long long *power)
{
    if (*text != 'e' && *text != 'E')
        return text;
    const char *p = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*p))
        return text;
    long long size = 0;
    for (; is_digit(*p); p++)
        size = size < 1LL << 40 ? 10 * size + (*p - '0') : size;
    *power += text[1] == '-' ? -size : size;
    return p;
}

/* The digits × 10^power. strtod() is given no decimal point, so the locale plays no part. */
static double by_strtod(const char *digit, const char *end, long long power)
{
    enum { MOST = 800 }; /* later digits cannot change the rounding */
    char plain[MOST + 32];
    size_t n = 0;
    for (; digit < end; digit++) {
        if (*digit == '.' || (n == 0 && *digit == '0'))
            continue;
        if (n < MOST)
            plain[n++] = *digit;
        else
            power++;
    }
    if (n == 0)
        return 0;
    plain[n++] = 'e';
    plain[n++] = power < 0 ? '-' : '+';
    for (long long size = llabs(power) < 9999 ? llabs(power) : 9999, unit = 1000; unit; unit /= 10)
        plain[n++] = (char)('0' + size / unit % 10);
    plain[n] = '\0';
    const double x = strtod(plain, NULL);
    return x > 0 && isfinite(x) ? x : NAN;
}

const char *fw_parse_decimal(const char *text, double *x)
{
    const char *const first = text + (*text == '-' || *text == '+'), *p = first;
    uint64_t digits = 0;
    long long power = 0;
    for (; is_digit(*p); p++)
        digits = 10 * digits + (uint64_t)(*p - '0');
    const long long n_whole = p - first;
    if (*p == '.')
        for (p++; is_digit(*p); p++, power--)
            digits = 10 * digits + (uint64_t)(*p - '0');
    const long long n_digits = n_whole - power;
    if (n_digits == 0)
        return NULL;
    const char *end = read_exponent(p, &power);
    /* If the digits and the power of 10 are both exact doubles, one operation rounds correctly. */
    if (n_digits <= 19 && digits <= (uint64_t)1 << 53 && llabs(power) <= 22)
        *x = power < 0 ? (double)(int64_t)digits / ten_to[-power]
                       : (double)(int64_t)digits * ten_to[power];
    else
        *x = by_strtod(first, p, power);
    *x = *text == '-' ? 0 - *x : *x;
    return end;
}

/* Most numbers in a model were typed with a few decimals, and need no printf(). */
static bool print_short(double x, char *out)
{
    enum { DECIMALS = 12 };
    if (x >= 1000 || (double)llround(x * ten_to[DECIMALS]) / ten_to[DECIMALS] != x)
        return false;
    long long digits = llround(x * ten_to[DECIMALS]);
    int decimals = DECIMALS;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[FW_DECIMAL_SIZE], *p = backwards;
    for (int k = 0; digits > 0 || k <= decimals; k++, digits /= 10) {
        if (k == decimals && k > 0)
            *p++ = '.';
        *p++ = (char)('0' + digits % 10);
    }
    while (p > backwards)
        *out++ = *--p;
    *out = '\0';
    return true;
}

static void print_digits(double x, int n, char *out)
{
    snprintf(out, FW_DECIMAL_SIZE, "%.*g", n, x);
    char *comma = strchr(out, ','); /* some locales' decimal point */
    if (comma)
        *comma = '.';
}

void fw_print_decimal(double x, char out[FW_DECIMAL_SIZE])
{
    if (print_short(x, out))
        return;
    print_digits(x, 17, out); /* always enough, but 1e-20 comes out as 9.9999999999999995e-21 */
    if (!strstr(out, "0000") && !strstr(out, "9999"))
        return;
    char shorter[FW_DECIMAL_SIZE];
    double back;
    print_digits(x, 15, shorter);
    if (fw_parse_decimal(shorter, &back) && back == x)
        memcpy(out, shorter, strlen(shorter) + 1);
}
