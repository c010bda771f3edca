/* A table of cases for a network that has a variable for each of its first columns. */
#include "fuzz/fuzz.h"
#include "io/cases.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    fw_csv *t = fw_csv_read(ctx, input_path(input));
    fw_network *net = t && fw_csv_take_header(ctx, t) ? fw_network_create(ctx, true) : NULL;
    for (size_t v = 0; net && v < t->n_columns && v < 3; v++) {
        const fw_names *states = fw_column_states(ctx, t, v);
        if (!states || fw_network_add_variable(net, t->header[v], states) == FW_NONE ||
            !fw_network_add_table(net, &v, 1))
            return false;
    }
    fw_cases cases;
    return net && fw_read_cases(ctx, t, net, &cases) && fw_count_cases(ctx, net->factors, &cases);
}
