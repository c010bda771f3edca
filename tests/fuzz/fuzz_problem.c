/* Problem files of every kind, with their expressions, questions and derivations. */
#include "doc/render.h"
#include "fuzz/fuzz.h"
#include "lesson/lesson.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    fw_doc *doc = fw_doc_create(ctx, FW_NORMAL);
    const fw_render_options options = {.format = (fw_format_kind)(input->size % (FW_JSON + 1))};
    return doc && fw_run_problem(doc, input, NULL) && fw_render(doc, options);
}
