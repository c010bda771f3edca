/* Reading XMLBIF. Expat gathers the VARIABLE and DEFINITION elements, and the tables are made at
 * the end, when every variable is known. In version 0.3 the child runs fastest in a TABLE; in 0.2,
 * which says PROBABILITY and VALUE for DEFINITION and OUTCOME, it runs slowest. */
#include "base/number.h"
#include "base/text.h"
#include "base/unicode.h"
#include "io/scanner_private.h"

#include <expat.h>
#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *at; /* in the source */
    bool child_slowest;
    size_t n_names;
    const char **name; /* the child, or NULL, and then the parents */
    fw_text numbers;
} definition;

typedef struct {
    fw_scanner s;
    XML_Parser parser;
    const char *first; /* what expat takes for the start of the file */
    fw_network *net;
    fw_text text; /* of the element in hand */
    size_t depth;
    enum { OUTSIDE, IN_VARIABLE, IN_DEFINITION } inside;
    const char *name; /* of the variable in hand */
    fw_names *states;
    size_t n_definitions;
    definition *definition;
} reader;

static bool is(const char *tag, const char *name)
{
    return strcasecmp(tag, name) == 0;
}

static const char *here(const reader *r)
{
    const XML_Index index = XML_GetCurrentByteIndex(r->parser);
    return r->first + (index > 0 ? index : 0);
}

/* Stops expat if the handler has failed. */
static void settle(reader *r)
{
    if (!fw_failed(r->s.ctx))
        return;
    fw_scan_blame(&r->s, here(r));
    XML_StopParser(r->parser, XML_FALSE);
}

static void check_type(const reader *r, const char *type)
{
    if (!is(type, "nature") && !is(type, "chance") && !is(type, "discrete"))
        fw_fail(r->s.ctx, FW_EINPUT,
                "'%s' is not supported: only discrete Bayesian networks can be read", type);
}

static void open_block(reader *r, const char *tag, const char **attribute)
{
    if (is(tag, "VARIABLE")) {
        r->inside = IN_VARIABLE;
        r->name = NULL;
        r->states = fw_names_create(r->net->ctx);
        for (; *attribute; attribute += 2)
            if (is(attribute[0], "TYPE"))
                check_type(r, attribute[1]);
    } else if ((is(tag, "DEFINITION") || is(tag, "PROBABILITY")) &&
               FW_RESERVE(r->s.ctx, r->definition, r->n_definitions + 1)) {
        r->inside = IN_DEFINITION;
        r->definition[r->n_definitions++] = (definition){.at = here(r),
                                                         .child_slowest = is(tag, "PROBABILITY"),
                                                         .n_names = 1,
                                                         .name = FW_NEW(r->s.ctx, const char *, 1)};
    }
}

static void XMLCALL start_element(void *data, const char *tag, const char **attribute)
{
    reader *r = data;
    r->text.size = 0;
    r->depth++;
    if (r->depth == 1 && !is(tag, "BIF"))
        fw_fail(r->s.ctx, FW_EINPUT, "this XML is not XMLBIF: it begins with <%s>, not <BIF>", tag);
    else if (r->depth == 2 && is(tag, "NETWORK") && r->net->variables->count > 0)
        fw_fail(r->s.ctx, FW_EINPUT, "the file holds more than one network");
    else if (r->depth == 3)
        open_block(r, tag, attribute);
    else if (r->inside == IN_DEFINITION && (is(tag, "ENTRY") || is(tag, "DEFAULT")))
        fw_fail(r->s.ctx, FW_EINPUT, "<%s> is not supported: write the whole <TABLE>", tag);
    settle(r);
}

static void XMLCALL characters(void *data, const char *text, int size)
{
    reader *r = data;
    fw_append_bytes(&r->text, text, (size_t)size);
    settle(r);
}

static const char *trimmed(const reader *r, fw_context *ctx)
{
    const char *text = r->text.size ? fw_string(&r->text) : "";
    text += strspn(text, " \t\r\n");
    size_t size = strlen(text);
    while (size > 0 && strchr(" \t\r\n", text[size - 1]))
        size--;
    return fw_substring(ctx, text, size);
}

static const char *name_in_hand(const reader *r)
{
    const char *name = trimmed(r, r->s.ctx);
    if (!*name)
        fw_fail(r->s.ctx, FW_EINPUT, "a name cannot be empty");
    return name;
}

static void end_in_variable(reader *r, const char *tag)
{
    if (r->depth == 3 ? !r->name : is(tag, "NAME") && r->name)
        fw_fail(r->s.ctx, FW_EINPUT, "this element needs exactly one <%s>", "NAME");
    else if (r->depth == 3)
        fw_network_add_variable(r->net, r->name, r->states);
    else if (is(tag, "NAME"))
        r->name = name_in_hand(r);
    else if (is(tag, "TYPE"))
        check_type(r, trimmed(r, r->s.ctx));
    else if (is(tag, "OUTCOME") || is(tag, "VALUE"))
        fw_add_state(r->states, r->name ? r->name : "", name_in_hand(r));
}

