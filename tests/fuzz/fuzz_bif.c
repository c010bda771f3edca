#include "fuzz/fuzz.h"
#include "io/network_files.h"

bool fuzz(fw_context *ctx, const fw_source *input)
{
    return use_network(ctx, fw_read_bif(ctx, input));
}
