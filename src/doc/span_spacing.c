/* How the parts of a formula stand together: gaps, limits and places to break. */
#include "doc/span_private.h"

#include <string.h>

bool fw_is_chinese(int32_t c)
{
    return (c >= 0x2e80 && c < 0xa000) || (c >= 0xf900 && c < 0xfb00) ||
           (c >= 0xfe30 && c < 0xfe50) || (c >= 0xff00 && c < 0xffef) || (c >> 17) == 1;
}

bool fw_may_start_line(int32_t c)
{
    return !fw_among(c, "，。、；：？！）】》〉」』”’…—·％,.;:?!)]%");
}

bool fw_is_prime(const fw_span *s)
{
    return s->kind == FW_SPAN_SYMBOL && (strcmp(s->text, "'") == 0 || strcmp(s->text, "′") == 0);
}

bool fw_is_given_bar(const fw_span *before, const fw_span *s)
{
    return before && before->kind == FW_SPAN_SPACE && s->next && s->next->kind == FW_SPAN_SPACE;
}

bool fw_continues(const fw_span *formula)
{
    while (formula && formula->kind == FW_SPAN_SPACE)
        formula = formula->next;
    return formula && formula->role == FW_RELATION;
}

size_t fw_break_cost(const fw_span *before, const fw_span *s)
{
    if (before->kind != FW_SPAN_SPACE && before->role != FW_COMMA)
        return FW_NONE;
    if (s->kind == FW_SPAN_SPACE || s->role == FW_CLOSING || s->role == FW_COMMA)
        return FW_NONE;
    const bool wide_gap = before->kind == FW_SPAN_SPACE && before->text[1];
    const size_t cost = s->role >= FW_RELATION && s->role <= FW_PRODUCT ? s->role : 4;
    return 4 * s->depth + (wide_gap ? 0 : cost);
}

static bool is_wordy(const fw_span *s)
{
    return s->kind == FW_SPAN_WORD || s->kind == FW_SPAN_WORDS || s->kind == FW_SPAN_NUMBER;
}

fw_gap fw_gap_of(const fw_span *before, const fw_span *s)
{
    if (!before || !s->next)
        return FW_NO_GAP;
    if (s->text[1])
        return FW_WIDE_GAP;
    if ((before->role >= FW_RELATION && before->role <= FW_COMMA) || *before->text == '|' ||
        (s->next->role >= FW_RELATION && s->next->role <= FW_COMMA) || *s->next->text == '|')
        return FW_NO_GAP;
    return is_wordy(before) || is_wordy(s->next) ? FW_WORD_GAP : FW_THIN_GAP;
}

bool fw_takes_limits(const fw_span *base)
{
    static const char *const names[] = {"max", "min", "argmax", "argmin", "lim", "sup", "inf"};
    for (size_t k = 0; base->kind == FW_SPAN_WORD && k < FW_COUNT(names); k++)
        if (strcmp(base->text, names[k]) == 0)
            return true;
    return base->role == FW_LARGE;
}
