#include "base/message.h"
#include "base/context_private.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *english, *chinese;
} catalogue[] = {
#include "messages.inc" /* made from src/po by the Makefile */
};

static fw_names *index_catalogue(fw_context *root)
{
    fw_names *names = fw_names_create(root);
    for (size_t i = 0; names && i < FW_COUNT(catalogue); i++)
        if (fw_names_add(names, catalogue[i].english) == FW_NONE)
            return NULL;
    return names;
}

static size_t find(fw_context *ctx, const char *english)
{
    fw_shared *shared = ctx->shared;
    if (!shared->messages && !fw_failed(ctx))
        shared->messages = index_catalogue(shared->root);
    if (shared->messages)
        return fw_names_find(shared->messages, english);
    /* Reporting an error must not allocate. */
    for (size_t i = 0; i < FW_COUNT(catalogue); i++)
        if (strcmp(catalogue[i].english, english) == 0)
            return i;
    return FW_NONE;
}

const char *fw_message(fw_context *ctx, const char *english)
{
    size_t i = fw_settings_of(ctx)->language == FW_CHINESE ? find(ctx, english) : FW_NONE;
    return i == FW_NONE ? english : catalogue[i].chinese;
}

const char *fw_plural(fw_context *ctx, size_t n, const char *one, const char *many)
{
    const char *format = fw_message(ctx, one); /* Chinese has one form */
    return fw_format(ctx, format == one && n != 1 ? many : format, n);
}
