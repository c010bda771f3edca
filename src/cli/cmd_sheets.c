#include "base/input.h"
#include "base/output.h"
#include "cli/command.h"
#include "doc/results.h"
#include "practice/sheets.h"

#include <string.h>

static const fw_option options[] = {
    {"count", "N", FW_MESSAGE("how many different sheets (default 1)")},
    {"solutions", "FILE", FW_MESSAGE("write the solutions there, and not after the sheets")},
    {0},
};

/* The kinds named, or all of them. */
static const fw_quiz_kind **read_kinds(const fw_call *call, size_t *n)
{
    const fw_quiz_kind **kinds = NULL;
    for (*n = 0; call->n_operands ? *n < call->n_operands : fw_quiz_kind_at(*n) != NULL; ++*n) {
        const fw_quiz_kind *kind = call->n_operands
                                       ? fw_find_quiz_kind(call->ctx, call->operand[*n])
                                       : fw_quiz_kind_at(*n);
        if (!kind || !FW_RESERVE(call->ctx, kinds, *n + 1))
            return NULL;
        kinds[*n] = kind;
    }
    return kinds;
}

/* Without --format, a file's extension decides. */
static fw_render_options style_of(const fw_call *call, const char *path)
{
    static const char *const extensions[] = {[FW_TEXT] = ".txt",
                                             [FW_MARKDOWN] = ".md",
                                             [FW_LATEX] = ".tex",
                                             [FW_HTML] = ".html",
                                             [FW_JSON] = ".json"};
    fw_render_options style = call->render;
    style.colour &= !path;
    for (size_t k = 0; path && !fw_call_option(call, "format") && k < FW_COUNT(extensions); k++)
        if (fw_has_extension(path, extensions[k]))
            style.format = (fw_format_kind)k;
    return style;
}

static void add_results(fw_doc *doc, const fw_sheets *sheets)
{
    json_t *all = json_array();
    for (size_t n = 0; n < sheets->n_sheets; n++) {
        json_t *sheet = json_array();
        for (size_t k = 0; k < sheets->n_problems; k++)
            sheet = fw_json_push(sheet, fw_quiz_json(sheets->quiz[n * sheets->n_problems + k]));
        all = fw_json_push(all, sheet);
    }
    fw_result(doc, "sheets", all);
}

static bool differ(const fw_call *call, const char *path)
{
    return (strcmp(path, call->output ? call->output : "-") != 0 &&
            !fw_same_file(path, call->output)) ||
           fw_fail(call->ctx, FW_EINPUT, "the sheets and the solutions need two different files");
}

static bool write_solutions(const fw_call *call, fw_doc *doc, const fw_sheets *sheets,
                            const char *path)
{
    const char *page = fw_add_solutions(doc, sheets) ? fw_render(doc, style_of(call, path)) : NULL;
    call->doc->refuted |= doc->refuted;
    /* Two spellings of one new file show themselves only once it exists. */
    return page && fw_write_file(call->ctx, path, page, strlen(page)) && differ(call, path);
}

static bool make_sheets(fw_call *call)
{
    fw_context *ctx = call->ctx;
    fw_doc *doc = call->doc;
    const char *apart = fw_call_option(call, "solutions");
    size_t count = 1, n_kinds;
    const fw_quiz_kind **kinds = read_kinds(call, &n_kinds);
    if (!kinds || !fw_call_count(call, "count", 1, FW_MOST_SHEET_PROBLEMS, &count))
        return false;
    if (apart && !differ(call, apart))
        return false;
    const fw_sheets *sheets = fw_make_sheets(ctx, kinds, n_kinds, count);
    if (!sheets)
        return false;
    call->render = style_of(call, call->output);
    if (call->render.format == FW_JSON)
        add_results(doc, sheets);

    /* Brief solutions are their answers alone, but a sheet is never cut. */
    const fw_detail detail = doc->detail;
    if (detail == FW_BRIEF && !apart)
        return fw_fail(ctx, FW_EINPUT, "for the answers alone, also give --solutions FILE");
    doc->detail = detail == FW_BRIEF || apart ? FW_NORMAL : detail;
    if (!fw_add_sheets(doc, sheets))
        return false;
    if (!apart)
        return fw_add_solutions(doc, sheets);
    fw_doc *solutions = fw_doc_create(ctx, detail);
    return solutions && write_solutions(call, solutions, sheets, apart);
}

const fw_command fw_command_sheets = {
    .name = "sheets",
    .order = 12,
    .operands = "[QUIZ...]",
    .at_most = SIZE_MAX,
    .summary = FW_MESSAGE("Make different problem sheets for a class, with worked solutions"),
    .example = "fieldwork sheets forward viterbi z --count 30 -o sheets.tex --solutions key.tex",
    .options = options,
    .run = make_sheets,
};
