#include "fuzz/fuzz.h"

#include <gsl/gsl_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

const char *input_path(const fw_source *input)
{
    static FILE *file;
    static char path[32];
    file = file ? file : tmpfile();
    if (!file || ftruncate(fileno(file), 0) != 0 ||
        pwrite(fileno(file), input->text, input->size, 0) < 0)
        abort();
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gsl_set_error_handler_off();
    fw_context *ctx = fw_context_create();
    char *text = ctx ? FW_NEW(ctx, char, size + 1) : NULL, message[FW_ERROR_TEXT_SIZE];
    if (!text)
        abort();
    fw_settings_of(ctx)->allocations_left = 100000; /* keeps each run short */
    if (!fuzz(ctx, &(fw_source){"input", memcpy(text, data, size), size})) {
        if (!fw_failed(ctx))
            abort(); /* a failure without a cause */
        fw_error_text(ctx, message);
    }
    fw_context_free(ctx);
    return 0;
}
