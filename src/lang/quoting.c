/* Writing names so that words.c reads them back as they were. */
#include "base/unicode.h"
#include "lang/cursor.h"

#include <string.h>

bool fw_is_plain_name(const char *name, const char *also)
{
    fw_cursor c = {.at = name, .end = name + strlen(name)};
    for (const char *raw = name; *raw;) {
        const int32_t ch = fw_next_char(&raw);
        const bool sign = ch > 0 && ch < 0x80 && strchr(also, ch);
        if (fw_take(&c) != ch || !(fw_is_letter(ch) || fw_is_digit(ch) || sign))
            return false;
    }
    return *name;
}

void fw_append_quoted(fw_text *out, const char *text)
{
    fw_append(out, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fw_append(out, "\\");
        fw_append_bytes(out, text, 1);
    }
    fw_append(out, "\"");
}

const char *fw_quoted(fw_context *ctx, const char *text)
{
    fw_text out = {.ctx = ctx};
    fw_append_quoted(&out, text);
    return fw_string(&out);
}
