/* What a table's cells hold: numbers, gaps or names. */
#include "base/number.h"
#include "base/text.h"
#include "base/unicode.h"
#include "io/csv.h"

#include <string.h>
#include <strings.h>

/* With full-width digits, a typeset minus or a decimal comma. */
static bool is_number_as_typed(const char *text, char point, double *x)
{
    char plain[64] = "";
    for (size_t n = 0; *text; n++) {
        int32_t ch = fw_next_char(&text);
        ch = ch >= u'！' && ch <= u'～' ? ch - u'！' + '!' : ch == u'−' ? '-' : ch;
        if (n + 1 == sizeof plain || ch < 0 || ch > 'e' || (ch == '.' && point != '.'))
            return false;
        plain[n] = (char)(ch == point ? '.' : ch);
    }
    return fw_is_decimal(plain, x);
}

bool fw_csv_is_number(const fw_csv *t, const char *text, double *x)
{
    return (t->point == '.' && fw_is_decimal(text, x)) || is_number_as_typed(text, t->point, x);
}

bool fw_csv_resembles_number(const char *text)
{
    /* The last three are the spaces that part thousands. */
    static const char marks[] = ".,'’%()$¥£€￥％ \u00a0\u2009\u202f";
    bool digit = false;
    for (const char *p = text, *next = p; *p; p = next) {
        const int32_t ch = fw_next_char(&next);
        char bytes[5] = "";
        if (ch >= '0' && ch <= '9')
            digit = true;
        else if (ch == '-' || ch == '+' ? digit && *next /* a range or a date */
                                        : !strstr(marks, memcpy(bytes, p, (size_t)(next - p))))
            return false;
    }
    return digit;
}

bool fw_csv_is_missing(const char *text)
{
    static const char *const gaps[] = {"", "?", "N/A", "NaN", "null", "#N/A", "#NAME?"};
    for (size_t k = 0; k < FW_COUNT(gaps); k++)
        if (strcasecmp(text, gaps[k]) == 0)
            return true;
    return strcmp(text, "NA") == 0 || (*text == '#' && text[strlen(text) - 1] == '!');
}

size_t fw_csv_match(const char *word, const char *const *choice, size_t n, bool *twice)
{
    size_t exact = 0, loose = 0, found = FW_NONE;
    for (size_t k = 0; k < n; k++) {
        if (strcasecmp(word, choice[k]) != 0)
            continue;
        const bool same = strcmp(word, choice[k]) == 0;
        found = same || !exact ? k : found;
        exact += same;
        loose++;
    }
    *twice = (exact ? exact : loose) > 1;
    return *twice ? FW_NONE : found;
}

bool fw_csv_looks_headed(const fw_csv *t)
{
    bool above_number = false;
    for (size_t j = 0; j < t->n_columns && t->n_rows > 1; j++) {
        double x;
        if (fw_csv_is_number(t, fw_csv_cell(t, 0, j), &x))
            return false;
        above_number |= fw_csv_is_number(t, fw_csv_cell(t, 1, j), &x);
    }
    return above_number;
}

bool fw_csv_number(fw_context *ctx, const fw_csv *t, size_t row, size_t column, double *x)
{
    const char *text = fw_csv_cell(t, row, column);
    if (fw_csv_is_number(t, text, x))
        return true;
    const char *name = t->header && *t->header[column] ? fw_format(ctx, "'%s'", t->header[column])
                                                       : fw_format(ctx, "%zu", column + 1);
    if (!*text) {
        fw_fail_line(ctx, t->name, t->line[row], "column %s is empty, but needs a number", name);
        return fw_hint(ctx, "fill in the value, or remove the row");
    }
    fw_fail_line(ctx, t->name, t->line[row], "column %s holds '%s', which is not a finite number",
                 name, text);
    if (fw_csv_resembles_number(text))
        fw_hint(
            ctx,
            "write all numbers plainly: one decimal mark, no mark between thousands, and no unit");
    return false;
}
