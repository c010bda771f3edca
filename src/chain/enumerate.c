#include "chain/enumerate.h"

#include <math.h>
#include <string.h>

double fw_chain_count_paths(const fw_chain *c)
{
    return pow((double)c->n_labels, (double)c->length);
}

bool fw_next_path(size_t *path, size_t length, size_t n_labels)
{
    for (size_t t = length; t-- > 0; path[t] = 0)
        if (++path[t] < n_labels)
            return true;
    return false;
}

fw_paths *fw_chain_enumerate(fw_context *ctx, const fw_chain *c)
{
    const size_t T = c->length, K = c->n_labels;
    if (fw_chain_count_paths(c) > (double)FW_MAX_PATHS) {
        fw_fail(ctx, FW_ELIMIT, "%zu^%zu paths are too many to list; the limit is %zu", K, T,
                FW_MAX_PATHS);
        return NULL;
    }
    fw_paths *all = fw_paths_create(ctx, (size_t)fw_chain_count_paths(c), T);
    for (size_t r = 0; all && r < all->count; r++) {
        size_t *path = &all->label[r * T];
        if (r > 0)
            fw_next_path(memcpy(path, path - T, T * sizeof *path), T, K);
        all->score[r] = fw_chain_score(c, path);
    }
    return all;
}
