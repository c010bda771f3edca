/* A table of cases for a network that has a variable for each of its first columns. */
#include "fuzz/fuzz.h"
#include "io/cases.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    fw_csv *t = fw_csv_read(ctx, input_path(input));
    fw_names *variables = t && fw_csv_take_header(ctx, t) ? fw_names_create(ctx) : NULL;
    for (size_t k = 0; variables && k < t->n_columns && k < 3; k++)
        fw_names_add(variables, t->header[k]);
    fw_case_table c = {.csv = t};
    fw_network *net =
        variables && fw_read_values(ctx, &c, variables) ? fw_network_create(ctx, true) : NULL;
    for (size_t v = 0; net && v < variables->count; v++) {
        const fw_names *states = fw_found_states(ctx, &c, v);
        if (!states || fw_network_add_variable(net, variables->name[v], states) == FW_NONE ||
            !fw_network_add_table(net, &v, 1))
            return false;
    }
    return net && fw_settle_cases(ctx, &c, net) && fw_count_cases(ctx, net->factors, &c.cases);
}