static void end_in_definition(reader *r, definition *d, const char *tag)
{
    if (r->depth == 3 ? !d->name[0] : is(tag, "FOR") && d->name[0]) {
        fw_fail(r->s.ctx, FW_EINPUT, "this element needs exactly one <%s>", "FOR");
    } else if (r->depth == 3 ? !d->numbers.ctx : is(tag, "TABLE") && d->numbers.ctx) {
        fw_fail(r->s.ctx, FW_EINPUT, "this element needs exactly one <%s>", "TABLE");
    } else if (is(tag, "FOR")) {
        d->name[0] = name_in_hand(r);
    } else if (is(tag, "GIVEN") && FW_RESERVE(r->s.ctx, d->name, d->n_names + 1)) {
        d->name[d->n_names++] = name_in_hand(r);
    } else if (is(tag, "TABLE")) {
        d->numbers = r->text;
        r->text = (fw_text){.ctx = r->s.ctx};
    }
}

static void XMLCALL end_element(void *data, const char *tag)
{
    reader *r = data;
    if (fw_failed(r->s.ctx)) /* expat still ends an empty element */
        return;
    if (r->inside == IN_VARIABLE)
        end_in_variable(r, tag);
    else if (r->inside == IN_DEFINITION)
        end_in_definition(r, &r->definition[r->n_definitions - 1], tag);
    else if (r->depth == 3 && is(tag, "NAME"))
        r->net->name = trimmed(r, r->net->ctx);
    r->inside = r->depth-- > 3 ? r->inside : OUTSIDE;
    settle(r);
}

static bool parse(reader *r)
{
    const fw_source *source = r->s.source;
    /* Old files begin <?XML ...?>, which is not XML. */
    r->first = source->text;
    const char *start = source->text + strspn(source->text, " \t\r\n");
    const bool utf8 = !fw_find_bad_text(source->text, source->size);
    if (utf8 && strncasecmp(start, "<?xml", 5) == 0 && strstr(start, "?>"))
        r->first = strstr(start, "?>") + 2;
    r->parser = XML_ParserCreate(utf8 ? "UTF-8" : NULL);
    if (!r->parser)
        return fw_out_of_memory(r->s.ctx);
    XML_SetUserData(r->parser, r);
    XML_SetElementHandler(r->parser, start_element, end_element);
    XML_SetCharacterDataHandler(r->parser, characters);
    const int size = (int)(source->text + source->size - r->first);
    const bool parsed = XML_Parse(r->parser, r->first, size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && XML_GetErrorCode(r->parser) == XML_ERROR_NO_MEMORY)
        fw_out_of_memory(r->s.ctx);
    if (!parsed && !fw_failed(r->s.ctx) && fw_check_text(r->s.ctx, source))
        fw_fail_at(r->s.ctx, source, here(r), "the XML is not well formed: %s",
                   XML_ErrorString(XML_GetErrorCode(r->parser)));
    XML_ParserFree(r->parser);
    return !fw_failed(r->s.ctx);
}

static bool fill_table(const reader *r, const definition *d, fw_factor *table)
{
    const size_t K = table->n_states[table->n - 1], n_rows = table->size / K;
    size_t count = 0;
    for (const char *p = d->numbers.size ? d->numbers.data : ""; *(p += strspn(p, " \t\r\n,"));
         count++) {
        double x;
        const char *end = fw_parse_decimal(p, &x);
        if (!end || isnan(x) || !strchr(" \t\r\n,", *end))
            return fw_fail(r->s.ctx, FW_EINPUT, "'%s' in the table of '%s' is not a usable number",
                           fw_substring(r->s.ctx, p, strcspn(p, " \t\r\n,")), d->name[0]);
        if (count < table->size)
            table->value[d->child_slowest ? count % n_rows * K + count / n_rows : count] = x;
        p = end;
    }
    bool ok = count == table->size || fw_refuse_count(r->net, table, count);
    for (size_t row = 0; ok && row < n_rows; row++)
        ok = fw_network_check_row(r->net, table, row, false);
    return ok;
}

static bool make_table(const reader *r, const definition *d)
{
    fw_list scope = {0};
    for (size_t k = 0; k < d->n_names; k++) {
        const size_t v = fw_network_variable(r->s.ctx, r->net, d->name[k]);
        if (v == FW_NONE || !fw_list_push(r->s.ctx, &scope, v))
            return false;
    }
    fw_factor *table = fw_add_conditional(r->net, scope);
    return table && fill_table(r, d, table);
}

fw_network *fw_read_xmlbif(fw_context *ctx, const fw_source *source)
{
    reader r = {.net = fw_network_create(ctx, true)};
    fw_scan_start(&r.s, fw_context_child(ctx), source, FW_PLAIN_SYNTAX);
    r.text.ctx = r.s.ctx;
    bool ok = r.net && r.s.ctx && parse(&r);
    for (size_t k = 0; ok && k < r.n_definitions; k++)
        ok = make_table(&r, &r.definition[k]) || fw_scan_blame(&r.s, r.definition[k].at);
    return fw_scan_finish(&r.s, r.net, ok);
}
