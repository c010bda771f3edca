/* Evidence files, and the same text as --given, --likelihood or a list of variables. */
#include "fuzz/fuzz.h"
#include "infer/infer.h"
#include "io/network_files.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    static const char model[] = "MARKOV 2 2 3 1 2 0 1 6 1 2 0 4 5 6";
    const fw_network *net = fw_read_uai(ctx, &(fw_source){"model", model, sizeof model - 1});
    fw_evidence *evidence = fw_evidence_create(ctx, 2);
    fw_query query = {.evidence = evidence};
    if (!net || !evidence)
        return false;
    const size_t way = input->size % 6;
    const bool read = way == 0   ? fw_parse_observations(ctx, input->text, net, evidence)
                      : way == 1 ? fw_parse_likelihood(ctx, input->text, net, evidence)
                      : way == 2 ? fw_parse_variables(ctx, input->text, net, &query.order)
                                 : fw_read_evidence(ctx, input, net, evidence);
    return read && fw_infer(ctx, net->factors, &query);
}
