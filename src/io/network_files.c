/* Telling the formats apart. */
#include "base/input.h"
#include "io/scanner_private.h"

#include <string.h>

typedef fw_network *reader(fw_context *, const fw_source *);

/* Whether the text begins with the keyword and has the sign after a name or none. A problem file
 * may begin with the same word, but not with the sign. */
static bool begins(const fw_source *source, fw_syntax syntax, const char *keyword, char sign)
{
    fw_scanner s;
    fw_scan_start(&s, NULL, source, syntax);
    if (!fw_scan_keyword(&s, keyword))
        return false;
    if (sign && fw_scan_peek(&s) != sign)
        s.at += strcspn(s.at, "{(\r\n");
    return !sign || fw_scan_peek(&s) == sign;
}

static reader *by_content(const fw_source *source)
{
    if (source->text[strspn(source->text, " \t\r\n")] == '<')
        return fw_read_xmlbif;
    if (begins(source, FW_PLAIN_SYNTAX, "MARKOV", 0) || begins(source, FW_PLAIN_SYNTAX, "BAYES", 0))
        return fw_read_uai;
    if (begins(source, FW_BIF_SYNTAX, "network", '{') ||
        begins(source, FW_BIF_SYNTAX, "variable", '{'))
        return fw_read_bif;
    if (begins(source, FW_HUGIN_SYNTAX, "net", '{') || begins(source, FW_HUGIN_SYNTAX, "node", '{'))
        return fw_read_hugin;
    return NULL;
}

fw_network *fw_read_any_network(fw_context *ctx, const fw_source *source)
{
    static const struct {
        const char *extension;
        reader *read;
    } formats[] = {{".bif", fw_read_bif},       {".uai", fw_read_uai},
                   {".net", fw_read_hugin},     {".xml", fw_read_xmlbif},
                   {".xmlbif", fw_read_xmlbif}, {".bifxml", fw_read_xmlbif}};
    reader *read = fw_has_extension(source->name, ".fw") ? NULL : by_content(source);
    for (size_t k = 0; !read && k < FW_COUNT(formats); k++)
        if (fw_has_extension(source->name, formats[k].extension))
            read = formats[k].read;
    return read ? read(ctx, source) : NULL;
}

fw_network *fw_load_network(fw_context *ctx, const char *path)
{
    fw_context *scratch = fw_context_child(ctx);
    const fw_source *source = scratch ? fw_read_bytes(scratch, path, FW_MAX_FILE_BYTES) : NULL;
    fw_network *net = source ? fw_read_any_network(ctx, source) : NULL;
    if (source && !net && !fw_failed(ctx))
        fw_fail_line(ctx, source->name, 0, "this is not a BIF, XMLBIF, Hugin or UAI file");
    fw_context_free(scratch);
    return net;
}
