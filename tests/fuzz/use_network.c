#include "fuzz/fuzz.h"
#include "infer/infer.h"
#include "io/network_files.h"

#include <stdlib.h>
#include <string.h>

bool use_network(fw_context *ctx, const char *name, const fw_source *input)
{
    const fw_network *net = fw_read_any_network(ctx, &(fw_source){name, input->text, input->size});
    const char *text = net ? fw_write_uai(ctx, net) : NULL;
    if (!text || !fw_write_dot(ctx, net))
        return false;
    if (!fw_read_uai(ctx, &(fw_source){"written", text, strlen(text)}) &&
        fw_error_of(ctx)->status == FW_EINPUT)
        abort();
    return !fw_failed(ctx) && fw_infer(ctx, net->factors, &(fw_query){.memory = 1e6}) &&
           fw_infer(ctx, net->factors, &(fw_query){.goal = FW_ASK_MAP, .memory = 1e6}) &&
           fw_write_bif(ctx, net);
}
