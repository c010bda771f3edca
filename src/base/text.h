/* Building strings and printing numbers. When memory is short these give "" and leave the error
 * in the context, so a caller may build a whole text and check fw_failed() once. */
#ifndef FW_BASE_TEXT_H
#define FW_BASE_TEXT_H

#include "base/error.h"

#include <stdarg.h>

/* Runs a statement in which `args` is the va_list of the arguments after `last`. */
#define FW_WITH_ARGUMENTS(last, statement) \
    va_list args;                          \
    va_start(args, last);                  \
    statement;                             \
    va_end(args)

/* A growing string. Start one as `fw_text t = {.ctx = ctx};`. */
typedef struct {
    fw_context *ctx;
    char *data;
    size_t size;
} fw_text;

void fw_append(fw_text *t, const char *s);
void fw_append_bytes(fw_text *t, const char *s, size_t n);
void fw_append_char(fw_text *t, int32_t code_point);
void fw_append_format(fw_text *t, const char *format, ...) FW_PRINTF(2);
void fw_append_vformat(fw_text *t, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));
/* Appends s in small letters. */
void fw_append_lower(fw_text *t, const char *s);
/* Appends the separator first, unless t is empty. */
void fw_append_item(fw_text *t, const char *separator, const char *s);
/* The string so far; valid until the next append. */
const char *fw_string(const fw_text *t);

/* sprintf into the context's memory. Does not translate. */
const char *fw_format(fw_context *ctx, const char *format, ...) FW_PRINTF(2);
const char *fw_substring(fw_context *ctx, const char *s, size_t n);
const char *fw_join(fw_context *ctx, const char *separator, const char *const *items, size_t n);

/* Six significant digits: 24.5325, 3.2, 1.5e-08, -∞. */
const char *fw_num(fw_context *ctx, double x);
/* exp(log_x) in the same form, even beyond the range of a double: 2.77e-1495. */
const char *fw_num_exp(fw_context *ctx, double log_x);
/* A probability to four decimals, 0.0940, with more where that would look like 0 or 1. */
const char *fw_prob(fw_context *ctx, double p);
/* exp(log_p) in that form, even below the range of a double. A log_p above 0 is rounding. */
const char *fw_prob_exp(fw_context *ctx, double log_p);
/* A negative number in brackets, to stand in a sum or a product. */
const char *fw_term(fw_context *ctx, double x);
/* For files: fw_print_decimal()'s digits, which read back as the same double. */
const char *fw_num_exact(fw_context *ctx, double x);

#endif
