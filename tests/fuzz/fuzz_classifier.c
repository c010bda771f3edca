/* A saved logistic regression, with its checksum made right. */
#include "explain/classifier.h"
#include "fuzz/fuzz.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    const fw_source *forged = with_checksum(ctx, input);
    fw_unpacker *u = forged ? fw_unpack_begin(ctx, forged) : NULL;
    const fw_classifier *m = u ? fw_unpack_classifier(u) : NULL;
    fw_doc *doc = m ? fw_doc_create(ctx, FW_FULL) : NULL;
    if (!doc || !fw_explain_strongest_inputs(doc, m, 5, FW_NONE))
        return false;
    fw_examples_read e = {.ctx = ctx, .file = "data"};
    char line[] = "1 1:2 7:3", table[] = "1,red\n";
    fw_csv *t = fw_csv_parse(ctx, &(fw_source){"data", table, sizeof table - 1});
    if (!t || !(m->columns ? fw_csv_examples(&e, t, m)
                           : fw_libsvm_line(&e, (fw_line){line, sizeof line - 1, 1})))
        return false;
    if (!m->columns)
        fw_libsvm_match_inputs(&e, m);
    return fw_explain_class(doc, m, &e.rows, 0);
}
