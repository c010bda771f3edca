#include "fuzz/fuzz.h"
#include "io/saved.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

const fw_source *with_checksum(fw_context *ctx, const fw_source *input)
{
    char *bytes = fw_clone(ctx, input->text, input->size + 1, 1);
    if (bytes && fw_is_container(input)) {
        const uint64_t checksum = XXH3_64bits(bytes, input->size - sizeof checksum);
        memcpy(bytes + input->size - sizeof checksum, &checksum, sizeof checksum);
    }
    return bytes ? fw_clone(ctx, &(fw_source){input->name, bytes, input->size}, 1, sizeof *input)
                 : NULL;
}
