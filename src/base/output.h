/* Writing files safely: under a temporary name, renamed once all is on disk, so that a failure
 * or a kill never damages the file that was there. NULL or "-" is standard output. */
#ifndef FW_BASE_OUTPUT_H
#define FW_BASE_OUTPUT_H

#include "base/error.h"

#include <stdio.h>

typedef struct {
    FILE *file; /* write here; fw_output_commit() notices any failed write */
    fw_context *ctx;
    const char *path;
    char *temporary;
} fw_output;

/* NULL on failure. What is not committed is removed when ctx is freed. */
fw_output *fw_output_open(fw_context *ctx, const char *path);
bool fw_output_commit(fw_output *out);

/* Opens, writes and commits in one call. */
bool fw_write_file(fw_context *ctx, const char *path, const void *data, size_t size);

/* Whether two paths lead to one regular file. b may be NULL. */
bool fw_same_file(const char *a, const char *b);

#endif
